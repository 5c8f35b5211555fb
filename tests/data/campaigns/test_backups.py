"""Backups that restore, and `repair`, on the real program."""

import fcntl
import json
import os
import shutil
import zipfile

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns import backup_file, backups
from data.campaigns.home import Home
from tests.support.tables import d100_table, program, refusal_of, said

IMP = "add Imp kind=enemy hp=1000"


def play(*lines, name="Saga"):
    return program("run", "--campaign", name, "--json", input="\n".join(lines))


def whole_log(name="Saga"):
    return program("log", name, "--session", "all", "--format", "json").stdout


@pytest.fixture
def saga(home):
    home.create("Saga", GAMES["aoe"])
    with home.open("Saga") as campaign:
        Table(campaign).run(IMP)
    return home.path / "Saga"


@pytest.fixture(scope="module")
def long_saga_to_copy(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AOE_TUI_HOME", str(tmp_path_factory.mktemp("home")))
        Home().create("Saga", GAMES["aoe"])
        play(IMP, *(f"note number {number}" for number in range(400)), "session next")
        return Home().folder("Saga")


@pytest.fixture
def long_saga(home, long_saga_to_copy):
    return shutil.copytree(long_saga_to_copy, home.path / "Saga")


def change_a_byte(path):
    path.write_bytes(path.read_bytes().replace(b"number 7", b"number 8", 1))


every_harm = pytest.mark.parametrize("harm", [change_a_byte, os.unlink])


@every_harm
def test_damage_is_said_at_once_and_no_good_backup_is_pushed_out(home, long_saga, harm):
    good = {path: path.read_bytes() for path in backups.newest_first(long_saga)}
    harm(long_saga / "log-00001.json")
    opening = play("note on")
    assert opening.returncode == 0
    assert "log-00001.json is damaged" in opening.stderr
    assert "aoe-tui repair Saga" in opening.stderr
    assert play(*["session next"] * 11).stderr.count("No backup can be made") == 12
    assert {path: path.read_bytes() for path in backups.newest_first(long_saga)} == good


async def test_the_app_says_so_as_it_opens(open_app, long_saga):
    (long_saga / "log-00001.json").unlink()
    async with open_app("Saga") as gm:
        assert "aoe-tui repair Saga" in gm.reads


async def test_the_app_says_so_when_a_session_starts(open_app, long_saga):
    async with open_app("Saga") as gm:
        (long_saga / "log-00001.json").unlink()
        await gm.type("3N")
        assert "aoe-tui repair Saga" in gm.reads


@every_harm
def test_repair_takes_the_file_from_a_backup_even_during_play(home, long_saga, harm):
    before = whole_log()
    harm(long_saga / "log-00001.json")
    with home.open("Saga"):
        assert "log-00001.json is restored" in program("repair", "Saga").stdout
    assert whole_log() == before
    assert play("session next").stderr == ""
    assert "No file of Saga is damaged" in program("repair", "Saga").stdout


def test_with_no_backup_repair_needs_force_and_records_the_gap(home, long_saga):
    shutil.rmtree(long_saga / "backups")
    change_a_byte(damaged := long_saga / "log-00001.json")
    refused = program("repair", "Saga")
    assert (refused.returncode, "aoe-tui repair Saga --force" in refused.stderr) == (1, True)
    assert "are now a gap" in program("repair", "Saga", "--force").stdout
    assert damaged.exists()
    gap, *rest = [entry for entry in json.loads(whole_log()) if "action" in entry]
    assert gap["text"] == f"Entries 1 to {gap['action']} were lost with their file."
    assert [entry["action"] for entry in rest] == list(range(gap["action"] + 1, 403))
    assert program("restore", backups.newest_first(long_saga)[0], "Copy").returncode == 0
    with home.open("Saga") as campaign:
        table = Table(campaign)
        assert campaign.notices == []
        assert "was lost there" in said(table, "undo 400")
        table.run("undo")
        assert "was lost there" in said(table, "amend 5 note x")
        assert said(table, "amend 400 note x").startswith("Amended")


def test_a_lost_part_of_the_library_is_repaired_and_never_given_up(home, saga):
    play(*(d100_table(number) for number in range(20)), "session next")
    (lost := saga / "library-00001.json").unlink()
    assert "aoe-tui repair Saga" in play("note x").stderr
    assert program("repair", "Saga").returncode == 0
    assert len(json.loads(play("show table").stdout)["tables"]) == 20
    lost.unlink()
    backups.newest_first(saga)[0].unlink()
    refused = program("repair", "Saga", "--force").stderr
    assert "No backup has a sound library-00001.json" in refused
    assert "aoe-tui restore" in refused


def test_the_size_follows_the_text_and_the_backup_restores(home, saga, tmp_path):
    lines = [d100_table(number) for number in range(80)]
    play(*lines)
    assert sum(path.stat().st_size for path in saga.glob("*.json")) < 3 * len(
        "".join(lines).encode()
    )
    program("backup", "Saga", tmp_path / "saga.zip")
    assert program("restore", tmp_path / "saga.zip", "Copy").returncode == 0
    assert json.loads(play("table Table79 dice=100", name="Copy").stdout)["text"].startswith(
        "Row 100"
    )


def test_backup_and_restore_have_one_limit(home, saga, tmp_path, monkeypatch):
    home.back_up("Saga", tmp_path / "saga.zip")
    monkeypatch.setattr(backup_file, "MAX_FILE_BYTES", 100)
    assert "unpacks to more" in refusal_of(lambda: home.back_up("Saga", tmp_path / "other.zip"))
    assert "unpacks to more" in refusal_of(lambda: home.restore(tmp_path / "saga.zip", "Copy"))


def test_damage_offers_the_newest_sound_backup(home, saga):
    play("damage Imp 5")
    program("backup", "Saga", by_hand := saga / "backups" / "x.zip")
    play(*["session next"] * 12, "damage Imp 1")
    assert len(backups.automatic(saga)) == backups.KEPT
    assert by_hand.exists()
    newest = backups.automatic(saga)[0]
    (saga / "backups" / "y.zip").write_bytes(newest.read_bytes()[:-30])
    (saga / "campaign.json").write_text("")
    assert f"restore {newest} 'Saga 2'" in play("note x").stderr
    assert "never overwrites" in program("restore", newest).stderr
    assert program("restore", newest, "Saga 2").returncode == 0
    assert json.loads(play("show table", name="Saga 2").stdout)["session"] == 13
    assert (saga / "campaign.json").read_text() == ""
    by_hand.touch()
    assert f"restore {by_hand}" in play("note x").stderr


def test_a_backup_moves_a_campaign_whole_while_it_is_open(home, saga, tmp_path, monkeypatch):
    play(*["damage Imp 1"] * 450)
    with home.open("Saga"):
        assert program("backup", "Saga", tmp_path / "saga.zip").returncode == 0
        before = program("log", "Saga").stdout
    monkeypatch.setenv("AOE_TUI_HOME", str(tmp_path / "elsewhere"))
    program("restore", tmp_path / "saga.zip")
    assert program("log", "Saga").stdout == before
    assert json.loads(play("undo 450", "show Imp").stdout.splitlines()[-1])["hp"] == 1000
    files = [tmp_path / "saga.zip", *(tmp_path / "elsewhere").rglob("*")]
    assert {path.stat().st_mode & 0o077 for path in files} == {0}


def test_a_campaign_zipped_by_hand_inside_its_folder_restores(home, long_saga, tmp_path):
    path = shutil.make_archive(tmp_path / "by hand", "zip", home.path, "Saga")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("__MACOSX/Saga/._campaign.json", b"\0")
    before = whole_log()
    shutil.rmtree(long_saga)
    assert "Created Saga" in program("restore", path).stdout
    assert whole_log() == before


def test_a_zip_of_several_campaigns_is_refused_with_their_names(home, saga, tmp_path):
    home.create("Tale", GAMES["aoe"])
    path = shutil.make_archive(tmp_path / "all", "zip", home.path)
    assert "several campaigns" in program("restore", path).stderr


@pytest.mark.parametrize(
    "arguments",
    [("backup", "Tale"), ("log", "Saga", "-o"), ("export", "Saga", "--format", "xlsx", "-o")],
    ids=lambda arguments: arguments[0],
)
def test_nothing_else_replaces_a_backup(home, saga, tmp_path, arguments):
    home.create("Tale", GAMES["aoe"])
    program("backup", "Saga", path := tmp_path / "f.zip")
    before = path.read_bytes()
    assert "is not replaced" in program(*arguments, path).stderr
    assert path.read_bytes() == before


def test_a_backup_replaces_an_older_one_but_not_one_that_went_another_way(home, saga, tmp_path):
    program("backup", "Saga", first := tmp_path / "first.zip")
    shutil.copy(first, path := tmp_path / "f.zip")
    play("note one way")
    assert program("backup", "Saga", path).returncode == 0
    shutil.rmtree(saga)
    program("restore", first)
    assert "is not replaced" in program("backup", "Saga", path).stderr
    play("note another way", "note and further")
    assert "is not replaced" in program("backup", "Saga", path).stderr


def test_a_backup_replaces_no_other_file(saga, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "is no backup" in program("backup", "Saga", tmp_path / "notes.txt").stderr


def test_an_export_replaces_no_file_of_a_campaign_in_another_home(saga, tmp_path):
    other = shutil.copytree(saga, tmp_path / "other" / "Saga") / "campaign.json"
    assert "a campaign's own files" in program("log", "Saga", "-o", other).stderr


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [("../campaign.json", b"{}", "not a backup"), ("campaign.json", b"{", "cannot be restored")],
    ids=["outside", "damaged"],
)
def test_a_bad_backup_leaves_nothing_behind(home, tmp_path, name, contents, cause):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, contents)
    assert cause in program("restore", tmp_path / "bad.zip").stderr
    assert list(home.path.iterdir()) == []


def test_on_macos_a_save_is_flushed_to_the_disk_itself(home, saga, monkeypatch):
    calls = []
    with home.open("Saga") as campaign:
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: calls.append(command))
        Table(campaign).run("note x")
    assert calls == [51, 51]


def test_every_lock_is_taken_on_a_file_open_for_writing_as_nfs_needs(home, saga, monkeypatch):
    modes, flock = set(), fcntl.flock

    def watched(descriptor, operation):
        modes.add(fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE)
        flock(descriptor, operation)

    monkeypatch.setattr(fcntl, "flock", watched)
    with home.open("Saga") as campaign:
        Table(campaign).run("note x")
    assert modes == {os.O_RDWR}
