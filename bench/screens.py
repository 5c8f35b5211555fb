"""The app on a real pty with 1,000 actions logged, beside a bare Textual app."""

import os
import sys
import tempfile
from statistics import median
from time import perf_counter, sleep

from bench.fixed_demo import LOGGED, save_long_fight
from bench.timing import (
    FORM_OPEN,
    cpu_seconds,
    peak_megabytes,
    press,
    report,
    report_presses,
    seconds_until,
)
from data.campaigns.home import Home
from screens.paste import PASTE_END, PASTE_START
from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal

STARTS = 21
KEYS = 30
UP = "\x1b[A"
DOWN = "\x1b[B"
HUGE_TEXT = "and so on " * 900 + "ending"
APP = (PROGRAM, "play", "demo")
BARE_APP = (sys.executable, "-m", "bench.bare")


def first_frame(command, wanted):
    start = perf_counter()
    with Terminal(*command) as terminal:
        return seconds_until(terminal, wanted, start)


def compare_first_frames():
    starts = [(first_frame(APP, "z undoes"), first_frame(BARE_APP, "Name6")) for _ in range(STARTS)]
    own, peer = map(median, zip(*starts, strict=True))
    report("first frame", own, "bare app", peer)


def compare_attacks(gm, bare):
    attacks = []
    lines = []
    for count in range(1, KEYS + 1):
        press(gm, "a", FORM_OPEN)
        attacks.append(press(gm, "\r", f"undoes {LOGGED + count}"))
        lines.append(press(bare, "\r", f"line-{count}-added"))
    report_presses("an attack's Enter", attacks, "bare app", lines)


def log_keys(gm, word):
    """Add two short notes, and move the log screen's cursor back and forth between them."""
    for place in ("older", "newer"):
        press(gm, f":note {word}{place}\r", "z undoes")
    presses = []
    for _ in range(KEYS // 2):
        presses.append(press(gm, UP, f"{word}older"))
        presses.append(press(gm, DOWN, f"{word}newer"))
    return presses


def compare_log_keys(gm):
    press(gm, "4", r"\[4 Log\]")
    usual = log_keys(gm, "first")
    press(gm, f":{PASTE_START}note {HUGE_TEXT}{PASTE_END}", "ending")
    press(gm, "\r", "z undoes")
    beside_huge = log_keys(gm, "second")
    report_presses("a key on the log, with a huge entry in view", beside_huge, "without", usual)


def typing_delays(gm, form_key):
    """Time the second digit of a number, typed before, during and after the odds are worked out."""
    press(gm, form_key, FORM_OPEN)
    delays = []
    for number in range(10, 10 + KEYS):
        gm.send(f"\x15{number // 10}")
        sleep(0.05 + number / 400)
        start = perf_counter()
        gm.send(str(number % 10))
        echo = f"Rin (vs=)?{number}|1 (vs=)?{number}|[^\\d;\\[]{number}\x1b"
        delays.append(seconds_until(gm, echo, start))
    press(gm, "\x1b", "z undoes")
    return delays


def players_delays(gm, players):
    """Time from a note on the GM's screen to the same note on the players'."""
    delays = []
    for count in range(10):
        players.settle(0.1 + count / 100)
        gm.send(f":note seen-{count}\r")
        seconds_until(gm, f"undoes {LOGGED + KEYS + count + 1}", perf_counter())
        delays.append(seconds_until(players, f"seen-{count}", perf_counter()))
    return delays


def report_delays(what, delays):
    print(f"{what}: {median(delays) * 1000:.0f} ms, at worst {max(delays) * 1000:.0f}")


def compare_idling(gm, bare):
    gm.settle(1)
    bare.settle()
    own_before = cpu_seconds(gm.process.pid)
    peer_before = cpu_seconds(bare.process.pid)
    sent = gm.receive(10)
    own = cpu_seconds(gm.process.pid) - own_before
    peer = cpu_seconds(bare.process.pid) - peer_before
    print(f"idle for 10 s: {len(sent)} bytes, bare app {len(bare.receive(0))} bytes")
    print(f"  {own * 1000:.0f} ms of CPU, bare app {peer * 1000:.0f} ms")


with tempfile.TemporaryDirectory() as folder:
    os.environ["AOE_TUI_HOME"] = folder
    save_long_fight(Home())
    compare_first_frames()
    with (
        Terminal(*APP) as gm,
        Terminal(*BARE_APP) as bare,
        Terminal(PROGRAM, "watch", "demo") as players,
    ):
        gm.until("z undoes")
        bare.until("Name6")
        players.until("Round")
        compare_attacks(gm, bare)
        report_delays("a key in a form with odds", typing_delays(gm, "c"))
        report_delays("a key in a form without", typing_delays(gm, "d"))
        report_delays("the players' view, after the GM's", players_delays(gm, players))
        compare_idling(gm, bare)
        print(f"peak memory: {peak_megabytes(gm.process.pid)} MB")
        compare_log_keys(gm)
