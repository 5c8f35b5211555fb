"""The CPU time of advice on an invented sheet of 16 skills and 3 supports, beside the release."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.sources import CHECKOUT, unpack_release
from bench.timing import cpu_seconds, report

ROUNDS = 3
ORDERS = ("ESP", "AI", "DI")
MIXED_COSTS = ("up", "cost=2", "uses=2", "up", "cost=2", "")
RD_COSTS = ("cost=1", "cost=2", "cost=3")


def table_lines(costs, foes):
    """Return the lines of a table at which the skills take these costs in turn."""
    lines = [
        "add Rin orders=ESP,AI,DI rd=ESP:10,AI:5,DI:5 adapt=1 attack=4",
        f"add Ogre kind=enemy count={foes} hp=99 defence=2 evade=3d6+190",
    ]
    for n in range(16):
        traits = f"mod={1 + n * 7 % 11} power={n * 3 % 5} extra-rd={0 if n % 5 else 2}"
        lines.append(
            f"skill Rin S{n} order={ORDERS[n % 3]} for=attack {traits} {costs[n % len(costs)]}"
        )
    for n in range(3):
        lines.append(f"add Ally{n} orders=JC,DI,SD")
        lines.append(f"skill Ally{n} Cheer for=attack support mod={4 + 3 * n} uses=2")
    return lines


def advise(source, lines):
    """Return the CPU seconds of a first `advise` in one version, and its best chance."""
    command = [sys.executable, "-P", "-m", "aoe_tui", "run", "--json"]
    environment = os.environ | {"PYTHONPATH": str(source)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def run(line):
            print(line, file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert answer["ok"], answer
            return answer

        for line in (*lines, "odds check vs=1"):  # The last one loads numpy.
            run(line)
        start = cpu_seconds(process.pid)
        best = run("advise attack Rin foes")["options"][0]
        return cpu_seconds(process.pid) - start, best["chance"]


def compare_advice(released_source):
    """Print each case's median in this checkout and in the release."""
    for what, lines, rounds in (
        ("skills that cost RD", table_lines(RD_COSTS, 1), ROUNDS),
        ("skills of mixed costs", table_lines(MIXED_COSTS, 1), ROUNDS),
        ("skills of mixed costs, on 22 foes", table_lines(MIXED_COSTS, 22), 1),
    ):
        pairs = [(advise(CHECKOUT, lines), advise(released_source, lines)) for _ in range(rounds)]
        own, released = zip(*pairs, strict=True)
        report(
            f"CPU for advice on {what} (best {own[0][1]:.0%}, released {released[0][1]:.0%})",
            median(seconds for seconds, _ in own),
            "released",
            median(seconds for seconds, _ in released),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        unpack_release(name)
        compare_advice(Path(name))
