"""Skilled tactics beside plain ones, a crowd beside a handful, and a balance beside a forecast."""

from random import Random
from statistics import median
from time import process_time

from aoe_tui.odds.simulation import QuickResolver, Setup, Simulation
from bench.fixed_demo import demo_lines, scratch_demo
from bench.timing import report, timed
from tests.support.tables import table_with

PLAIN = Setup(party="plain", foes="plain")
SKILLED = Setup()
BATCHES = 10
ENCOUNTERS = {
    "aoe": ["set 鬼蜘蛛 template", "set Ghoul1 template", "encounter Lair 鬼蜘蛛:1,Ghoul1:2"],
    "psychic": ["set 氷鬼 template", "set Imp1 template", "encounter Lair 氷鬼:1,Imp1:2"],
}


class Counting(Simulation):
    turns = 0

    def _take_turn(self, who):
        self.turns += 1
        super()._take_turn(who)


def seconds_a_turn(table, setup, seeds):
    """Return the CPU time of these fights, over the turns that were taken in them."""
    turns = 0
    start = process_time()
    for seed in seeds:
        fight = Counting(table.game, table.store.head.state, QuickResolver(Random(seed)), setup)
        fight.play_out()
        turns += fight.turns
    return (process_time() - start) / turns


def compare_turns(what, own, peer_name, peer, size):
    """Time batches of fights in turn. Each of `own` and `peer` is a table and a setup."""
    batches = [range(start, start + size) for start in range(0, BATCHES * size, size)]
    rounds = [[seconds_a_turn(*one, seeds) for one in (own, peer)] for seeds in batches]
    seconds, peer_seconds = map(median, zip(*rounds, strict=True))
    report(what, seconds, peer_name, peer_seconds)


def crowd(fighters):
    """Return a fight between two equal sides. The skills are invented."""
    block = f"hp=20 attack=6 defence=1 hit=2d6+40 evade=2d6+38 initiative=2d6 count={fighters // 2}"
    table = table_with(f"add Ally kind=ally {block}", f"add Foe kind=enemy {block}")
    for who in table.state.roster:
        table.run(f"skill {who.name} Smash for=attack power=3 uses=1")
        table.run(f"skill {who.name} Mend for=action heal=8 uses=1")
    table.run("fight")
    table.run("initiative")
    return table


for game in ("aoe", "psychic"):
    table = scratch_demo(game)
    compare_turns(f"a skilled turn, {game}", (table, SKILLED), "plain", (table, PLAIN), 50)

many, few = crowd(100), crowd(8)
for name, setup in (("plain", PLAIN), ("skilled", SKILLED)):
    compare_turns(f"a {name} attack among 100", (many, setup), "among 8", (few, setup), 3)

for game, lines in ENCOUNTERS.items():
    table = table_with(*demo_lines(game)[:-1], *lines, game=game)
    forecast = timed(table.run, "forecast encounter=Lair")
    report(f"a balance, {game}", timed(table.run, "balance Lair win=75"), "a forecast", forecast)
