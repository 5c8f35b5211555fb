"""The program as a shell starts it: with odd streams, on Windows, and by a printed command."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal

ON_WINDOWS = """
import sys
import platformdirs  # Imported later, it would call parts of ctypes that only Windows has.
from aoe_tui.__main__ import main
sys.platform = "win32"
sys.modules["fcntl"] = sys.modules["termios"] = None
main()
"""


def shell(command):
    """Run a line of `sh`, in which `aoe-tui` is the program under test."""
    environment = {**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("log Saga >/dev/full", "No space left on device"),
        ("run -c 'roll 2d6' >/dev/full", "No space left on device"),
        ("--help >/dev/full", "No space left on device"),
        ("run <&-", "standard input is closed"),
        ("run - <&-", "standard input is closed"),
        ("log Saga >&-", "standard output is closed"),
        ("export Saga --format xlsx >&-", "standard output is closed"),
        ("play Saga <&-", "need a terminal"),
    ],
)
def test_a_full_or_closed_stream_is_one_line_with_the_cause(cli, home, arguments, cause):
    cli("new", "Saga")
    cli("run", "--campaign", "Saga", "-c", "add Imp kind=enemy")
    result = shell(f"aoe-tui {arguments}")
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert cause in line
    assert not (home.path / ".reports").exists()


def test_a_closed_stream_that_is_not_used_does_no_harm(home):
    assert shell("aoe-tui run -c 'roll 1d1' <&- 2>&-").stdout.startswith("Roll")


def test_the_screens_are_not_drawn_into_a_file(home, tmp_path):
    with Terminal("sh", "-c", '"$0" 2>"$1"', PROGRAM, tmp_path / "errors") as terminal:
        assert terminal.process.wait(30) == 1
    assert "need a terminal" in (tmp_path / "errors").read_text()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_windows_gets_one_line_that_points_to_wsl(monkeypatch, language):
    monkeypatch.setenv("AOE_TUI_LANG", language)
    result = shell(shlex.join([sys.executable, "-c", ON_WINDOWS, "list"]))
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "WSL" in line


@pytest.mark.parametrize("name", ["Red Sea", 'Rin\'s "$HOME" `id`!', "-x"])
def test_the_printed_command_names_the_new_campaign(cli, name):
    printed = cli("new", "--", name).output
    command = printed[printed.index("aoe-tui play") :]
    result = shell(command.replace("aoe-tui play", "aoe-tui log", 1))
    assert (result.returncode, result.stderr) == (0, "")
