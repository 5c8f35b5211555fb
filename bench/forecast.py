"""Each demo's fight: forecast, beside the same fights played line by line through `aoe-tui run`."""

import json
import os
import re
import subprocess
import tempfile
from itertools import islice
from pathlib import Path
from random import Random
from time import perf_counter
from unittest.mock import patch

from aoe_tui.odds import worker_pool
from aoe_tui.odds.queries import USUAL_RUNS
from bench.fixed_demo import demo_lines, saved_demo, scratch_demo
from data.campaigns.home import Home
from tests.support.tables import PROGRAM, simulated_lines

FIGHTS = 100


def seconds_to_forecast(table):
    """To the first estimate, and for each fight of the whole forecast."""
    start = perf_counter()
    tallies = table.forecast(table.read("forecast"))
    next(tallies)
    first = perf_counter() - start
    list(tallies)
    return first, (perf_counter() - start) / USUAL_RUNS


def seconds_to_run(setup, fights, *arguments):
    """For each fight. Starting, setting up and undoing each fight for the next are off the clock."""
    command, pipe = [PROGRAM, "run", "--json", *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as run:

        def play(lines):
            start = perf_counter()
            print(*lines, sep="\n", file=run.stdin, flush=True)
            answers = [run.stdout.readline() for _ in lines]
            seconds = perf_counter() - start
            assert all(json.loads(answer)["ok"] for answer in answers)
            return seconds

        play(setup)
        times = [(play(lines), play([f"undo {len(lines)}"]))[0] for lines in fights]
    return sum(times) / len(times)


def megabytes(table):
    """The peak of this process and of each of the forecast's others, with as many as it ever starts."""
    with patch("os.cpu_count", return_value=64):
        tallies = table.forecast(table.read("forecast"))
        next(islice(tallies, USUAL_RUNS // 2, None))
    others = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in ("self", *others)]
    return [int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024 for status in statuses]


for game in ("aoe", "psychic"):
    table = scratch_demo(game)
    first, ours = seconds_to_forecast(table)
    with patch.object(worker_pool, "MAX_PROCESSES", 1):
        _, alone = seconds_to_forecast(table)
    fights = [simulated_lines(table, Random(seed))[0] for seed in range(FIGHTS)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AOE_TUI_HOME"] = folder
        saved = seconds_to_run(
            ["show table"], fights, "--campaign", saved_demo(Home(), "demo", game)
        )
    scratch = seconds_to_run(demo_lines(game), fights, "--game", game)
    print(
        f"forecast, {game}: first estimate in {first * 1000:.0f} ms; MB in each process: {megabytes(table)}"
    )
    for cores, seconds in ((min(os.cpu_count(), worker_pool.MAX_PROCESSES), ours), (1, alone)):
        print(
            f"  on {cores} of the cores {seconds * 1000:.2f} ms a fight;"
            f" run on a scratch table {scratch * 1000:.1f} ms, {scratch / seconds:.1f} times as long;"
            f" on a campaign {saved * 1000:.0f} ms, {saved / seconds:.0f} times"
        )
