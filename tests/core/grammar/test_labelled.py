"""A line that is shown in Japanese is in labels, and means the same when it is typed back."""

from random import Random

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from tests.support.tables import demo_table, random_line, table_with


def test_verbs_keys_and_values_are_labels_in_japanese_only():
    table = table_with("add Rin orders=ESP,AI,DI")
    line = "secret status Rin poison 2 force"
    assert table.shown_line(line, "en") == line
    shown = table.shown_line(line, "ja")
    assert [word for word in shown.split() if word.isascii()] == ["Rin", "2"]
    assert "毒" in shown.split()


def test_a_name_that_is_spelt_like_a_label_stays_a_name():
    table = table_with("add Rin orders=ESP,AI,DI")
    party = table.shown_line("heal party 1", "ja").split()[1]
    table.run(f"add {party} kind=enemy hp=5")
    for line in ("heal party 1", f"heal {party} 1"):
        assert table.read(table.shown_line(line, "ja")) == table.read(line)


def test_an_undone_line_is_told_in_labels():
    table = table_with("add Rin orders=ESP,AI,DI", "damage Rin 3")
    events = table.run("undo").events
    assert "damage Rin 3" in Translator(table.game).sentences(events)
    assert table.shown_line("damage Rin 3", "ja") in Translator(table.game, "ja").sentences(events)


def test_a_line_that_no_longer_parses_is_shown_as_it_is():
    assert table_with().shown_line("frobnicate Rin ...", "ja") == "frobnicate Rin ..."


@pytest.mark.parametrize("game", GAMES)
def test_any_shown_line_can_be_typed_back(game):
    table = demo_table(game)
    random = Random(1)
    for _ in range(40):
        line = random_line(table, random)
        try:
            command = table.read(line)
        except Refusal:
            continue
        shown = table.shown_line(line, "ja")
        typed_back = table.read(shown)
        if command.verb in ("odds", "advise") and "line" in command.values:  # It is kept as typed.
            assert typed_back.verb == command.verb
            assert table.read(typed_back.values["line"]) == table.read(command.values["line"])
        else:
            assert typed_back == command
        assert command.verb not in shown.split()[:2]
