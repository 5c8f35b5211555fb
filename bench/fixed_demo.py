"""The demos that the benchmarks play. They are copies, so a new demo changes no figure."""

from pathlib import Path

from aoe_tui.core.grammar.parse import is_blank
from aoe_tui.games.registry import GAMES
from aoe_tui.session.table import Table
from tests.support.tables import table_with

INPUTS = Path(__file__).parent / "inputs"
LOGGED = 1000

ENDLESS_FIGHT = [
    "rule one-more=off",
    "set party max-hp=9999 hp=9999",
    "set foes max-hp=9999 hp=9999",
    "initiative",
]
"""Follows the first game's demo, so that any number of attacks can be made."""


def demo_lines(game="aoe"):
    lines = (INPUTS / f"{game}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not is_blank(line)]


def scratch_demo(game="aoe"):
    return table_with(*demo_lines(game), game=game)


def saved_demo(home, name, game="aoe", more=()):
    """Create a campaign of the demo and any further lines, saved one by one. Return its name."""
    with home.open(home.create(name, GAMES[game])) as campaign:
        table = Table(campaign, 1)
        for line in (*demo_lines(game), *more):
            table.run(line)
    return name


def next_attack(table):
    """Return the attack of whoever is to act in the endless fight."""
    actor = table.run("show fight").result["turn"]
    return f"attack {actor} {'Ghoul1' if table.who(actor).side == 'party' else 'Rin'} force"


def save_long_fight(home, more=()):
    """Create the campaign "demo", and attack until it has `LOGGED` entries. Return the party."""
    with home.open(saved_demo(home, "demo", more=[*more, *ENDLESS_FIGHT])) as campaign:
        table = Table(campaign, 1)
        while campaign.head.count < LOGGED:
            table.run(next_attack(table))
        return [who.name for who in table.state.present("party")]
