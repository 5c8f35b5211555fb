"""What only a real terminal shows: bursts of keys, IMEs, hang-ups, resizing and colours."""

import base64
import re
from itertools import islice

import pytest

from aoe_tui.games.registry import GAMES
from aoe_tui.session.history import newest_first
from aoe_tui.session.table import Table
from data.campaigns.demo import create_demo
from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal

UP = "\x1b[A"
PAGE_DOWN = "\x1b[6~"
F1 = "\x1bOP"
CTRL_P = "\x10"
CTRL_Q = "\x11"
CTRL_U = "\x15"
CTRL_Z = "\x1a"
KITTY_KEYS_ON = b"\x1b[>1u"
MOUSE_MOTION_ON = b"\x1b[?1003h"


@pytest.fixture
def demo(home):
    return create_demo(home, GAMES["aoe"])


def play(name, *arguments, **options):
    """Start the program on a campaign, and wait for its first screen."""
    terminal = Terminal(PROGRAM, "play", name, *arguments, **options)
    terminal.until("3 End")
    return terminal


def until_saved(terminal, line):
    """Wait for the undo hint to name a line. The outcome is no proof, as a form previews it."""
    terminal.until(lambda: re.search(rf"undoes \d+: {line}", terminal.text))


def last_lines(home, name, count):
    """Return the commands of a campaign's newest entries, oldest first."""
    newest = list(islice(newest_first(home.read(name)), count))
    return [logged.entry.line for logged in reversed(newest)]


def test_a_burst_of_keys_does_what_they_do_one_by_one(home, demo):
    keys = [
        ("d12\r", "damage Rin 12"),
        ("h34\r", "heal Rin 34"),
        (":initiative totals=Rin:999\r", "initiative totals=Rin:999"),
        ("a\t\t\t \r", "attack Rin 鬼蜘蛛 skill=Blast,Nova"),
        ("z", "undo"),
        ("4none\r", "note one"),
        ("1jje20\r", "set Mei max-hp=20"),
        (f"{CTRL_P}roll\r2d6\r", "roll 2d6"),
        ("3ntwo\r", "note two"),
        (f"/two\r:{UP}{CTRL_U}note three\r", "note three"),
        ("2p", "pass Rin"),
        ("nend\r", "note end"),
    ]
    with play(demo) as terminal:
        terminal.send("".join(typed for typed, _ in keys))
        until_saved(terminal, "note end")
    assert last_lines(home, demo, len(keys)) == [line for _, line in keys]


def test_an_ime_and_stray_bytes(home, demo):
    with play(demo) as terminal:
        terminal.send("ｎ鬼蜘蛛が現れた".encode() + b"\xff\xfe\r" + "４".encode())
        terminal.until("[4 Log]")
        assert KITTY_KEYS_ON not in terminal.output
    assert last_lines(home, demo, 1)[0].startswith("note 鬼蜘蛛が現れた")


def test_nothing_is_sent_while_idle_and_the_mouse_is_not_followed(demo):
    with play(demo) as terminal:
        terminal.send("n")
        terminal.until("Esc Back")
        terminal.settle(0.6)
        assert terminal.read(1.2) == b""
        assert MOUSE_MOTION_ON not in terminal.output


@pytest.mark.parametrize("controlling", [True, False])
def test_the_process_ends_with_its_terminal_and_play_resumes(demo, controlling):
    with play(demo, controlling=controlling) as terminal:
        terminal.send(":note remembered\r4")
        terminal.until("[4 Log]")
        terminal.settle()
        terminal.hang_up()
        assert terminal.process.wait(30) != 0
    with play(demo) as terminal:
        terminal.until("[4 Log]")
        terminal.send(f":{UP}")
        terminal.until(": note remembered")


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("1I", "Preview"),
        ("?", "Type a key, a command"),
        ("1E", "add Rin"),
        (":forecast runs=100000\r", "Esc stops"),
        ("nhalf", "Esc Back"),
    ],
)
def test_ctrl_q_quits_from_anywhere(demo, keys, shown):
    with play(demo) as terminal:
        terminal.send(keys)
        terminal.until(shown)
        terminal.send(CTRL_Q)
        assert terminal.process.wait(30) == 0


def test_a_takeover_is_offered_and_the_old_process_writes_nothing_more(home, demo):
    with play(demo) as old, Terminal(PROGRAM, "play", demo) as new:
        new.until("Take it over?")
        new.send("y\r")
        new.until("[2 Combat]")
        old.send("nold\r")
        old.until("taken over")
        new.send("nnew\r")
        until_saved(new, "note new")
    assert last_lines(home, demo, 2) == ["fight", "note new"]


def test_resizing_keeps_the_form_and_a_small_window_says_so(demo):
    with play(demo) as terminal:
        terminal.send("nhalf")
        terminal.resize((60, 15))
        terminal.until("too small")
        terminal.resize((200, 60))
        terminal.until(
            lambda: (
                "too small" not in terminal.text and "Esc Back" in terminal.text.splitlines()[-1]
            )
        )
        terminal.send(" done\r")
        until_saved(terminal, "note half done")


@pytest.mark.parametrize(
    ("environment", "mid_tones"),
    [({"TERM": "xterm"}, False), ({"TERM": "tmux-256color"}, True), ({"NO_COLOR": "1"}, False)],
)
def test_the_colours_are_the_terminals_own_and_two_mid_tones(demo, environment, mid_tones):
    with play(demo, **environment) as terminal:
        terminal.send(f"d{F1}")
        terminal.until("Type a key, a command")
    codes = set()
    for sequence in re.findall(rb"\x1b\[([\d;]*)m", terminal.output):
        codes.update(re.findall(rb"[34]8;\d+;\d+|\d+", sequence))
    exact_colours = {code for code in codes if b";" in code}
    teal, amber, green = b"38;5;31", b"38;5;136", b"32"
    assert exact_colours <= ({teal, amber} if mid_tones else set())
    assert (teal in codes) == mid_tones
    assert (green in codes) == ("NO_COLOR" not in environment)


def test_a_log_entry_is_copied_through_the_terminal(demo):
    with play(demo) as terminal:
        terminal.send("n葵\r4y")
        terminal.until(
            lambda: b"\x1b]52;c;" + base64.b64encode("Note: 葵".encode()) in terminal.output
        )


def test_the_players_view_follows_the_gm_and_leads_nowhere(home, demo):
    with home.open(demo) as campaign, Terminal(PROGRAM, "watch", demo) as players:
        table = Table(campaign)
        players.until("unhurt")
        table.run("secret status Rin MARKcurse custom")
        for line in (
            "set 鬼蜘蛛 max-hp=7777",
            "add MARKspy kind=boss hidden",
            "initiative",
            "damage Ghoul1 1",
            "note hello",
        ):
            table.run(line)
        players.until("Note: hello")
        assert re.search(r"Ghoul1 .* hurt", players.text)
        players.send(f":note x\r{CTRL_P}{F1}!id\r{CTRL_Z}4e1E{PAGE_DOWN}s")
        players.until("Rin (up)")
        for secret in (b"MARK", b"7777", b"hired", b"Sniper"):
            assert secret not in players.output
        table.run(f"reveal {campaign.head.count - 5}")
        players.until("MARKcurse")
        assert not campaign.is_stale
