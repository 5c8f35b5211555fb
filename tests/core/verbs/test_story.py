"""What the transcripts of a scenario cannot show: the players' side, and the forms."""

import pytest

from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.projection import Projection
from tests.support.stories import story_table
from tests.support.tables import said, table_with
from tests.support.transcripts import CASES


def playing(file, *lines, game="aoe"):
    sheet = " orders=ESP,AI,DI" if game == "aoe" else ""
    return table_with(
        f"add Rin{sheet}", f'scenario file="{CASES / "files" / file}"', *lines, game=game
    )


def players_log(table):
    events = [event for item in Projection(table.store).log() for event in item.entry.events]
    return Translator(table.game).sentences(events)


def keys_on_form(table, verb, **values):
    return [field.argument.key for field in FormModel(table, table.grammar[verb], values).fields]


@pytest.mark.parametrize(
    ("game", "file", "check", "targets"),
    [
        ("aoe", "red-tide.md", 'clue="The ledger" total=67', ["30", "55"]),
        ("verse", "vault.md", "clue=Runes total=67", ["8", "12"]),
    ],
)
def test_players_are_not_told_the_targets(game, file, check, targets):
    log = players_log(playing(file, f"check Rin {check}", game=game))
    assert log.count("Clue") == 2
    assert [target for target in targets if target in log] == []


def test_an_opening_is_read_only_the_first_time():
    table = playing("red-tide.md")
    assert "rust" in said(table, "scene next")
    assert "rust" not in said(table, 'scene title="Harbour at dusk"')


@pytest.mark.parametrize(
    ("typed", "kept"),
    [('"Run!"', "Run!"), ("「逃げて」", "逃げて"), ('"No," I said, "no"', '"No," I said, "no"')],
)
def test_speech_is_not_quoted_twice(typed, kept):
    (event,) = playing("red-tide.md").run(f"say Rin {typed}").events
    assert event.text == kept


def test_a_check_offers_a_clue_while_its_scene_is_open():
    table = playing("red-tide.md", "scene next")
    assert "clue" not in keys_on_form(table, "check", who=("Rin",))
    table.run("scene next")
    assert {"clue", "vs"} <= set(keys_on_form(table, "check", who=("Rin",)))
    assert "vs" not in keys_on_form(table, "check", who=("Rin",), clue="The ledger")


def test_the_form_to_read_lists_the_passages():
    table = playing("lighthouse.md", "scene next", game="psychic")
    choices = FormModel(table, table.grammar["read"], {}).fields[0].choices
    assert [choice.note for choice in choices] == ["The boat will not wait.", "It is gone."]


@pytest.mark.parametrize("everyone", ["party", "全員"])
def test_a_mark_for_the_whole_party_goes_to_the_table(everyone):
    table = story_table("scene next", other_to=everyone)
    [given] = table.run("share Map").events
    assert (given.title, given.to) == ("Map", [])
