"""What the form of `use` lists."""

from aoe_tui.core.grammar.arguments import Command
from tests.support.tables import table_with


def listed(table):
    what = table.grammar["use"].slots[1]
    return [choice.text for choice in what.prefill(table, Command("use", {"who": "Rin"})).choices]


def test_a_passive_item_is_listed_once_a_boost_meets_its_condition():
    table = table_with(
        "add Rin orders=MW,AI,DI attack=1",
        "skill Rin Rage for=free boost=attack:5",
        'item Rin Charm passive boost=defence:1 if="{attack}>=5"',
    )
    assert listed(table) == ["Rage"]
    table.run("use Rin Rage")
    assert listed(table) == ["Rage", "Charm"]
    table.run("use Rin Charm")
