"""Inviting players from the app. The server is played by a claim, and listens nowhere."""

import re
from contextlib import ExitStack

import pytest
import segno
from textual.filter import NoColor

from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.invitations import Invitations
from data.hosting import process
from data.hosting.address import Address, remember_address
from tests.support.hosting import has_adapters
from widgets.qr_code import QrCode

MEI, RIN = 1, 2
LONGEST_LAN = Address(32767, lan="192.168.100.100")


class PretendServer:
    """Stands in for the process that the app starts."""

    def __init__(self, folder):
        self.folder = folder
        self.starts = []
        self.failure = None
        self.stack = ExitStack()

    def start(self, folder, language, *, lan, new_port=False):
        self.starts.append({"lan": lan, "new_port": new_port})
        if self.failure and not new_port:
            raise self.failure
        self.run(LONGEST_LAN if lan else Address(24000))

    def run(self, address):
        self.address = address
        self.claim = self.stack.enter_context(process.claiming(self.folder, detached=False))
        self.connect({})

    def connect(self, streams):
        self.claim.publish(process.Status(self.address, streams))


@pytest.fixture
def server(home, monkeypatch):
    home.create("Saga", GAMES["aoe"])
    with home.open_shared("Saga") as campaign:
        for line in ("Mei kind=ally rolls=table", "[/]Rin kind=ally", "Imp kind=enemy"):
            Table(campaign).run(f"add {line}")
    server = PretendServer(campaign.folder)
    monkeypatch.setattr(process, "start_detached", server.start)
    has_adapters(monkeypatch, wlan0="192.168.100.100/24")
    with server.stack:
        yield server


def token_on(gm):
    """Return the token of the link on the screen, which has a line to itself."""
    match = re.search(r"^https?://\S+/s/([\w-]{22})$", gm.sees, re.MULTILINE)
    return match and match[1]


def squares_on(gm):
    """Return the QR code's rows as the terminal gets them, with 1 for black."""
    region = gm.app.screen.query_one(QrCode).region
    shade = {16: 1, 231: 0}
    rows = []
    for strip in gm.app.screen._compositor.render_strips()[region.y : region.bottom]:
        segments = [s for s in strip.crop(region.x, region.right) if s.style.bgcolor.number]
        cells = [(glyph, segment.style) for segment in segments for glyph in segment.text]
        rows.append([shade[style.bgcolor.number] for _, style in cells])
        rows.append([shade[(s.color if g == "▄" else s.bgcolor).number] for g, s in cells])
    return [row for row in rows if row]


async def test_it_asks_before_listening_beyond_this_computer(open_app, server):
    async with open_app("Saga") as gm:
        await gm.press("V", "enter")
        assert "Let phones on this network connect, at 192.168.100.100?" in gm.reads
        assert "Plain HTTP: others on this network can read" in gm.reads
        await gm.press("escape")
        assert server.starts == []
        assert not (server.folder / "seats").exists()
        await gm.press("V", "n")
        await gm.wait()
        assert server.starts == [{"lan": False, "new_port": False}]
        assert "ssh -L 24000:127.0.0.1:24000 HOST" in gm.reads
        await gm.press("S")
        assert not server.claim.is_wanted
        server.stack.close()
        gm.app.screen.follow()
        assert "The server has stopped." in gm.reads

        remember_address(server.folder, LONGEST_LAN)
        await gm.press("escape", "V")
        assert len(server.starts) == 1, "A remembered address is no yes."
        await gm.press("y")
        await gm.wait()
        assert server.starts[1]["lan"]


async def test_a_failure_shows_its_cause_and_a_way_on(open_app, server, monkeypatch):
    has_adapters(monkeypatch, docker0="172.17.0.1/16")
    server.failure = Refusal("hosting.port-taken", port="24000")
    async with open_app("Saga") as gm:
        await gm.press("V")
        await gm.wait()
        assert "Port 24000 is in use" in gm.reads
        await gm.press("p")
        await gm.wait()
        assert server.starts[1] == {"lan": False, "new_port": True}
        assert "172.17.0.1 (docker0) is for containers" in gm.reads


