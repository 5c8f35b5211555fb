"""The demo's fight: forecast, beside the same fights played line by line through `aoe-tui run`."""

import os
import resource
import subprocess
import tempfile
from itertools import islice
from random import Random
from time import perf_counter

from aoe_tui.core.perform import perform, restored
from aoe_tui.core.play import Play
from aoe_tui.core.resolver import Resolver
from aoe_tui.games.registry import GAMES
from aoe_tui.odds.forecast import Forecast, forecast, moves
from data.demos import create_demo, demo_commands
from data.home import Home
from tests.tables import PROGRAM, demo_table

FIGHTS = 60


def script():
    """Each fight's lines with the faces that it had, so that `run` plays just these fights."""
    random, fights = Random(1), []
    for _ in range(FIGHTS):
        p = Play(table.game, restored(table.game, table.store.head.state), Resolver(None))
        fights.append([])
        for command in moves(p, None, random, Forecast()):
            p.resolver = Resolver(lambda sides: random.randint(1, sides))
            faces = tuple(perform(p, command)["dice"])
            fights[-1].append(table.spell(command.but(dice=faces) if faces else command))
    return [line for fight in fights for line in (*fight, f"undo {len(fight)}")]


def seconds_to_run(lines, *arguments):
    start = perf_counter()
    subprocess.run(
        [PROGRAM, "run", "--json", *arguments],
        input="\n".join(lines).encode(),
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return perf_counter() - start


table = demo_table()
start = perf_counter()
tallies = forecast(table.game, table.store.head.state, None, Random(1))
next(tallies)
first = perf_counter() - start
next(islice(tallies, 1998, None))
ours = (perf_counter() - start) / 2000
memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

lines, setup = script(), [table.spell(command) for command in demo_commands(table.game)]
with tempfile.TemporaryDirectory() as folder:
    os.environ["AOE_TUI_HOME"] = folder
    name = create_demo(Home(), GAMES["aoe"])
    saved = (seconds_to_run(lines, "--campaign", name) - seconds_to_run([], "--campaign", name)) / FIGHTS
scratch = (seconds_to_run(setup + lines) - seconds_to_run(setup)) / FIGHTS
print(f"forecast: {ours * 1000:.1f} ms a fight, first estimate in {first * 1000:.0f} ms, {memory:.0f} MB")
print(f"  run on a campaign: {saved * 1000:.0f} ms a fight, {saved / ours:.1f} times as long")
print(f"  run on a scratch table: {scratch * 1000:.0f} ms a fight, {scratch / ours:.1f} times as long")
