"""Ending the app on a real terminal, whatever it is busy with."""

import signal
import sys
import termios

import pytest

from aoe_tui.games.registry import GAMES
from data.campaigns.demo import create_demo
from tests.screens.test_terminal import CTRL_Q, last_lines, play
from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal

STUCK_PROGRAM = """
import time
from aoe_tui.__main__ import main
from aoe_tui.session.table import Table
Table.do_all = lambda table, commands: time.sleep(600)
main()
"""


@pytest.fixture
def demo(home):
    return create_demo(home, GAMES["aoe"])


def assert_ends_restored(terminal, status):
    terminal.until(lambda: terminal.process.poll() is not None)
    terminal.settle(0.05)
    assert terminal.process.returncode == status
    local_modes = termios.tcgetattr(terminal.master)[3]
    assert local_modes & termios.ECHO
    assert local_modes & termios.ICANON
    alternate_screen, paste, focus, cursor, wrap = b"?1049", b"?2004", b"?1004", b"?25", b"?7"
    for mode in (alternate_screen, paste, focus):
        assert terminal.output.rindex(mode + b"l") > terminal.output.rindex(mode + b"h")
    for mode in (cursor, wrap):
        assert terminal.output.rindex(mode + b"h") > terminal.output.rindex(mode + b"l")


@pytest.mark.parametrize(
    ("command", "number"),
    [("play", signal.SIGTERM), ("watch", signal.SIGTERM), ("play", signal.SIGINT)],
)
def test_a_signal_leaves_the_terminal_as_it_was(demo, command, number):
    with Terminal(PROGRAM, command, demo) as terminal:
        terminal.until("Ghoul1")
        terminal.process.send_signal(number)
        assert_ends_restored(terminal, -number)


def test_ctrl_q_ends_an_app_that_is_stuck(demo):
    with Terminal(sys.executable, "-c", STUCK_PROGRAM, "play", demo) as terminal:
        terminal.until("3 End")
        terminal.send(f":note stuck\r{CTRL_Q}")
        assert_ends_restored(terminal, 0)


def test_keys_before_ctrl_q_have_their_effect(home, demo):
    with play(demo) as terminal:
        terminal.send(f"nlast words\r{CTRL_Q}")
        assert_ends_restored(terminal, 0)
    assert last_lines(home, demo, 1) == ["note last words"]
