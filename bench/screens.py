"""The app on a real pty with 1,000 actions logged, beside a bare Textual app."""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from aoe_tui.session.table import Table
from bench.fixed_demo import ENDLESS_FIGHT, next_attack, saved_demo
from bench.timing import peak_megabytes, report, seconds_until
from data.campaigns.home import Home
from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal

STARTS = 21
KEYS = 30
LOGGED = 1000
APP = (PROGRAM, "play", "demo")
BARE_APP = (sys.executable, "-m", "bench.bare")


def prepare(home):
    with home.open(saved_demo(home, "demo", more=ENDLESS_FIGHT)) as campaign:
        table = Table(campaign, 1)
        while campaign.head.count < LOGGED:
            table.run(next_attack(table))


def first_frame(command, wanted):
    start = perf_counter()
    with Terminal(*command) as terminal:
        return seconds_until(terminal, wanted, start)


def compare_first_frames():
    starts = [(first_frame(APP, "z undoes"), first_frame(BARE_APP, "Name6")) for _ in range(STARTS)]
    own, peer = map(median, zip(*starts, strict=True))
    report("first frame", own, "bare app", peer)


def press(terminal, key, wanted):
    """Return the seconds until a key's text arrives, and the bytes that it causes."""
    terminal.settle(0.25)
    start = perf_counter()
    terminal.send(key)
    seconds = seconds_until(terminal, wanted, start)
    while terminal.receive(0.1):
        pass
    return seconds, len(terminal.output)


def compare_attacks(gm, bare):
    attacks = []
    lines = []
    for count in range(1, KEYS + 1):
        press(gm, "a", "Accept")
        attacks.append(press(gm, "\r", f"undoes {LOGGED + count}"))
        lines.append(press(bare, "\r", f"line-{count}-added")[0])
    seconds, size = map(median, zip(*attacks, strict=True))
    report("an attack's Enter", seconds, "bare app", median(lines))
    print(f"  {size / 1000:.1f} kB")


def typing_delays(gm, form_key):
    """Time the second digit of a number, typed before, during and after the odds are worked out."""
    press(gm, form_key, "Accept")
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


def cpu_milliseconds(terminal):
    ticks = Path(f"/proc/{terminal.process.pid}/stat").read_text().split()[13:15]
    return 10 * sum(map(int, ticks))


def compare_idling(gm, bare):
    gm.settle(1)
    own_before = cpu_milliseconds(gm)
    peer_before = cpu_milliseconds(bare)
    sent = gm.receive(10)
    own = cpu_milliseconds(gm) - own_before
    peer = cpu_milliseconds(bare) - peer_before
    print(f"idle for 10 s: {len(sent)} bytes, {own} ms of CPU, bare app {peer} ms")


with tempfile.TemporaryDirectory() as folder:
    os.environ["AOE_TUI_HOME"] = folder
    prepare(Home())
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
