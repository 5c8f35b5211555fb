"""The Japanese catalogues keep in step with the English ones."""

import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from aoe_tui.core.messages import Refusal
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from tests.support.tables import demo_table, random_line, table_with
from tests.support.transcripts import read_cases

PACKAGE = Path(__file__).parents[2] / "aoe_tui"
ENGLISH = sorted(PACKAGE.rglob("*en.toml"))
JAPANESE = re.compile("[。ぁ-ヿ一-鿿]")

every_file = pytest.mark.parametrize(
    "path", ENGLISH, ids=lambda path: str(path.relative_to(PACKAGE))
)


def japanese_path(path):
    return path.with_name(path.name.removesuffix("en.toml") + "ja.toml")


def flattened(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def templates_in(path):
    return dict(flattened(tomllib.loads(path.read_text("utf-8"))))


def both_languages(path):
    """Return the templates of an English catalogue, and those of its Japanese twin."""
    return templates_in(path), templates_in(japanese_path(path))


def placeholders(template):
    """Return each field with its format. Japanese has no plural to choose.

    Each language is free in its use of the glossary, and of words that can be typed.
    """
    return {
        (name, spec)
        for _, name, spec, _ in Formatter().parse(template)
        if name and name[0] not in "#@" and "|" not in spec
    }


def in_japanese(table, line):
    translator = Translator(table.game, "ja")
    try:
        return translator.sentences(table.run(line).events)
    except Refusal as refusal:
        return translator(refusal.message)


def test_each_catalogue_is_there_in_both_languages():
    assert len(ENGLISH) >= 2 + len(GAMES)
    assert set(PACKAGE.rglob("*ja.toml")) == set(map(japanese_path, ENGLISH))


@every_file
def test_both_languages_have_the_same_keys(path):
    en, ja = both_languages(path)
    assert set(ja) == set(en)


@every_file
def test_both_languages_have_the_same_fields(path):
    en, ja = both_languages(path)
    en.pop("game.title", None)  # Each language picks its own of the titles.
    en.pop("typeable", None)  # And either the word or its label.
    for key in en.keys() & ja.keys():
        assert placeholders(en[key]) == placeholders(ja[key]), key


@every_file
def test_no_sentence_is_left_in_english(path):
    _, ja = both_languages(path)
    prose = [key for key, text in ja.items() if re.search("[a-z]+ [a-z]+ [a-z]+", text)]
    assert [key for key in prose if not JAPANESE.search(ja[key])] == []


@pytest.mark.parametrize("game", GAMES)
def test_labels_and_headings_fit_the_screen(game):
    en, ja = (Translator(GAMES[game], language).templates for language in ("en", "ja"))
    for key in en.keys() & ja.keys():
        if key.endswith(".label"):
            assert cell_len(ja[key]) <= max(14, len(en[key])), key
        elif key.startswith(("column.", "turn-word.")):
            assert cell_len(ja[key]) <= max(8, len(en[key])), key


@pytest.mark.parametrize("game", GAMES)
@given(st.randoms(use_true_random=True))
def test_any_play_can_be_told_in_japanese(game, random):
    table = demo_table(game, random.random())
    for _ in range(60):
        line = random_line(table, random, but=())
        assert JAPANESE.search(in_japanese(table, line)) or line.endswith(" lines"), line
    assert all(map(Translator(table.game, "ja"), session_summary(table)))


@pytest.mark.parametrize("game", GAMES)
def test_every_transcript_can_be_told_in_japanese(game):
    for case_game, steps in read_cases().values():
        if case_game != game:
            continue
        table = table_with(game=game)
        for line, _ in steps:
            assert JAPANESE.search(in_japanese(table, line)) or line.endswith(" lines"), line


def test_an_attack_shows_its_sums_in_japanese():
    table = table_with(
        "add 凛 orders=ESP,AI,DI rd=ESP:1 attack=5 adapt=2",
        "skill 凛 念動弾 order=ESP for=attack mod=4",
        "add 小鬼 kind=enemy defence=1 evade=1d4+5",
        "status 凛 blind",
    )
    assert in_japanese(table, "attack 凛 dice=6,6,2,3") == (
        "凛が念動弾で小鬼を攻撃：2D6[6*,6*] +1D6[2*] +3 指定数 +4 念動弾 +2 順化 "
        "+25 クリティカル = 48、盲目で半減して24。小鬼の回避：1D4[3*] +5 = 8。"
        "命中：6 威力 -1 防護 = 5 ダメージ。小鬼のHPは5/10。"
    )
