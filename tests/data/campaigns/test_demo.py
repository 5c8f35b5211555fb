"""Each game has its demo in both languages, and the two are one fight."""

import re
from importlib.resources import files

import pytest

from aoe_tui.core.catalogues import LANGUAGES
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns import demo
from data.campaigns.demo import create_demo, demo_commands
from data.campaigns.home import Home
from tests.support.tables import table_with

every_game = pytest.mark.parametrize("game", GAMES)


def demo_in(language, game):
    table = table_with(game=game)
    for command in demo_commands(table.game, language):
        table.do(command)
    return table


def assert_translates(english, japanese, translations):
    """Assert that two values differ only in texts, each of which has one Japanese translation."""
    if isinstance(english, dict):
        assert_translates(list(english.items()), list(japanese.items()), translations)
    elif isinstance(english, list | tuple):
        for pair in zip(english, japanese, strict=True):
            assert_translates(*pair, translations)
    elif english != japanese:
        assert isinstance(japanese, str), (english, japanese)
        assert not japanese.isascii(), (english, japanese)
        assert translations.setdefault(english, japanese) == japanese


@every_game
def test_both_demos_are_the_same_fight_number_for_number(game):
    english, japanese = (demo_in(language, game) for language in ("en", "ja"))
    translations = {}
    assert_translates(english.state.saved(), japanese.state.saved(), translations)
    assert translations


@every_game
def test_the_japanese_demo_has_no_english_word(game):
    script = files(GAMES[game].package).joinpath("demo.ja.txt").read_text(encoding="utf-8")
    script = script.replace("demo.ja.md", "")
    assert set(re.findall("[A-Za-z][a-z]+", script)) <= {"Will", "He"}


@every_game
@pytest.mark.parametrize(("language", "word"), [("en", "invented"), ("ja", "創作")])
def test_a_demo_says_that_it_is_invented(game, language, word):
    commands = demo_commands(GAMES[game], language)
    assert any(command.verb == "note" and word in str(command) for command in commands)


@pytest.mark.parametrize(("language", "name"), [("en", "Rin"), ("ja", "凛")])
def test_a_demo_is_made_in_the_language_asked_for(tmp_path, language, name):
    home = Home(tmp_path)
    with home.open(create_demo(home, GAMES["aoe"], language)) as campaign:
        assert Table(campaign).state.roster[0].name == name


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_game_with_one_demo_has_it_in_any_language(tmp_path, monkeypatch, language):
    (tmp_path / "demo.txt").write_text("add Pip\nfight\n", encoding="utf-8")
    monkeypatch.setattr(demo, "files", lambda package: tmp_path)
    commands = demo_commands(GAMES["verse"], language)
    assert [command.verb for command in commands] == ["add", "fight"]
