"""The demo with a large library, beside the demo alone."""

import os
import tempfile
from statistics import median

from aoe_tui.__main__ import tune
from aoe_tui.session.history import MemoryStore
from aoe_tui.session.table import Table
from bench.fixed_demo import ENDLESS_FIGHT, demo_lines, next_attack, saved_demo
from bench.timing import peak_megabytes, report, timed
from data.campaigns.home import Home
from tests.support.tables import PROGRAM, d100_table
from tests.support.terminal import Terminal

SIZES = ((300, 80), (450, 800))
"""Bestiary entries, and d100 tables."""
ROUNDS = 200
DEPTH = 300

ACTIONS = {
    "a note": "note The door creaks.",
    "an attack": "attack Rin Ghoul1 force",
    "an edit in the bestiary": "set Sniper attack+=1",
    "a reinforcement": "join Crawler",
}


def library_lines(entries, tables):
    for number in range(entries):
        stats = "hp=12 attack=5 defence=1 hit=2d6+40 evade=36"
        yield f"add Beast-{number}x kind=enemy {stats} template"
        yield f"skill Beast-{number}x Bite for=attack gives=poison:2 uses=2"
        yield f"item Beast-{number}x Hide category=armour value=1 equipped"
    yield from map(d100_table, range(tables))


def compare_actions(small, large):
    """Time each action and its undo on both campaigns in turn."""
    for what, line in ACTIONS.items():
        times = {table: ([], []) for table in (small, large)}
        for _ in range(ROUNDS):
            for table, (doing, undoing) in times.items():
                doing.append(timed(table.run, line))
                undoing.append(timed(table.run, "undo"))
        for label, demo, own in zip((what, "  its undo"), times[small], times[large], strict=True):
            report(f"  {label}", median(own), "the demo", median(demo))


def compare_amending(table):
    """Amend an action that changes every later state, beside playing them on a scratch table."""
    start_head, first = table.store.head, table.store.head.count + 1
    lines = ["damage Rin 1"]
    table.run(lines[0])
    while len(lines) < DEPTH:
        lines.append(next_attack(table))
        table.run(lines[-1])
    amending, playing = [], []
    for _ in range(9):
        amending.append(timed(table.run, f"amend {first} damage Rin 2"))
        table.run("undo")
        scratch = Table(MemoryStore(start_head))
        playing.append(sum(timed(scratch.run, line) for line in lines))
    report(f"  amending {DEPTH} deep", median(amending), "a scratch table", median(playing))


def app_megabytes(name):
    """Visit each screen, search the log, and make an attack with its odds in view."""
    with Terminal(PROGRAM, "play", name) as gm:
        gm.until("z undoes")
        for keys, wanted in (
            ("1", "Bestiary"),
            ("4/nowhere\r", "None."),
            ("2a", "%"),
            ("\r", "z undoes"),
        ):
            gm.send(keys)
            gm.until(wanted)
        return peak_megabytes(gm.process.pid)


def measure(home, entries, tables):
    print(f"{entries} bestiary entries and {tables} d100 tables")
    lines = [*library_lines(entries, tables), *ENDLESS_FIGHT]
    large = saved_demo(home, f"large-{tables}", more=lines)
    small = saved_demo(home, f"small-{tables}", more=ENDLESS_FIGHT)
    text = len("\n".join([*demo_lines(), *lines]).encode())
    size = sum(path.stat().st_size for path in home.folder(large).iterdir() if path.is_file())
    print(
        f"  the folder: {size / 1e6:.2f} MB, the text {text / 1e6:.2f} MB, {size / text:.2f} times"
    )
    print(f"  the app: {app_megabytes(large):.0f} MB, on the demo {app_megabytes(small):.0f} MB")
    with home.open(small) as demo, home.open(large) as campaign:
        compare_actions(Table(demo, 1), Table(campaign, 1))
        compare_amending(Table(campaign, 1))


tune()
with tempfile.TemporaryDirectory() as folder:
    os.environ["AOE_TUI_HOME"] = folder
    for size in SIZES:
        measure(Home(), *size)
