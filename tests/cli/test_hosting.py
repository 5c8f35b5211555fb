"""`invite`, `serve` and the server's lifetime, on the real program and on loopback only."""

import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from aoe_tui.cli import main
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from aoe_tui.web.hosting import Lifetime, host
from data.campaigns.invitations import Invitations
from data.hosting import process
from data.hosting.address import Address, remember_address, remembered_address, settled_address
from tests.support.hosting import has_adapters, status_of, wait_until
from tests.support.tables import PROGRAM, refusal_of
from tests.support.terminal import Terminal

HOUR = 3600


@pytest.fixture
def saga(home):
    home.create("Saga", GAMES["aoe"])
    with home.open_shared("Saga") as campaign:
        for line in ("Rin kind=ally", "Rina kind=ally rolls=table", "Imp kind=enemy"):
            Table(campaign).run(f"add {line}")
        yield campaign
    process.stop_server(campaign.folder)


def call(*arguments):
    """Run a command that never gets as far as serving, in this process."""
    return CliRunner().invoke(main, arguments)


@contextmanager
def serving(*arguments):
    command = [PROGRAM, "serve", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            yield server
        finally:
            server.kill()


def test_invite_prints_only_the_link_and_the_same_one_each_time(saga):
    first = call("invite", "Saga", "rin")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/s/[\w-]{22}\n", first.stdout)
    assert "aoe-tui serve Saga\n" in first.stderr
    assert "set Rin rolls=seat" in first.stderr
    assert call("invite", "Saga", "Rin").stdout == first.stdout
    assert "rolls=seat" not in call("invite", "Saga", "Rina").stderr
    assert not saga.is_stale, "Inviting is no action."
    Table(saga).run("set Rin hidden")
    assert "opens nothing while Rin is hidden" in call("invite", "Saga", "Rin").stderr


@pytest.mark.parametrize("name", ["Imp", "Ri", ""])
def test_only_a_party_member_s_whole_name_is_invited(saga, name):
    result = call("invite", "Saga", name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "No party member is called" in result.stderr
    assert not saga.has_seats


def test_after_a_server_on_the_network_the_link_is_for_the_next_one_there(saga, monkeypatch):
    remember_address(saga.folder, Address(24000, lan="10.0.0.7", last_lan="10.0.0.7"))
    has_adapters(monkeypatch, wlan0="192.168.1.20/24")
    result = call("invite", "Saga", "Rin")
    assert result.stdout.startswith("http://192.168.1.20:24000/s/")
    assert "aoe-tui serve Saga --lan" in result.stderr
    has_adapters(monkeypatch)
    assert call("invite", "Saga", "Rin").stdout.startswith("http://127.0.0.1:24000/s/")


def test_serve_refuses_with_the_cause_and_remembers_nothing_of_it(saga, monkeypatch):
    before = settled_address(saga.folder)
    has_adapters(monkeypatch, docker0="172.17.0.1/16")
    assert "(docker0) is for containers" in call("serve", "Saga", "--lan").stderr
    assert "https address" in call("serve", "Saga", "--url", "http://table.example").stderr
    assert "A port is a number" in call("serve", "Saga", "--port", "65536").stderr
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        taken = call("serve", "Saga", "--port", str(port))
    assert (taken.exit_code, taken.stdout) == (1, "")
    assert f"Port {port} is in use" in taken.stderr
    with process.claiming(saga.folder, detached=False):
        assert "already has a server" in call("serve", "Saga").stderr
    assert remembered_address(saga.folder) == before


def test_links_last_through_a_kill_and_serve_ends_cleanly(saga):
    link = call("invite", "Saga", "Rin").stdout.strip()
    with serving("Saga") as server:
        assert link.split("/s/")[0] in server.stdout.readline().decode()
        assert status_of(link) == 200
    assert process.running_server(saga.folder) is None
    with serving("Saga") as server:
        server.stdout.readline()
        assert status_of(link) == 200
        new = call("invite", "Saga", "Rin", "--new")
        assert "No server" not in new.stderr
        assert (status_of(link), status_of(new.stdout.strip())) == (404, 200)
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
        said = server.stdout.read().decode()
    assert "The server has stopped." in said
    assert "/s/" not in said


def test_six_hours_are_counted_from_the_last_action(saga):
    now = 0
    with process.claiming(saga.folder, detached=False) as claim:
        lifetime = Lifetime(saga, claim, lambda: now)
        now = 5 * HOUR
        Table(saga).run("note Still here")
        assert lifetime.ending() is None
        now = 11 * HOUR - 1
        Invitations(saga.folder).invite(1, saga)
        assert lifetime.ending() is None
        now = 11 * HOUR
        assert lifetime.ending() == "idle"


async def test_an_idle_server_lets_go_of_its_port(saga):
    address = settled_address(saga.folder)
    times = iter([0, 6 * HOUR])
    with process.claiming(saga.folder, detached=False) as claim:
        assert await host(saga, claim, address, "en", lambda: None, times.__next__) == "idle"
    socket.create_server(("127.0.0.1", address.port)).close()
    assert process.running_server(saga.folder) is None


def test_a_detached_server_that_cannot_start_gives_its_cause(saga):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        remember_address(saga.folder, Address(port))
        cause = refusal_of(lambda: process.start_detached(saga.folder, "en", lan=False))
    assert cause.startswith(f"The server did not start. Port {port} is in use")


def test_the_app_s_server_outlives_a_dropped_link_and_stops_when_the_gm_quits(saga):
    # With a proxy remembered nothing is asked, whatever networks this computer is on.
    port = settled_address(saga.folder).port
    remember_address(saga.folder, Address(port, url="https://table.example"))
    with Terminal(PROGRAM, "play", "Saga") as gm:
        gm.until("Roster")
        gm.send("V")
        gm.until("Show link")
        gm.send("\r")
        gm.until("This link is for Rin alone.")
        gm.until(lambda: re.search(r"/s/[\w-]{22}", gm.text))
        link = f"http://127.0.0.1:{port}" + re.search(r"/s/[\w-]{22}", gm.text)[0]
        os.killpg(gm.process.pid, signal.SIGHUP)
        gm.hang_up()
        gm.process.wait()
    assert status_of(link) == 200
    with Terminal(PROGRAM, "play", "Saga") as gm:  # So the server holds no lock of the GM's.
        gm.until("(0 seats)")
        gm.send("\x11")
        gm.until(lambda: gm.process.poll() is not None)
    wait_until(lambda: process.running_server(saga.folder) is None)
    with pytest.raises(ConnectionRefusedError):
        status_of(link)
