"""In Japanese a form's boxes show labels. They take labels and English words alike."""

import re

import pytest

from aoe_tui.forms.completion import begins_note, completions
from aoe_tui.games.registry import GAMES
from tests.forms.test_folding import IMP, RIN, every_form, form_for, put
from tests.support.tables import demo_table, table_with


def field_of(model, key):
    return next(field for field in model.fields if field.argument.key == key)


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_is_shown_by_a_label_that_its_box_takes(game):
    table = demo_table(game)
    own_stats = {stat for who in table.state.roster for stat in getattr(who.sheet, "stats", ())}
    english = set()
    for model in every_form(table):
        model.toggle_more()
        for field in model.fields:
            for choice in field.choices:
                shown = field.shown(choice.text, "ja")
                assert field.holding(shown).chosen == choice
                if re.match("[a-z]{2}", shown) and shown not in own_stats:
                    english.add((model.verb.name, field.argument.key, shown))
    assert not english, sorted(english)


@pytest.mark.parametrize("typed", ["エネミー", "enemy", "Enemy"])
def test_a_box_takes_a_label_or_a_word(typed):
    model = form_for(table_with(), "add", name="Imp")
    put(model, "kind", typed)
    assert model.command.values["kind"] == "enemy"


def test_pairs_and_lists_take_labels_among_words():
    model = form_for(table_with(RIN), "skill", who="Rin", skill="Sting")
    model.toggle_more()
    put(model, "gives", "毒:2、slow:1")
    assert model.command.values["gives"] == {"poison": 2, "slow": 1}


def test_a_step_finishes_a_label_that_is_half_typed():
    model = form_for(table_with(), "add")
    put(model, "kind", "エネ")
    assert field_of(model, "kind").stepped(1) == "enemy"


def test_a_name_that_looks_like_a_label_stays_a_name():
    table = table_with(RIN, IMP)
    party = field_of(form_for(table, "heal"), "who").shown("party", "ja")
    table.run(f"add {party} kind=enemy hp=5")
    model = form_for(table, "damage", amount=1)
    put(model, "who", party)
    assert table.run(table.format_command(model.command)).result["target"] == party
    assert field_of(model, "who").shown("party", "ja") == "party"


def test_a_pattern_is_chosen_and_completed_by_its_label():
    table = table_with(RIN)
    model = form_for(table, "skill", who="Rin", skill="Bite")
    name = field_of(model, "pattern").shown("drain", "ja")
    put(model, "pattern", name)
    assert model.pattern.name == "drain"
    [english] = completions(table, "skill Rin Bite drain", "ja")
    japanese = completions(table, f"skill Rin Bite {name}", "ja")[-1]
    assert "when" not in japanese.line
    assert table.read(japanese.line) == table.read(english.line)


def test_a_note_is_known_in_either_language():
    table = table_with()
    for line in ("note a", "secret note a"):
        assert begins_note(table, line) and begins_note(table, table.shown_line(line, "ja"))
    assert begins_note(table, "amend 3 force note ")
    assert not begins_note(table, "amend 3 ") and not begins_note(table, "roll ")
