"""Tokens: whom they open, and where they never go."""

import base64
import shutil
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from data.campaigns.invitations import Invitations

MEI, RIN, JUN = 1, 2, 3


@pytest.fixture
def saga(home):
    home.create("Saga", GAMES["aoe"])
    with home.open("Saga") as campaign:
        play(campaign, "add Mei kind=ally", "add Rin kind=ally", "add Jun kind=ally")
        yield campaign


def play(campaign, *lines):
    table = Table(campaign)
    for line in lines:
        table.run(line)


def test_a_token_has_128_bits_and_opens_its_own_pc(saga):
    invitations = Invitations(saga.folder)
    mei, rin = invitations.invite(MEI, saga), invitations.invite(RIN, saga)
    assert len(base64.urlsafe_b64decode(mei + "==")) >= 16
    assert (invitations.pc_for(mei, saga), invitations.pc_for(rin, saga)) == (MEI, RIN)
    assert Invitations(saga.folder).invite(MEI, saga) == mei
    for bad in ("", mei[:-1], mei + "A", mei.swapcase(), "メイ", "\udcff", "\0", "x" * 10**6):
        assert invitations.pc_for(bad, saga) is None


def test_another_process_sees_pausing_and_revoking_and_the_log_does_not(saga):
    gm, server = Invitations(saga.folder), Invitations(saga.folder)
    old = gm.invite(RIN, saga)
    gm.set_paused(RIN, True)
    assert server.is_stale
    server.reread()
    assert not server.is_stale
    assert (server.is_paused(RIN), server.is_paused(MEI)) == (True, False)
    assert server.pc_for(old, saga) == RIN
    new = gm.invite(RIN, saga, new=True)
    server.reread()
    assert (server.pc_for(old, saga), server.pc_for(new, saga)) == (None, RIN)
    assert not server.is_paused(RIN)
    assert saga.head.count == 3


@pytest.mark.parametrize(
    ("lines", "opens"),
    [
        (["set Rin name=Rina"], "Rina"),
        (["set Rin name=Rina", "add Rin kind=ally"], "Rina"),
        (["set Rin name=Rina", "amend 4 set Rin name=Rinko"], "Rinko"),
        (["set Rin name=Rina", "amend 4 drop", "undo"], "Rina"),
        (["set Rin name=X", "set Mei name=Rin", "set X name=Mei"], "Mei"),
        (["undo 2", "redo"], "Rin"),
        (["remove Rin", "undo"], "Rin"),
        (["amend 2 add Rin kind=ally hp=33"], "Rin"),
        (["amend 3 drop", "add Aoi kind=ally"], "Rin"),
        (["undo 2"], None),
        (["remove Rin"], None),
        (["set Rin kind=enemy"], None),
        (["remove Rin", "add Rin kind=ally"], None),
        (["undo 2", "add Aoi kind=ally"], None),
        (["undo 2", "add Rin kind=ally"], None),
        (["amend 1 drop"], None),
        (["amend 2 drop"], None),
        (["amend 2 add Aoi kind=ally"], None),
        (["undo 2", "amend 1 add Og kind=ally template count=2", "set Og2 template=no"], None),
    ],
)
@pytest.mark.parametrize("server_runs", [True, False])
def test_a_link_follows_its_pc_and_never_opens_another(saga, lines, opens, server_runs):
    invitations = Invitations(saga.folder)
    token = invitations.invite(RIN, saga)
    for line in lines:
        play(saga, line)
        if server_runs:
            invitations.pc_for(token, saga)
            invitations.bring_up_to_date(saga)
    if not server_runs:
        invitations = Invitations(saga.folder)
    pc_id = invitations.pc_for(token, saga)
    assert (pc_id and Table(saga).state.characters[pc_id].name) == opens


def test_undoing_an_amendment_from_before_the_invitation_opens_nobody_else(saga):
    play(saga, "amend 1 drop")
    invitations = Invitations(saga.folder)
    token = invitations.invite(2, saga)  # This is Jun's id for now.
    play(saga, "undo")
    assert invitations.pc_for(token, saga) is None


def test_whoever_takes_over_an_id_gets_a_token_of_their_own(saga):
    invitations = Invitations(saga.folder)
    old = invitations.invite(JUN, saga)
    invitations.set_paused(JUN, True)
    play(saga, "undo", "add Aoi kind=ally")
    assert invitations.invite(JUN, saga) != old
    assert not invitations.is_paused(JUN)


def test_changes_at_once_are_all_kept(saga):
    def invite_and_pause(pc_id):
        invitations = Invitations(saga.folder)
        tokens = [invitations.invite(pc_id, saga, new=True) for _ in range(5)]
        invitations.set_paused(pc_id, True)
        return tokens[-1]

    with ThreadPoolExecutor(3) as pool:
        tokens = list(pool.map(invite_and_pause, (MEI, RIN, JUN)))
    invitations = Invitations(saga.folder)
    assert [invitations.pc_for(token, saga) for token in tokens] == [MEI, RIN, JUN]
    assert all(map(invitations.is_paused, (MEI, RIN, JUN)))


def test_reading_leaves_no_file_and_a_garbled_one_invites_nobody(saga):
    invitations = Invitations(saga.folder)
    invitations.bring_up_to_date(saga)
    assert not (saga.folder / "seats").exists()
    token = invitations.invite(RIN, saga)
    (saga.folder / "seats/invitations.json").write_bytes(b'{"2": \xff')
    assert Invitations(saga.folder).pc_for(token, saga) is None


def test_tokens_stay_in_one_file_that_only_its_owner_can_read(home, saga, tmp_path):
    token = Invitations(saga.folder).invite(RIN, saga)
    play(saga, "note Later")
    file = saga.folder / "seats/invitations.json"
    holders = [path for path in home.path.rglob("*") if path.is_file()]
    assert [path for path in holders if token.encode() in path.read_bytes()] == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700
    home.back_up("Saga", tmp_path / "saga.zip")
    assert zipfile.ZipFile(tmp_path / "saga.zip").namelist() == ["campaign.json"]
    for write in (lambda: home.write_out(file, b"x"), lambda: home.back_up("Saga", file)):
        with pytest.raises(Refusal):
            write()
    assert Invitations(saga.folder).pc_for(token, saga) == RIN


def test_no_other_campaign_inherits_them(home, saga, tmp_path):
    Invitations(saga.folder).invite(RIN, saga)
    by_hand = shutil.make_archive(str(tmp_path / "by-hand"), "zip", home.path, "Saga")
    home.restore(tmp_path / by_hand, "Copy")
    assert not (home.folder("Copy") / "seats").exists()
    first = home.read(create_demo(home, GAMES["aoe"]))
    Invitations(first.folder).invite(1, first)
    assert not (home.folder(create_demo(home, GAMES["aoe"])) / "seats").exists()
