"""Campaigns that a released version wrote still hold their known values."""

import json
import shutil
from pathlib import Path

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.logs.formats import FORMATS, export_log
from aoe_tui.players.seat.seat import Seat
from aoe_tui.session.table import Table
from data.campaigns.invitations import Invitations
from data.hosting.address import Address, remembered_address
from tests.data.campaigns.released.known_values import GONE, flattened, log_of, values_of
from tests.support.transcripts import CASES

BACKUPS = sorted(Path(__file__).parent.glob("*.zip"))

every_backup = pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)


def known_values(backup):
    return json.loads(backup.with_suffix(".json").read_text(encoding="utf-8"))


def differences(known, found):
    """Return the known values that are not as they were. A later release may add others."""
    known, found = flattened(known), flattened(found)
    return {
        key: (value, found.get(key, GONE))
        for key, value in known.items()
        if found.get(key, GONE) != value
    }


@every_backup
def test_its_values_and_its_log_are_as_they_were(home, backup):
    known = known_values(backup)
    with home.open(home.restore(backup, "Old")) as campaign:
        table = Table(campaign)
        assert differences(known["start"], values_of(table)) == {}
        for was, now in zip(known["log"], log_of(table), strict=True):
            assert differences(was, now) == {}, was["action"]


@every_backup
def test_undo_redo_amend_and_reveal_do_what_they_did(home, backup):
    known = known_values(backup)
    with home.open(home.restore(backup, "Old")) as campaign:
        upgraded = campaign.folder
    for number, steps in enumerate(known["probes"]):
        values = dict(known["start"])
        copy = shutil.copytree(upgraded, home.path / f"Old {number}")
        with home.open(copy.name) as campaign:
            table = Table(campaign, 1)
            for step in steps:
                assert differences(step["result"], table.run(step["line"]).result) == {}, step[
                    "line"
                ]
                values |= step["changes"]
                assert differences(values, values_of(table)) == {}, step["line"]


@every_backup
@pytest.mark.parametrize("language", ["en", "ja"])
def test_its_whole_log_can_be_put_into_words(home, backup, language):
    table = Table(home.read(home.restore(backup, "Old")))
    text = export_log(table, "Old", "text", "all", players=False, language=language)
    assert len(text.splitlines()) > table.store.head.count


@every_backup
def test_its_secrets_are_still_kept(home, backup):
    words = known_values(backup)["players"]
    table = Table(home.read(home.restore(backup, "Old")))
    for form in FORMATS:
        own, theirs = (
            export_log(table, "Old", form, "all", players=players) for players in (False, True)
        )
        assert [word for word in words["shown"] if word not in theirs] == []
        assert [word for word in words["hidden"] if word in theirs or word not in own] == []


@pytest.mark.parametrize("name", ["1-{}-secrets", "2-{}-secrets", "2-{}-timed", "2-{}-story"])
def test_every_game_has_a_campaign_of_each_kind(name):
    assert {f"format-{name.format(game)}" for game in GAMES} <= {path.stem for path in BACKUPS}


def test_a_link_of_format_2_still_opens_its_seat_at_its_address(home):
    campaign = home.read(home.restore(Path(__file__).with_name("format-2-aoe-story.zip"), "Old"))
    token = "A" * 22
    invitation = {"token": token, "count": 3, "time": campaign.entry(3).time}
    address = {"port": 28579, "lan": None, "url": "https://table.example", "last_lan": None}
    seats = campaign.folder / "seats"
    seats.mkdir()
    invitations = {"1": invitation | {"paused": True, "shown": True}}
    (seats / "invitations.json").write_text(json.dumps(invitations))
    (seats / "address.json").write_text(json.dumps(address))

    assert remembered_address(campaign.folder) == Address(28579, url="https://table.example")
    pc_id = Invitations(campaign.folder).pc_for(token, campaign)
    assert Invitations(campaign.folder).is_paused(pc_id)
    handouts = Seat(campaign, pc_id).look().handouts
    assert "HIDDENletter" in [handout.text for handout in handouts]


@every_backup
def test_it_has_a_recap(home, backup):
    table = Table(home.read(home.restore(backup, "Old")))
    recap = table.run("recap").result
    assert recap["public"]
    assert 1 <= recap["session"] <= table.state.session


def test_its_open_scene_goes_on_beside_a_scenario(home):
    with home.open(home.restore(Path(__file__).with_name("format-1-aoe.zip"), "Old")) as campaign:
        table = Table(campaign)
        while table.state.scene is None:
            table.run("undo")
        old_scene = table.state.scene
        table.run(f'scenario file="{CASES / "files/red-tide.md"}" force')
        assert table.run("show scenario").result["scene"] == old_scene.title
        assert table.run("scene next force").result["scene"] == "Harbour at dusk"
        table.run("undo")
        assert table.state.scene == old_scene
