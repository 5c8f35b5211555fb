"""`cache_by_content` saves work, and never gives a stale answer."""

from aoe_tui.core.cache import cache_by_content
from tests.support.tables import table_with


def test_work_is_done_once_for_equal_contents_and_again_after_a_change():
    calls = []

    @cache_by_content
    def add_up(numbers):
        calls.append(len(numbers))
        return sum(numbers)

    numbers = [1, 2]
    assert add_up(numbers) == 3
    assert add_up([1, 2]) == 3
    assert calls == [2]
    numbers.append(3)
    assert add_up(numbers) == 6
    assert calls == [2, 3]


def test_old_entries_are_forgotten_before_they_pile_up():
    calls = []

    @cache_by_content
    def double(number):
        calls.append(number)
        return 2 * number

    for number in [*range(10_001), 0]:
        double(number)
    assert calls.count(0) == 2


def test_a_check_follows_each_change_of_the_sheet():
    table = table_with("add Rin orders=ESP,AI,DI rd=ESP:2")
    lines = ("item Rin Charm equipped mod=3", "set Rin rd=ESP:4", "status Rin blind", "undo 3")
    chances = set()
    for line in lines:
        table.run(line)
        chances.add(table.run("odds check Rin for=attack use=ESP vs=18").result["chance"])
    assert len(chances) == len(lines)
