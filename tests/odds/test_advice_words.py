"""Advice is in words on a form, and in what can be typed at the prompt. The skills are invented."""

import pytest

from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.advice import best_options
from aoe_tui.odds.advice_words import option_on_form, words_to_add
from tests.support.tables import table_with

LINE = "attack Rin Imp converge=0"


@pytest.fixture
def table():
    return table_with(
        "add Rin orders=ESP,AI,DI rd=ESP:6,AI:4,DI:4",
        "add Mei orders=ESP,AI,DI",
        "add Imp kind=enemy hp=30 hit=9 evade=45",
        "skill Rin Nova order=ESP for=attack mod=10 up",
        "skill Mei Cheer order=AI for=attack support mod=5 uses=2",
    )


def options(table):
    return best_options(table.game, table.store.head.state, table.read(LINE))


@pytest.mark.parametrize(
    ("language", "nova", "cheer"),
    [
        ("en", "{} with Nova (1 UP)", "{} with Nova, Mei's Cheer (1 of 2 uses, 1 UP)"),
        ("ja", "Novaで{}（UP1回）", "Nova、MeiのCheerで{}（残り2回のうち1回、UP1回）"),
    ],
)
def test_a_form_names_what_is_used_and_its_price(table, language, nova, cheer):
    translator = Translator(table.game, language).for_forms()
    verb = table.grammar["attack"]
    worded = [
        translator(option_on_form(verb, option, "{}", table.saved_names))
        for option in options(table)
    ]
    assert {nova, cheer} <= set(worded)


def test_the_words_to_add_are_labels_in_japanese_and_can_be_typed(table):
    for option in options(table):
        if option.values:
            words = words_to_add(table.grammar, table.grammar["attack"], option)
            english, japanese = (Translator(table.game, tongue)(words) for tongue in ("en", "ja"))
            assert not japanese.isascii()
            assert table.read(f"{LINE} {japanese}") == table.read(f"{LINE} {english}")
