import json
import os

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import Table
from data.campaigns.journal import CURRENT
from tests.support.tables import d100_table, refusal_of


@pytest.fixture
def saga(home):
    home.create("Saga", GAMES["aoe"])
    play(home, "add Imp kind=enemy hp=1000")
    return home.path / "Saga"


def play(home, *lines):
    with home.open("Saga") as campaign:
        table = Table(campaign)
        return [table.run(line).result for line in lines][-1]


def test_undo_and_redo_reach_into_sealed_files_across_restarts(home, saga):
    play(home, *["damage Imp 1"] * 650)
    assert len(list(saga.glob("log-*.json"))) >= 3
    assert len(json.loads((saga / CURRENT).read_text())["log"]) < 200
    sealed = (saga / "log-00001.json").read_bytes()
    assert play(home, "undo 640", "show Imp")["hp"] == 990
    assert play(home, "redo 600", "show Imp")["hp"] == 390
    assert (saga / "log-00001.json").read_bytes() == sealed
    assert sum(each.undone for each in newest_first(home.read("Saga"))) == 40


def test_a_query_and_a_refused_line_write_nothing(home, saga):
    before = (saga / CURRENT).stat()
    play(home, "show Imp")
    refusal_of(lambda: play(home, "damage Nobody 1"))
    assert (saga / CURRENT).stat().st_ino == before.st_ino


def test_a_second_writer_is_refused_by_name_and_a_reader_is_not(home, saga):
    with home.open("Saga"):
        assert "Saga" in refusal_of(lambda: play(home, "note hello"))
        assert home.read("saga").head.count == 1
    assert play(home, "note hello")["action"] == 2


def test_a_failed_write_changes_nothing_and_the_next_one_works(home, saga, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    with home.open("Saga") as campaign:
        table = Table(campaign)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            assert "No space" in refusal_of(lambda: table.run("damage Imp 5"))
            assert "No space" in refusal_of(lambda: table.run("undo"))
        assert table.run("damage Imp 1").result["hp"] == 999
    assert next(each.entry.line for each in newest_first(home.read("Saga"))) == "damage Imp 1"
    assert home.read("Saga").head.count == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"\xff\xfe" + data, "not JSON"),
        (lambda data: b"{}", "does not hold"),
        (lambda data: b"[1]", "does not hold"),
        (lambda data: data.replace(b'"hp":1000', b'"hp":"many"'), "checksum"),
        (lambda data: data.replace(b'"format":2', b'"format":99'), "version 99"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(home, saga, damage, cause):
    path = saga / CURRENT
    path.write_bytes(contents := damage(path.read_bytes()))
    message = refusal_of(lambda: play(home, "note hello"))
    assert str(path) in message
    assert cause in message
    assert "exists" in refusal_of(lambda: home.create("Saga", GAMES["aoe"]))
    assert path.read_bytes() == contents


def test_a_file_that_was_only_reformatted_opens(home, saga):
    play(home, "note 葵")
    (saga / CURRENT).write_text(json.dumps(json.loads((saga / CURRENT).read_text()), indent=2))
    assert play(home, "show Imp")["hp"] == 1000


@pytest.mark.parametrize(
    "name", ["", " ", "..", "../up", "a/b", "a\\b", ".hidden", "/etc/x", "a\x00", "x" * 61]
)
def test_no_name_leads_out_of_the_home_folder(home, name):
    assert "campaign's name" in refusal_of(lambda: home.create(name, GAMES["aoe"]))
    assert "No campaign" in refusal_of(lambda: home.read(name))


def test_only_the_owner_can_read_a_campaign(saga):
    assert {path.stat().st_mode & 0o077 for path in [saga, *saga.iterdir()]} == {0}


def test_a_failed_write_just_as_a_file_is_sealed_loses_nothing(home, saga, monkeypatch):
    def full(source, target, replace=os.replace):
        if target.name == CURRENT:
            raise OSError(28, "No space left on device")
        replace(source, target)

    with home.open("Saga") as campaign:
        table = Table(campaign)
        for number in range(12):
            with monkeypatch.context() as patch:
                patch.setattr(os, "replace", full)
                assert "No space" in refusal_of(lambda: table.run(d100_table(99)))
            table.run(d100_table(number))
    home.read("Saga").verify()
    assert play(home, "show table")["tables"] == [f"Table{number}" for number in range(12)]
