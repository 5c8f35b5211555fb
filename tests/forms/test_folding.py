"""Forms open with a few boxes, those that the choice needs, and the rest are one key away."""

import pytest
from msgspec.structs import replace

from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import NUMBER
from aoe_tui.core.messages import Refusal
from aoe_tui.forms.folding import MAX_BOXES
from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import GAMES
from tests.support.stories import story_table
from tests.support.tables import demo_table, said, table_with

RIN = "add Rin orders=ESP,AI,DI rd=ESP:6,AI:4,DI:4"
IMP = "add Imp kind=enemy hp=9 hit=40 evade=40"


def form_for(table, verb, opens_on=(), **given):
    return FormModel(table, table.grammar[verb], given, opens_on)


def boxes(model):
    return list(dict.fromkeys(field.argument.key for field in model.fields))


def put(model, key, text):
    model.put(next(field for field in model.fields if field.argument.key == key), text)


def every_form(table):
    """Open each verb's form blank, and for one character of each kind."""
    people = {who.kind: who for who in reversed(table.state.roster)}.values()
    for verb in table.grammar.values():
        yield FormModel(table, verb, {})
        if verb.slots and verb.slots[0].key == "who":
            for who in people:
                yield FormModel(table, verb, {"who": verb.slots[0].read(who.name)})


def demo_states(game):
    """Yield the demo as it starts, in a fight, at an attack, with the table's dice, and after."""
    table = demo_table(game)
    yield table
    pc = next(who.name for who in table.state.roster if who.kind == "pc")
    foe = next(who.name for who in table.state.roster if who.side == "foes")
    for lines in (
        ["fight", "initiative"],
        ["set party rolls=table"],
        [f"attack {foe} {pc} declare force"],
        ["defend auto", "decline", "end force"],
    ):
        for line in lines:
            said(table, line)  # A game may have no use for it.
        yield table


@pytest.mark.parametrize("game", GAMES)
def test_every_form_opens_with_a_few_boxes_and_has_the_rest_one_key_away(game):
    for table in demo_states(game):
        for model in every_form(table):
            opening = boxes(model)
            assert len(opening) <= MAX_BOXES, (model.verb.name, opening)
            folded_values = model.command.values.keys() - set(opening)
            assert not folded_values or (model.verb.name, len(opening)) == ("clash", MAX_BOXES)
            if model.verb.rolls and len(opening) < MAX_BOXES:
                assert "secret" in opening, (model.verb.name, opening)
            has_more = model.can_expand
            model.toggle_more()
            assert (set(boxes(model)) > set(opening)) == has_more
            model.toggle_more()
            assert boxes(model) == opening


def test_a_verb_that_declares_nothing_shows_its_first_keys():
    table = table_with(RIN)
    heal = table.grammar["heal"]
    numbers = [Argument(f"key{number}", NUMBER) for number in range(20)]
    model = FormModel(table, replace(heal, arguments=(*numbers, *heal.arguments)), {})
    assert boxes(model) == ["key0", "key1", "key2", "key3", "key4", "who", "amount", "secret"]


def test_a_box_that_holds_a_value_stays_in_view():
    model = form_for(table_with(RIN, IMP, "fight", "initiative"), "attack", who="Rin")
    assert "power" not in boxes(model)
    model.toggle_more()
    put(model, "power", "3")
    model.toggle_more()
    assert "power" in boxes(model)
    assert "protection" not in boxes(model)


def test_a_crowded_form_folds_a_suggested_stat_and_still_rolls_on_it():
    table = demo_table("verse")
    for line in ("initiative", "set party rolls=table"):
        table.run(line)
    model = form_for(table, "clash", who="Bandit1")
    assert boxes(model) == [
        *("who", "targets", "stat", "skill", "def-skill", "def-total", "damage", "force")
    ]
    assert model.command.values["def-stat"] == "agility"
    model.toggle_more()
    put(model, "def-stat", "luck")
    model.toggle_more()
    assert "def-stat" in boxes(model)
    assert len(boxes(model)) == MAX_BOXES


def test_a_group_check_opens_on_the_total_of_whoever_rolls_their_own_dice():
    table = story_table("set Mei rolls=table")
    model = form_for(table, "check", who=("Rin", "Mei"), clue="Ledger")
    assert model.fields[model.first_field_index].id == ("totals", "Mei")


def test_own_dice_open_on_the_total_whose_follow_ups_push_nothing_out():
    model = form_for(table_with(f"{RIN} rolls=table", IMP), "attack", who="Rin")
    assert model.fields[model.first_field_index].argument.key == "total"
    opening = boxes(model)
    put(model, "total", "50")
    assert set(boxes(model)) >= {*opening, "critical", "fumble"}


def test_a_sheets_form_follows_its_kind():
    model = form_for(table_with(), "add")
    assert {"orders", "hp"} <= set(boxes(model))
    put(model, "kind", "enemy")
    assert boxes(model) == ["name", "kind", "count", "hp", "attack", "defence", "hit", "evade"]


@pytest.mark.parametrize("game", GAMES)
def test_a_sheets_row_opens_on_its_own_box(game):
    table = demo_table(game)
    for who in table.state.roster:
        for row in table.game.panels.sheet(table, who)[0].rows:
            if row.opens_on:
                model = form_for(table, "set", row.opens_on, **row.command.values)
                assert model.fields[model.first_field_index].argument.key in row.opens_on
                assert len(boxes(model)) <= MAX_BOXES


def test_a_refusal_unfolds_the_box_that_it_names():
    model = form_for(table_with(RIN), "check", who=("Rin",))
    assert "why" not in boxes(model)
    model.unfold_for(Refusal("line.repeated", key="why"))
    assert "why" in boxes(model)
