"""Full disks, rival writers, and bugs, on the real program."""

import json
import os
import resource
import subprocess

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from tests.support.tables import PROGRAM, program
from tests.support.terminal import Terminal


def play(*lines, name="Saga"):
    return program("run", "--campaign", name, "--json", input="\n".join(lines))


@pytest.fixture
def saga(home):
    home.create("Saga", GAMES["aoe"])
    play("add Imp kind=enemy hp=1000")
    return home.path / "Saga"


@pytest.mark.skipif(
    not hasattr(resource, "prlimit"), reason="needs a limit that can be set from outside"
)
def test_with_no_room_the_screen_keeps_the_old_state_and_works_once_there_is(saga):
    with Terminal(PROGRAM, "play", "Saga") as gm:
        gm.until("1000/1000")
        room = resource.prlimit(gm.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(gm.process.pid, resource.RLIMIT_FSIZE, (100, room[1]))
        gm.send(":damage Imp 1\r")
        gm.until("File too large. Nothing was changed")
        assert "1000/1000" in gm.text
        resource.prlimit(gm.process.pid, resource.RLIMIT_FSIZE, room)
        gm.send("\r")
        gm.until("999/1000")


def test_a_read_only_folder_is_refused_with_the_cause(saga):
    """Root may write anywhere, so it first gives that right up."""
    drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    saga.chmod(0o500)
    refused = subprocess.run(
        [*drop, PROGRAM, "run", "--campaign", "Saga", "-c", "damage Imp 1"],
        capture_output=True,
        text=True,
    )
    saga.chmod(0o700)
    assert "Permission denied" in refused.stderr
    assert json.loads(play("damage Imp 1").stdout)["hp"] == 999


def test_a_file_that_is_edited_while_it_is_open_is_not_overwritten(home, saga):
    with home.open("Saga") as campaign:
        (saga / "campaign.json").write_text("edited")
        with pytest.raises(Exception, match=r"file\.damaged"):
            Table(campaign).run("note x")
    assert (saga / "campaign.json").read_text() == "edited"


async def test_a_bug_leaves_the_state_and_the_app_and_writes_a_report(open_app, home, monkeypatch):
    def broken(*arguments, **options):
        raise ZeroDivisionError

    async with open_app(demo="aoe") as gm:
        before = gm.table.store.head
        monkeypatch.setattr("aoe_tui.core.rules.health.fall_if_at_zero", broken)
        for keys in (":damage Rin 1\n", "d1\n"):
            await gm.type(keys)
            assert "That is a bug" in gm.sees
            await gm.press("escape")
        assert (gm.table.store.head, gm.show("Rin")["hp"]) == (before, 16)
        await gm.do("note still here")
    assert "ZeroDivisionError" in next((home.path / ".reports").iterdir()).read_text()
