"""The app and the players' view through a real OpenSSH server, started on 127.0.0.1."""

import getpass
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from data.campaigns.lock import InUse
from tests.support.tables import PROGRAM
from tests.support.terminal import PATIENCE, Terminal

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "ssh.md").read_text(encoding="utf-8")
SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (SSHD and shutil.which("ssh")), reason="no OpenSSH server is installed"
)


def eventually(attempt, error):
    """Call a function until it stops raising this error."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except error:
            assert time.monotonic() < deadline
            time.sleep(0.05)


@pytest.fixture
def ssh(tmp_path, home):
    """Start a server, and give a function that connects to it with the key "gm" or "players".

    The players' key has the forced command that the docs recommend.
    """
    for name in ("host", "gm", "players"):
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
    options = re.search(r'^(restrict.*command=)".*"', PAGE, re.MULTILINE)[1]
    gm_key = (tmp_path / "gm.pub").read_text()
    players_key = (tmp_path / "players.pub").read_text()
    (tmp_path / "keys").write_text(f'{gm_key}{options}"{PROGRAM} watch demo" {players_key}')
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": tmp_path / "host",
        "AuthorizedKeysFile": tmp_path / "keys",
        "StrictModes": "no",
        "PasswordAuthentication": "no",
        "PidFile": "none",
        "SetEnv": f"AOE_TUI_HOME={home.path} AOE_TUI_LANG=en HOME={tmp_path}",
    }
    (tmp_path / "config").write_text("".join(f"{key} {value}\n" for key, value in settings.items()))
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)

    def connect(key, command):
        trust = (
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "IdentitiesOnly=yes",
            "LogLevel=ERROR",
        )
        options = [f"-o{option}" for option in trust]
        return Terminal(
            "ssh",
            "-F",
            "none",
            "-tt",
            *options,
            "-i",
            tmp_path / key,
            "-p",
            str(port),
            f"{getpass.getuser()}@127.0.0.1",
            command,
        )

    with subprocess.Popen(
        [SSHD, "-D", "-f", tmp_path / "config", "-E", tmp_path / "log"]
    ) as server:
        try:
            eventually(
                lambda: socket.create_connection(("127.0.0.1", port)).close(),
                ConnectionRefusedError,
            )
            create_demo(home, GAMES["aoe"])
            yield connect
        finally:
            server.terminate()


def test_a_fight_is_cut_off_in_mid_attack_and_resumed(ssh, home):
    def open_and_close():
        with home.open("demo"):
            pass

    with ssh("gm", f"{PROGRAM} play demo") as link:
        link.until("[2 Combat]")
        link.send(":set Rin rolls=table\r:initiative totals=鬼蜘蛛:999 auto\ra\r")
        link.until("Say ")
        number = re.search(r"Say \d+:", link.text)
    eventually(open_and_close, InUse)
    with ssh("gm", f"{PROGRAM} play demo") as link:
        link.until(number[0] if number else "Say ")
        link.send("1\r")
        link.until("Cover")
        link.send(":decline\r:damage foes 99\r:damage foes 99\r")
        link.until("Won by the party")
    assert Table(home.read("demo")).who("Rin").hp == 11


def test_the_players_key_gives_their_view_and_nothing_else(ssh, tmp_path):
    with ssh("players", f"touch {tmp_path}/reached") as link:
        link.until("unhurt")
        link.send("q")
        link.until(lambda: link.process.poll() is not None)
    assert not (tmp_path / "reached").exists()


def test_the_first_command_of_the_docs_works_as_typed_after_a_pipx_install(ssh, home, tmp_path):
    script = tmp_path / ".local" / "bin" / "aoe-tui"
    script.parent.mkdir(parents=True)
    script.symlink_to(PROGRAM)
    home.create("Red Sea", GAMES["aoe"])
    words = shlex.split(re.search(r"ssh -t HOST [^`\n]*", PAGE)[0])
    with ssh("gm", " ".join(words[3:])) as link:
        link.until("[1 Roster]")
        assert "Red Sea" in link.text