async def test_links_are_shown_one_at_a_time_and_paused_and_revoked(home, open_app, server):
    server.run(LONGEST_LAN)

    def opens(token):
        return Invitations(server.folder).pc_for(token, home.read("Saga"))

    def rolls():
        return [who.rolls for who in Table(home.read("Saga")).state.roster]

    async with open_app("Saga") as gm:
        assert "(0 seats)" in gm.sees.splitlines()[0]
        await gm.press("V")
        assert "Imp" not in gm.sees
        assert token_on(gm) is None
        await gm.press("enter")
        assert opens(token_on(gm)) == MEI
        await gm.press("down")
        assert token_on(gm) is None
        await gm.press("enter")
        old = token_on(gm)
        assert opens(old) == RIN
        assert "Attacks on [/]Rin now wait" in gm.sees
        assert rolls() == ["table", "seat", "app"]

        server.connect({RIN: 2})
        gm.app.screen.follow()
        assert gm.row("[/]Rin").split()[2] == "connected"
        await gm.press("p")
        assert gm.row("[/]Rin").split()[2] == "paused"
        assert Invitations(server.folder).is_paused(RIN)
        await gm.press("p", "R")
        assert (opens(old), opens(token_on(gm))) == (None, RIN)

        await gm.press("escape", "z", "V", "down", "enter")
        assert rolls() == ["table", "app", "app"], "Only the first showing sets it."
        await gm.press("escape")
        gm.app._follow_seats()
        assert "(1 seat)" in gm.sees.splitlines()[0]
        server.stack.close()
        gm.app._follow_seats()
        assert "seat" not in gm.sees.splitlines()[0]


@pytest.mark.parametrize("address", [LONGEST_LAN, Address(1, url="https://" + "t" * 45)])
async def test_the_code_fits_and_is_black_on_white_without_colour(
    open_app, server, monkeypatch, address
):
    monkeypatch.setenv("NO_COLOR", "1")
    server.run(address)
    async with open_app("Saga") as gm:
        assert any(isinstance(filter, NoColor) for filter in gm.app.get_line_filters())
        await gm.press("V", "enter")
        code = segno.make_qr(address.link(token_on(gm)), error="L")
        wanted = [list(row) for row in code.matrix_iter(border=4)]
        assert squares_on(gm) == [*wanted, wanted[0]]


async def test_a_link_too_long_for_the_window_is_still_whole(open_app, server):
    server.run(Address(1, url="https://" + "t" * 100))
    async with open_app("Saga") as gm:
        await gm.press("V", "enter", "y")
        assert "Enlarge the window" in gm.reads
        assert gm.app.clipboard in "".join(gm.sees.split())
        assert len(gm.app.clipboard) == 133


async def test_only_the_gm_who_holds_the_campaign_stops_its_server_by_quitting(
    home, open_app, server
):
    server.run(Address(24000))
    lease = server.folder / "seats/lease-detached"
    lease.touch()
    async with open_app("Saga") as gm:
        with home.open("Saga", take=True):
            await gm.press("V")
            assert "taken over" in gm.reads
    assert lease.exists()
    async with open_app("Saga"):
        pass
    assert not lease.exists()
    assert server.claim.is_wanted, "One that `serve` runs goes on."


async def test_a_refusal_takes_the_link_away_and_no_action_is_named(home, open_app, server):
    server.run(LONGEST_LAN)
    file = server.folder / "campaign.json"
    older = file.read_bytes()
    async with open_app("Saga") as gm:
        await gm.press("V", "enter")
        with home.open_shared("Saga") as campaign:
            Table(campaign).run("secret note Butler")
        gm.app._follow_others()
        gm.app.screen.follow()
        await gm.press()
        assert token_on(gm)
        assert "Butler" not in gm.sees
        file.write_bytes(older)
        await gm.press("down")
        assert "campaign.json" in "".join(gm.sees.split())
        assert token_on(gm) is None
        assert not gm.app.screen.query_one(QrCode).display
