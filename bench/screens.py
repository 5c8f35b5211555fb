"""The app on a real pty with 1,000 actions logged, beside a bare Textual app."""

import os
import re
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from aoe_tui.session.table import Table
from bench.fixed_demo import ENDLESS_FIGHT, next_attack, saved_demo
from data.campaigns.home import Home
from tests.support.tables import PROGRAM
from tests.support.terminal import Terminal

STARTS, KEYS = 21, 30


def seconds_until(terminal, wanted, start):
    terminal.output = b""
    while not re.search(wanted.encode(), terminal.output):
        terminal.receive(5)
    return perf_counter() - start


def first_frame(command, wanted):
    start = perf_counter()
    with Terminal(*command) as terminal:
        return seconds_until(terminal, wanted, start)


def press(terminal, key, wanted):
    terminal.settle(0.25)
    start = perf_counter()
    terminal.send(key)
    seconds = seconds_until(terminal, wanted, start)
    while terminal.receive(0.1):
        pass
    return seconds, len(terminal.output)


def cpu_ticks(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))


with tempfile.TemporaryDirectory() as folder:
    os.environ["AOE_TUI_HOME"] = folder
    home = Home()
    with home.open(saved_demo(home, "demo", more=ENDLESS_FIGHT)) as campaign:
        table = Table(campaign, 1)
        while campaign.head.count < 1000:
            table.run(next_attack(table))
    ours, bare = (PROGRAM, "play", "demo"), (sys.executable, "-m", "bench.bare")
    starts = [(first_frame(ours, "z undoes"), first_frame(bare, "Name6")) for _ in range(STARTS)]
    own, peer = map(median, zip(*starts, strict=True))
    print(
        f"first frame: {own * 1000:.0f} ms, bare app {peer * 1000:.0f} ms, {own / peer:.2f} times"
    )

    with (
        Terminal(*ours) as gm,
        Terminal(*bare) as other,
        Terminal(PROGRAM, "watch", "demo") as players,
    ):
        gm.until("z undoes"), other.until("Name6"), players.until("Round")
        attacks, lines, typing = [], [], []
        for count in range(1, KEYS + 1):
            press(gm, "a", "Accept")
            attacks.append(press(gm, "\r", f"undoes {1000 + count}"))
            lines.append(press(other, "\r", f"line-{count}-added")[0])
        own, peer = median(seconds for seconds, _ in attacks), median(lines)
        print(
            f"an attack's Enter: {own * 1000:.1f} ms, bare app {peer * 1000:.1f} ms, {own / peer:.2f} times"
        )
        print(f"  {median(size for _, size in attacks) / 1000:.1f} kB")
        for opening in ("c", "d"):
            press(gm, opening, "Accept")
            delays = []
            for count in range(10, 10 + KEYS):
                gm.send(f"\x15{count // 10}")
                sleep(0.05 + count / 400)  # The next key comes before, during and after that work.
                start = perf_counter()
                gm.send(str(count % 10))
                delays.append(
                    seconds_until(
                        gm, f"Rin (vs=)?{count}|1 (vs=)?{count}|[^\\d;\\[]{count}\x1b", start
                    )
                )
            typing.append(f"{median(delays) * 1000:.0f} ms, at worst {max(delays) * 1000:.0f}")
            press(gm, "\x1b", "z undoes")
        print(f"a key in a form with odds: {typing[0]}; without odds: {typing[1]}")
        acts_last = []
        for count in range(10):
            players.settle(0.1 + count / 100)
            start = perf_counter()
            gm.send(f":note seen-{count}\r")
            seconds_until(gm, f"undoes {1001 + KEYS + count}", start)
            acts_last.append(seconds_until(players, f"seen-{count}", perf_counter()))
        print(
            f"the players' view follows in {median(acts_last) * 1000:.0f} ms, at worst {max(acts_last) * 1000:.0f} ms"
        )
        gm.settle(1)
        before, sent = [cpu_ticks(each.process) for each in (gm, other)], gm.receive(10)
        own, peer = (
            (cpu_ticks(each.process) - was) * 10
            for each, was in zip((gm, other), before, strict=True)
        )
        memory = (
            int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{gm.process.pid}/status").read_text())[1])
            / 1024
        )
        print(f"idle for 10 s: {len(sent)} bytes, {own} ms of CPU, bare app {peer} ms")
        print(f"peak memory: {memory:.0f} MB")
