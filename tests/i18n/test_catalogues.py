"""The Japanese catalogues keep in step with the English ones."""

import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest
from rich.cells import cell_len

from aoe_tui.core.catalogues import LANGUAGES, templates_of
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator

PACKAGE = Path(__file__).parents[2] / "aoe_tui"
ENGLISH = sorted(PACKAGE.rglob("locales/*en.toml"))
JAPANESE = re.compile("[。ぁ-ヿ一-鿿]")
ABOUT_A_SCENARIO_FILE = {
    "clue.needs-target",
    "clue.rolls-under",
    "markdown.not-a-clue",
    "markdown.to-nobody",
    "markdown.stray-sign",
    "scenario-screen.template",
}
TYPED_KEY = re.compile(r"(?<![a-z.@/-])[a-z][a-z-]*=")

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
    """Return the names of a template's fields, but for glossary terms and typeable words."""
    return {
        name
        for _, name, spec, _ in Formatter().parse(template)
        if name and name[0] not in "#@" and "|" not in spec  # Japanese has no plural to choose.
    }


def test_each_catalogue_is_there_in_both_languages():
    assert len(ENGLISH) >= 2 + len(GAMES)
    assert set(PACKAGE.rglob("locales/*ja.toml")) == set(map(japanese_path, ENGLISH))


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
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_that_a_template_names_has_a_label(game, language):
    translator = Translator(GAMES[game], language, on_form=True)
    for key, template in translator.templates.items():
        for _, name, _, _ in Formatter().parse(template):
            if name and name.startswith("@"):
                assert translator(translator.get_field(name, (), {})[0]), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_shared_message_tells_a_form_to_type_a_key(language):
    templates = templates_of(None, language)
    spelt_out = [
        key
        for key, template in templates.items()
        if key not in ABOUT_A_SCENARIO_FILE
        and TYPED_KEY.search(templates.get(f"{key}-on-form", template).replace("//name=", ""))
    ]
    assert spelt_out == []


def test_a_game_has_its_own_terms_in_shared_messages_and_labels():
    psychic = Translator(GAMES["psychic"], "ja")
    assert psychic.text("hp.now", who="葵", hp=3, most=9) == "葵のライフは3/9。"
    assert psychic.text("word.max-hp.label") == "ライフ上限"
