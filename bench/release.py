"""This checkout beside the released version, both driven from outside and in turn."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from bench.advice import compare_advice
from bench.fixed_demo import ENDLESS_FIGHT, demo_lines
from bench.sources import CHECKOUT, unpack_release
from bench.timing import FORM_OPEN, press, report, report_presses, seconds_until
from tests.support.terminal import Terminal

STARTS = 31
KEYS = 40
LINES = 600
FORECASTS = 15
ATTACK = "attack Rin Ghoul1 force"


class Version:
    """One version's source, with a campaign of its own: the demo, and 1,000 attacks."""

    def __init__(self, source, home):
        self.command = [sys.executable, "-P", "-m", "aoe_tui"]
        self.environment = {"PYTHONPATH": str(source), "AOE_TUI_HOME": str(home)}
        for package in ("aoe_tui", "data", "screens", "widgets"):
            compileall.compile_dir(source / package, quiet=1)
        with self.process("new", "demo"):
            pass
        with self.runner("--campaign", "demo") as run:
            for line in (*demo_lines(), *ENDLESS_FIGHT, *[ATTACK] * 1000):
                run(line)

    def process(self, *arguments):
        pipe, environment = subprocess.PIPE, os.environ | self.environment
        return subprocess.Popen(
            [*self.command, *arguments], stdin=pipe, stdout=pipe, text=True, env=environment
        )

    @contextmanager
    def runner(self, *arguments):
        """Yield a function that plays a line through `aoe-tui run`, and returns its seconds."""
        with self.process("run", "--json", "--seed", "1", *arguments) as process:

            def run(line):
                start = perf_counter()
                print(line, file=process.stdin, flush=True)
                answer = process.stdout.readline()
                seconds = perf_counter() - start
                assert json.loads(answer)["ok"], answer
                return seconds

            yield run

    def app(self):
        return Terminal(*self.command, "play", "demo", **self.environment)


def first_frame(version):
    start = perf_counter()
    with version.app() as terminal:
        return seconds_until(terminal, "z undoes", start)


def attack(terminal):
    """Open the form, and return the seconds and the bytes of its Enter."""
    press(terminal, "a", FORM_OPEN)
    return press(terminal, "\r", "z undoes")


def compare(what, pair, measure, count):
    """Measure each of a pair in turn, and print their medians."""
    rounds = [[measure(one) for one in pair] for _ in range(count)]
    own, released = map(median, zip(*rounds, strict=True))
    report(what, own, "released", released)


def compare_plain_fights(versions, game):
    """Compare forecasts of 99 fights, which are too few for either version to use a second core."""
    with ExitStack() as stack:
        own, released = (stack.enter_context(one.runner("--game", game)) for one in versions)
        for line in demo_lines(game):
            own(line)
            released(line)
        forecasts = [
            lambda: own("forecast runs=99 tactics=plain") / 99,
            lambda: released("forecast runs=99") / 99,
        ]
        compare(f"a plain fight, {game}", forecasts, lambda forecast: forecast(), FORECASTS)


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    unpack_release(folder)
    versions = [Version(CHECKOUT, folder / "own-home"), Version(folder, folder / "released-home")]
    compare("first frame", versions, first_frame, STARTS)
    with ExitStack() as stack:
        terminals = [stack.enter_context(version.app()) for version in versions]
        for terminal in terminals:
            terminal.until("z undoes")
        rounds = [[attack(terminal) for terminal in terminals] for _ in range(KEYS)]
        own, released = zip(*rounds, strict=True)
        report_presses("an attack's Enter", own, "released", released)
    with ExitStack() as stack:
        runners = [
            stack.enter_context(version.runner("--campaign", "demo")) for version in versions
        ]
        compare("an action, saved", runners, lambda run: run(ATTACK), LINES)
    with ExitStack() as stack:
        runners = [stack.enter_context(version.runner()) for version in versions]
        for line in demo_lines():
            for runner in runners:
                runner(line)
        compare("an action on a scratch table", runners, lambda run: run("check Rin vs=60"), LINES)
        compare(
            "the odds of a check",
            runners,
            lambda run: run("odds check Rin converge=1 vs=60"),
            LINES,
        )
        compare("the odds of an attack", runners, lambda run: run(f"odds {ATTACK}"), LINES)
    for game in ("aoe", "psychic"):
        compare_plain_fights(versions, game)
    compare_advice(folder)
