"""Upgrading a campaign that format 1 left in its folder."""

import json
import os
import shutil
import zipfile
from itertools import count

import pytest

from aoe_tui.session.history import newest_first
from aoe_tui.session.table import Table
from data.campaigns.journal import CURRENT
from data.campaigns.storage import FORMAT
from tests.data.campaigns.released.known_values import log_of, values_of
from tests.data.campaigns.released.test_released import (
    BACKUPS,
    differences,
    every_backup,
    known_values,
)
from tests.support.tables import program, said

BACKUP = next(path for path in BACKUPS if path.stem == "format-1-aoe-secrets")


def unpacked(home, backup=BACKUP):
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(home.path / "Old")
    return home.path / "Old"


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}


def format_of(path):
    return json.loads(path.read_bytes())["file"]["1"]["format"]


def assert_whole(campaign, backup=BACKUP):
    known, table = known_values(backup), Table(campaign)
    assert differences(known["start"], values_of(table)) == {}
    assert [entry["dice"] for entry in log_of(table)] == [entry["dice"] for entry in known["log"]]


def test_reading_changes_no_file(home, tmp_path):
    folder = unpacked(home)
    before = files_in(folder)
    for arguments in (
        ["list"],
        ["log", "Old", "--session", "all"],
        ["backup", "Old", tmp_path / "old.zip"],
    ):
        assert program(*arguments).returncode == 0
    assert_whole(home.read("Old"))
    assert files_in(folder) == before


def test_the_first_opening_converts_every_file_and_keeps_the_old_ones(home):
    folder = unpacked(home)
    before = files_in(folder)
    first = program("run", "--campaign", "Old", "-c", "show table")
    kept = folder / "backups" / f"before-format-{FORMAT}.zip"
    assert f"Old is now in format {FORMAT}. Its old files are kept in {kept}" in first.stderr
    with zipfile.ZipFile(kept) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == before
    assert {format_of(path) for path in folder.glob("*.json")} == {FORMAT}
    assert program("run", "--campaign", "Old", "-c", "show table").stderr == ""


def test_the_backup_from_before_the_upgrade_is_never_pushed_out(home):
    folder = unpacked(home)
    program("run", "--campaign", "Old", input="session next force\n" * 12)
    assert_whole(
        home.read(home.restore(folder / "backups" / f"before-format-{FORMAT}.zip", "Again"))
    )


@every_backup
def test_each_converted_state_is_exactly_what_this_release_would_save(home, backup):
    """A field that the migration left out would be filled in from a default in the code."""
    unpacked(home, backup)
    with home.open("Old") as campaign, (table := Table(campaign)).transaction():
        while table.store.head.undo:
            assert table.state.everyone or not table.store.head.state["characters"]
            assert table.state.saved() == table.store.head.state
            table.run("undo")


@pytest.mark.parametrize(
    "backup", [path for path in BACKUPS if "secrets" in path.stem], ids=lambda path: path.stem
)
def test_the_last_session_replays_as_it_was_played(home, backup):
    unpacked(home, backup)
    with home.open("Old") as campaign:
        table = Table(campaign)
        standing = [each.entry for each in newest_first(campaign) if each.stands]
        first = [entry for entry in standing if entry.session == table.state.session][-1]
        assert said(table, f"amend {first.number} {first.line}").startswith("Amended")
        assert differences(known_values(backup)["start"], values_of(table)) == {}


def test_a_kill_at_any_write_leaves_one_version_or_the_other(home):
    """A child dies just before its first rename or removal, then before its second, and so on."""
    versions = []
    for steps in count():
        shutil.rmtree(home.path / "Old", ignore_errors=True)
        folder = unpacked(home)
        old_files = files_in(folder)
        if (child := os.fork()) == 0:
            die_after(steps)
            with home.open("Old"):
                os._exit(0)
        finished = os.waitpid(child, 0)[1] == 0
        versions.append(format_of(folder / CURRENT))
        if versions[-1] == 1:
            assert old_files.items() <= files_in(folder).items()
        with home.open("Old") as campaign:
            assert_whole(campaign)
        if finished:
            break
    assert versions == sorted(versions)
    assert versions.count(1) > 3
    assert versions.count(FORMAT) > 1


def die_after(steps):
    taken = count()

    def dying(call):
        return lambda *arguments: os._exit(9) if next(taken) == steps else call(*arguments)

    os.replace, os.unlink = dying(os.replace), dying(os.unlink)


def test_a_sealed_file_is_read_by_its_own_stamp(home):
    sealed = unpacked(home) / "log-00001.json"
    sealed.write_text(sealed.read_text().replace('"format":1', '"format":9'))
    assert "format version 9" in program("run", "--campaign", "Old", "-c", "note x").stderr
    assert format_of(sealed.with_name(CURRENT)) == 1


@pytest.mark.parametrize("harm", [os.unlink, lambda path: path.write_text("{")])
def test_a_damaged_campaign_is_repaired_from_a_backup_and_then_upgraded(home, harm):
    folder = unpacked(home)
    harm(folder / "log-00001.json")
    assert "aoe-tui repair Old" in program("run", "--campaign", "Old", "-c", "note x").stderr
    (folder / "backups").mkdir(exist_ok=True)
    shutil.copy(BACKUP, folder / "backups" / "00000450-session-3.zip")
    assert program("repair", "Old").returncode == 0
    with home.open("Old") as campaign:
        assert_whole(campaign)


def test_another_campaigns_file_of_the_same_name_is_not_taken(home):
    folder = unpacked(home)
    (folder / "log-00001.json").unlink()
    (folder / "backups").mkdir()
    shutil.copy(BACKUP.with_stem("format-1-aoe"), folder / "backups" / "other.zip")
    assert "No backup has" in program("repair", "Old").stderr


def test_with_no_backup_a_forced_repair_keeps_all_that_is_left(home):
    (unpacked(home) / "log-00001.json").unlink()
    assert "entries 1 to 200 are now a gap" in program("repair", "Old", "--force").stdout
    known = known_values(BACKUP)
    with home.open("Old") as campaign:
        table = Table(campaign)
        assert differences(known["start"], values_of(table)) == {}
        assert sorted(entry["action"] for entry in log_of(table)) == list(
            range(200, campaign.head.count + 1)
        )
        assert said(table, "undo 50").startswith("Undid")
        assert "was lost there" in said(table, "undo 300")
