"""Each limit of docs/limits.md is a refusal that states it."""

import pytest

from tests.support.tables import said, table_with


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("roll 10001d6", "10000"),
        ("roll " + "(" * 200 + "1d6" + ")" * 200, "deep"),
        ("set Rin rd=ESP:1001", "1000"),
        ("check orders=ESP,AI,DI rd=3001", "3000"),
        ("set Rin attack=1000001", "1000000"),
        ("damage Rin " + "9" * 5000, "1000000"),
        ("note " + "x" * 100_000, "100000"),
        ("add " + "x" * 61, "60"),
        ("add Imp kind=enemy count=101", "100"),
        ("forecast runs=100001", "100000"),
        ("undo 10001", "10000"),
        ("secret " * 5000 + "note x", "No command"),
        ("odds " * 5000 + "check", "no odds"),
        ("odds check orders=ESP,AI,DI rd=3000 adapt=1000000 vs=1", "1000000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_limit(line, limit):
    table = table_with("add Rin orders=ESP,AI,DI")
    assert limit in said(table, line)
    assert table.store.head.count == 1


def test_a_campaign_holds_500_characters():
    table = table_with(*["add Imp kind=enemy count=100"] * 5)
    assert "500" in said(table, "add One kind=enemy")


def test_one_action_throws_a_bounded_number_of_dice():
    table = table_with(
        "add Imp kind=enemy count=100 initiative=10000d6", "add Rin orders=ESP,AI,DI", "fight"
    )
    assert "50000" in said(table, "initiative")
