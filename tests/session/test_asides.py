"""A seat's speech and plain rolls, over which undo and redo pass."""

import json

import pytest

from aoe_tui.logs.formats import export_log
from aoe_tui.session.history import newest_first
from tests.support.tables import table_with


@pytest.fixture
def table():
    return table_with("add Rin orders=ESP,AI,DI hp=20", "add Imp kind=enemy hp=30", "damage Rin 3")


def seat(table, line):
    return table.do(table.read(line), by="Rin").result["action"]


def log(table, file_format="text", session=None, *, players=False, **options):
    return export_log(table, "Saga", file_format, session, players=players, **options)


def standing(table):
    return [item.entry.number for item in newest_first(table.store) if item.stands][::-1]


def test_undo_and_redo_pass_over_them(table):
    seat(table, "say Rin Ouch")
    assert table.run("undo").result["undone"] == 3
    seat(table, "roll 2d6 as=Rin")
    assert (standing(table), table.who("Rin").hp) == ([1, 2, 4, 6], 20)
    assert table.run("redo").result["action"] == 3
    assert (standing(table), table.who("Rin").hp) == ([1, 2, 3, 4, 6], 17)
    assert "Ouch" in log(table, players=True)


def test_the_gms_own_and_those_that_change_something_are_undone(table):
    said = table.run("say Rin Hello").result["action"]
    changed = seat(table, "roll :HP-2 as=Rin")
    assert [table.run("undo").result["undone"] for _ in range(2)] == [changed, said]


def test_an_amendment_leaves_them_as_they_were_and_keeps_who_acted(table):
    rolled = seat(table, "roll 1d6+{HP} as=Rin")
    changed = seat(table, "roll :HP-2 as=Rin")
    table.run("amend 3 damage Rin 5")
    entries = {item.entry.number: item.entry for item in newest_first(table.store)}
    assert entries[rolled] == table.store.entry(rolled)
    assert (entries[changed].by, entries[changed].result["hp"]) == ("Rin", 13)


def test_one_whose_speaker_was_undone_stops_no_amendment(table):
    table.run("add Mei orders=ESP,AI,DI hp=9")
    table.do(table.read("say Mei Here"), by="Mei")
    table.run("undo")
    table.run("amend 3 damage Rin 5")
    assert table.who("Rin").hp == 15


def test_the_gm_can_drop_one_and_undo_that(table):
    table.run(f"amend {seat(table, 'say Rin Oops')} drop")
    assert "Oops" not in log(table, players=True)
    table.run("undo")
    assert "Oops" in log(table, players=True)


def test_a_secret_is_revealed_past_one(table):
    table.run("secret note Poisoned")
    seat(table, "say Rin Tasty")
    table.run("reveal 4")
    seat(table, "say Rin What")
    assert "Poisoned" in log(table, players=True)
    table.run("undo")
    told = log(table, players=True)
    assert ("Poisoned" in told, "Tasty" in told, "What" in told) == (False, True, True)


@pytest.mark.parametrize("players", [False, True])
def test_they_stay_in_the_session_that_stands(table, players):
    table.run("session next force")
    table.run("note Dawn")
    seat(table, "say Rin Morning")
    table.run("undo 2")
    assert all(word in log(table, players=players) for word in ("session 1", "Morning"))
    seat(table, "say Rin Evening")
    table.run("redo 2")
    second = log(table, session=2, players=players)
    assert all(word in second for word in ("Dawn", "Morning", "Evening"))


def test_only_the_gms_full_log_says_who_acted(table):
    seat(table, "say Rin Hello")
    for file_format in ("text", "md", "html"):
        assert log(table, file_format).count("(by Rin)") == 1
        assert "by Rin" not in log(table, file_format, players=True)
        assert "by Rin" not in log(table, file_format, story=True)
    assert [entry.get("by") for entry in json.loads(log(table, "json"))[:4]] == ["", "", "", "Rin"]
