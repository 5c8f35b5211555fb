"""Several writers to one campaign."""

import fcntl
import json
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.script import play_atomically, play_lines
from aoe_tui.session.table import Table
from data.campaigns import backups, journal
from data.campaigns.lock import InUse, Lock
from data.campaigns.repair import repair
from tests.data.campaigns.released.test_upgrade import unpacked
from tests.support.tables import PROGRAM, refusal_of


@pytest.fixture
def writers(home):
    """The GM's table, and another writer's."""
    home.create("Saga", GAMES["aoe"])
    with home.open("Saga") as own, home.open_shared("Saga") as shared:
        gm = Table(own)
        gm.run("add Imp kind=enemy hp=1000")
        yield gm, Table(shared)


def is_locked(path):
    with path.open("w") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_processes_that_write_at_once_beside_the_gm_lose_and_double_nothing(home, writers):
    gm, _ = writers

    def script(*options):
        arguments = [PROGRAM, "run", "--campaign", "Saga", "--json", *options]
        text = "damage Imp 1\n" * 70
        run = subprocess.run(arguments, input=text, capture_output=True, text=True, check=True)
        return [json.loads(line) for line in run.stdout.splitlines()]

    answers = []
    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(script), pool.submit(script), pool.submit(script, "--atomic")]
        while not all(run.done() for run in runs):
            if gm.catch_up():
                answers.append(gm.run("damage Imp 1").result)
            threading.Event().wait(0.02)
    answers += [answer for run in runs for answer in run.result()]
    in_order = sorted((answer["action"], answer["hp"]) for answer in answers)
    assert in_order == [(number, 1001 - number) for number in range(2, len(answers) + 2)]
    home.read("Saga").verify()
    assert gm.run("show Imp").result["hp"] == 1000 - len(answers)


def test_a_writer_who_waits_goes_before_one_who_has_just_been(home, writers):
    folder, turns = home.path / "Saga", []
    flooding = Lock(folder)

    def wait_for_a_turn():
        with Lock(folder).writing():
            turns.append("waiting")

    waiting = threading.Thread(target=wait_for_a_turn)
    with flooding.writing():
        waiting.start()
        while not is_locked(folder / "save-queue"):
            waiting.join(0.002)
    with flooding.writing():
        turns.append("flooding")
    waiting.join()
    assert turns == ["waiting", "flooding"]


def test_a_writer_gives_up_on_one_who_never_finishes(home, writers):
    with writers[1].writing():
        impatient = Lock(home.path / "Saga", max_wait=0)
        assert "taking a long time" in refusal_of(impatient.writing().__enter__)


@pytest.mark.parametrize("play", [play_lines, play_atomically])
def test_a_script_holds_no_lock_while_it_waits_for_a_line(home, writers, play):
    gm, other = writers

    def slow_pipe():
        for _ in range(2):
            assert not is_locked(home.path / "Saga" / "save-lock")
            gm.run("damage Imp 10")
            yield b"damage Imp 1"

    runner = other if play is play_atomically else other.run
    assert not any(played.refused for played in play(runner, slow_pipe(), keep_going=False))
    assert gm.run("show Imp").result["hp"] == 978


def test_a_scripts_undo_takes_back_the_newest_action_whoever_made_it(writers):
    gm, other = writers
    other.run("damage Imp 1")
    gm.run("damage Imp 10")
    assert other.run("undo").result["undone"] == 3
    assert gm.catch_up()
    assert not gm.catch_up()
    assert gm.who("Imp").hp == 999


def test_the_library_is_read_again_only_when_it_has_changed(writers):
    gm, other = writers
    gm.run("add Ghoul kind=enemy hp=12 template")
    other.run("add Ghast kind=enemy hp=20 template")
    assert gm.run("show Ghast").result["hp"] == 20
    library = gm.store.head.state["library"]
    other.run("damage Imp 1")
    assert gm.catch_up()
    assert gm.store.head.state["library"] is library


def test_writers_take_turns_to_seal_files_and_one_repairs_beside_them(home, writers, monkeypatch):
    monkeypatch.setattr(journal, "MAX_DOCUMENTS", 3)
    folder = home.path / "Saga"
    for number in range(11):
        writers[number // 2 % 2].run("damage Imp 1")
    assert len(list(folder.glob("log-*.json"))) == 4
    (folder / "log-00002.json").unlink()
    list(repair(folder, force=True))
    for table in writers:
        table.run("damage Imp 1")
        assert table.store.entry(5).kind == "gap"
    home.read("Saga").verify()
    assert writers[0].run("show Imp").result["hp"] == 987


def test_a_new_session_is_backed_up_once_by_whoever_starts_it(home, writers):
    gm, other = writers
    other.run("session next")
    gm.run("damage Imp 1")
    names = [path.name for path in backups.automatic(home.path / "Saga")]
    assert names == ["00000002-session-2.zip", "00000000-session-1.zip"]


def test_an_older_copy_of_the_file_is_not_played_on(home, writers, tmp_path):
    gm, _ = writers
    current = home.path / "Saga" / "campaign.json"
    shutil.copy(current, tmp_path / "older")
    gm.run("damage Imp 1")
    shutil.copy(tmp_path / "older", current)
    assert "changed by something else" in refusal_of(lambda: gm.run("damage Imp 1"))


def test_taking_over_shuts_out_only_the_other_gm(home, writers):
    gm, other = writers
    with home.open("Saga", take=True):
        assert "taken over" in refusal_of(lambda: gm.run("damage Imp 1"))
        assert other.run("damage Imp 1").result["hp"] == 999


def test_an_old_campaign_is_upgraded_unless_an_old_app_has_it_open(home):
    unpacked(home)
    folder = home.path / "Old"
    before = (folder / "campaign.json").read_bytes()
    with Lock(folder).as_gm(), pytest.raises(InUse), home.open_shared("Old"):
        pass
    assert (folder / "campaign.json").read_bytes() == before
    with home.open_shared("Old") as shared, home.open("Old") as own:
        number = Table(shared).run("note Upgraded").result["action"]
        assert Table(own).run("undo").result["undone"] == number
