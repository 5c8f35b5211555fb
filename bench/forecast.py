"""Each demo's fight: forecast, beside the same fights played line by line through `aoe-tui run`."""

import json
import os
import subprocess
import tempfile
from itertools import islice
from pathlib import Path
from random import Random
from time import perf_counter
from unittest.mock import patch

from aoe_tui.odds import worker_pool
from aoe_tui.odds.forecast_verbs import DEFAULT_RUNS
from bench.fixed_demo import demo_lines, saved_demo, scratch_demo
from bench.timing import peak_megabytes
from data.campaigns.home import Home
from tests.support.tables import PROGRAM, simulated_lines

FIGHTS = 100


def seconds_to_forecast(table):
    """Return the seconds to the first estimate, and for each fight of the whole forecast."""
    start = perf_counter()
    tallies = table.forecast(table.read("forecast tactics=plain"))
    next(tallies)
    first = perf_counter() - start
    list(tallies)
    return first, (perf_counter() - start) / DEFAULT_RUNS


def seconds_to_run(setup, fights, *arguments):
    """Return the seconds for a fight. Starting, setting up and undoing are off the clock."""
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
        times = []
        for lines in fights:
            times.append(play(lines))
            play([f"undo {len(lines)}"])
    return sum(times) / len(times)


def megabytes(table):
    """Return the peak of this process and of each worker, with as many as are ever started."""
    with patch("os.cpu_count", return_value=64):
        tallies = table.forecast(table.read("forecast"))
        next(islice(tallies, DEFAULT_RUNS // 2, None))
    others = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return [peak_megabytes(process) for process in ("self", *others)]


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
    print(f"forecast, {game}: first estimate in {first * 1000:.0f} ms")
    print(f"  MB in each process: {megabytes(table)}")
    for cores, seconds in ((min(os.cpu_count(), worker_pool.MAX_PROCESSES), ours), (1, alone)):
        print(
            f"  on {cores} of the cores {seconds * 1000:.2f} ms a fight;"
            f" run on a scratch table {scratch * 1000:.1f} ms, {scratch / seconds:.1f} times;"
            f" on a campaign {saved * 1000:.0f} ms, {saved / seconds:.0f} times"
        )
