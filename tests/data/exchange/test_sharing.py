"""A table that the players share gets only what they know, unless the GM names someone."""

import json

import pytest

from aoe_tui.i18n.translator import Translator
from data.exchange.exporting import export_characters
from tests.data.exchange.pieces import TOOLS, pieces
from tests.support.tables import refusal_of, table_with

pytestmark = pytest.mark.parametrize("tool", TOOLS)

OPEN_PLAY = (
    "add Rin orders=ESP,AI,DI hp=16 attack=4",
    "add Mei orders=ESP,AI,DI",
    'palette Rin "2d6+{attack}"',
    "add Archlich kind=boss hp=77 known-as=Pedlar",
    "fight",
)


@pytest.mark.parametrize("names", [(), ("party",), ("foes",)])
@pytest.mark.parametrize(
    "secret",
    [
        "add Ninja kind=enemy hidden",
        "add Dragon kind=boss template",
        "secret add Spy orders=ESP,AI,DI",
        "secret set Rin attack=9",
        "secret set Rin name=Lin",
        "secret set Mei kind=enemy",
        "secret skill Rin Curse passive boost=attack:-7",
        "secret status Rin blind",
        "secret damage Rin 3",
        "secret extra Rin SAN 12",
        "secret palette Rin 1d100",
        "secret remove Mei",
        "set Archlich attack=30 name=Demilich",
        "skill Archlich Doom for=attack",
    ],
)
def test_a_secret_changes_nothing_of_an_export_that_names_nobody(tool, secret, names):
    with_secret = table_with(*OPEN_PLAY, secret)
    assert pieces(with_secret, tool, *names) == pieces(table_with(*OPEN_PLAY), tool, *names)


def test_a_bond_names_nobody_hidden_and_nobody_by_their_true_name(tool):
    table = table_with(*OPEN_PLAY, "add Ninja kind=npc hidden", "set Rin bonds=Ninja,Archlich")
    rin = pieces(table, tool)[0]
    assert "Pedlar" in rin.text
    assert "Ninja" not in rin.text
    assert "Archlich" not in rin.text


def test_a_foe_is_left_out_until_met_and_then_is_only_the_name_that_players_know(tool):
    table = table_with(*OPEN_PLAY[:-1])
    assert [piece.name for piece in pieces(table, tool)] == ["Rin", "Mei"]
    [notice] = export_characters(table, tool).notices
    assert Translator()(notice).startswith("Left out, as the players do not know of them: 1.")
    assert "know of none" in refusal_of(lambda: export_characters(table, tool, ["foes"]))
    table.run("fight")
    foe = pieces(table, tool)[-1]
    assert (foe.name, foe.secret, foe.maxima, foe.palette) == ("Pedlar", False, {}, [])
    assert "Archlich" not in foe.text


def test_someone_who_is_named_goes_whole_and_is_secret_if_that_tells_more(tool):
    table = table_with(*OPEN_PLAY, "secret set Rin attack=9", "add Dragon kind=boss template")
    mei, rin, lich, dragon = pieces(table, tool, "Mei", "Rin", "Archlich", "Dragon")
    assert [piece.secret for piece in (mei, rin, lich, dragon)] == [False, True, True, True]
    assert rin.sent(rin.palette[0]) == "2d6+9"
    assert (lich.name, lich.values["HP"]) == ("Pedlar", "77")


def test_a_secret_piece_shows_neither_its_true_name_nor_its_skills(tool):
    table = table_with(*OPEN_PLAY, "skill Archlich Doom", 'palette Archlich "1d6 {name} strikes"')
    [lich] = pieces(table, tool, "Archlich")
    assert lich.sent(lich.palette[0]) == "1d6 Pedlar strikes"
    if tool == "ccfolia":
        assert json.loads(lich.text)["data"]["memo"] == ""


def test_a_secret_piece_comes_back_with_both_names_and_no_more_hidden_than_it_was(
    import_file, tool
):
    table = table_with(*OPEN_PLAY, "add Ghoul kind=enemy hidden known-as=Pedlar")
    again = table_with()
    import_file(again, export_characters(table, tool, ["Archlich", "Ghoul"]).contents)
    assert [(who.name, who.known_as, who.hidden) for who in again.state.roster] == [
        ("Archlich", "Pedlar", False),
        ("Ghoul", "Pedlar", True),
    ]
