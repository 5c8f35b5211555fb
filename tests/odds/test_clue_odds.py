"""The chances that a clue's check form shows are those of playing it with every throw."""

from collections import Counter
from itertools import product

import pytest

from aoe_tui.odds.form_odds import form_odds
from aoe_tui.scenario.commands import save_command
from tests.support.tables import table_with


def table_with_clue(game, lines, targets):
    table = table_with(*lines, game=game)
    depths = [f"### Clue: Mud {target}\n\nDepth {n}.\n" for n, target in enumerate(targets)]
    table.do(save_command("\n".join(depths), "Tale"))
    return table


def chances(table, line):
    odds = form_odds(table.game, table.store.head.state, table.read(line))
    return [row.chances["Al"] for row in odds.depths]


@pytest.mark.parametrize(
    ("game", "line", "targets"),
    [
        ("aoe", "add Al orders=ESP,AI,DI rd=ESP:0,AI:0,DI:0", (11, 14, 18)),
        ("verse", "add Al hp=9 stats=luck:2", (5, 9, 13)),
    ],
)
def test_each_depth_has_the_chance_of_the_throws_that_share_it(game, line, targets):
    table = table_with_clue(game, [line], [f"vs={target}" for target in targets])
    check = "check Al clue=Mud" + (" stat=luck" if game == "verse" else "")
    shared = Counter(
        table.trial_copy().run(f"{check} dice={first},{second}").result["shared"]
        for first, second in product(range(1, 7), repeat=2)
    )
    expected = [sum(shared[count] for count in range(depth, 4)) / 36 for depth in (1, 2, 3)]
    assert len(set(expected)) == 3
    assert chances(table, check) == pytest.approx(expected)


def test_a_reroll_counts_towards_the_deeper_depths():
    lines = ["add Al hp=9 stats=luck:0"]
    targets = ["vs=7", "vs=10"]
    check = "check Al clue=Mud stat=luck"
    first, deeper = chances(table_with_clue("verse", lines, targets), check)
    lucky = table_with_clue("verse", [*lines, "skill Al Again when=failed passive reroll"], targets)
    assert chances(lucky, check) == pytest.approx([first * (2 - first), deeper * (2 - first)])


def test_rolling_under_shows_only_the_next_depth():
    table = table_with_clue("noisyblue", ["add Al hp=9 stats=wits:13"], ["", "", ""])
    table.run("check Al stat=wits clue=Mud total=5")
    command = table.read("check Al stat=wits clue=Mud")
    (row,) = form_odds(table.game, table.store.head.state, command).depths
    assert row.depth.fields == {"number": 2, "count": 3}
    assert row.chances == {"Al": pytest.approx(13 / 20)}
