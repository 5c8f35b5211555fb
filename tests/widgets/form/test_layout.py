"""What a form says, without a terminal."""

import pytest

from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.advice_words import option_on_form
from aoe_tui.odds.form_odds import suggestions
from tests.support.tables import demo_table, said, table_with
from widgets.form.layout import lay_out


def form_for(table, verb, **start):
    return FormModel(table, table.grammar[verb], start)


def test_values_and_changes_are_named_in_japanese():
    table = table_with("add Al stats=luck:2", game="verse")
    translator = Translator(table.game, "ja")
    model = form_for(table, "set", who=("Al",))
    model.toggle_more()
    lines, _ = lay_out(translator, model.fields, 0, 200)
    assert "幸運" in "".join(map(str, lines))
    assert "luck" not in "".join(map(str, lines))
    assert (
        translator.sentences(table.run("set Al kind=boss").events) == "Al：種別をPCからボスに変更。"
    )


def test_an_empty_field_is_asked_for_by_its_label_and_nothing_is_previewed():
    table = table_with("add Rin orders=ESP,AI,DI")
    preview = form_for(table, "damage", who=("Rin",)).preview
    assert Translator(table.game)(preview.refusal.message) == "The Amount box is still empty."
    assert form_for(table, "skill", who="Rin").preview.events == []


def test_the_first_step_from_an_empty_field_changes_something():
    table = table_with("add Kai", game="psychic")
    fields = form_for(table, "skill", who="Kai").fields
    field = next(field for field in fields if field.argument.key == "element")
    assert (field.text, field.stepped(1)) == ("", "physical")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_two_fields_of_a_form_share_a_label(game, language):
    translator = Translator(game, language)
    for verb in grammar_of(game).values():
        # A check has either `orders`, for nobody in particular, or `use`.
        labels = [
            translator(argument.label) for argument in verb.arguments if argument.key != "orders"
        ]
        assert sorted(labels) == sorted(set(labels)), verb.name


def test_advice_shows_the_damage_where_the_chances_are_equal():
    table = table_with(
        "add Al mp=9 hep=1",
        "add Oni kind=npc hp=99",
        "skill Al Bolt damage=36 critical=72",
        game="verse",
    )
    advice = said(table, "advise cast Al Bolt Oni waive vs=2")
    assert "100%" not in advice
    assert "97%, 36.0 damage  as it is" in advice


def rows_of(model):
    rows, _ = lay_out(Translator(model.table.game), model.fields, 0, 80, compact=True)
    return [row.plain for row in rows]


def test_a_folded_form_starts_a_row_for_the_other_side_and_for_a_group_of_numbers():
    table = demo_table("verse")
    assert any(row.startswith(" Def Stat") for row in rows_of(form_for(table, "clash", who="Al")))
    assert any(row.startswith(" Stats") for row in rows_of(form_for(table, "add")))


def test_speech_gets_the_rest_of_its_row():
    assert len(rows_of(form_for(demo_table("verse"), "say"))[0]) == 79


def test_a_scenario_form_with_none_to_choose_asks_for_the_file():
    table = table_with(game="psychic")
    refusal = form_for(table, "scenario").preview.refusal
    text = Translator(table.game, on_form=True)(refusal.message)
    assert text == "The From file box is still empty."


def test_advice_names_hero_points_once():
    table = demo_table("verse")
    table.run("initiative")
    model = form_for(table, "clash", who="Al")
    options = suggestions(table.game, table.store.head.state, model.command, lambda: True)
    advice = option_on_form(model.verb, options[0], "100%", ())
    assert Translator(table.game)(advice) == "100% with 2 HeP"
