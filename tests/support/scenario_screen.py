"""Campaigns with a scenario, for the tests of the screens."""

from pathlib import Path

from aoe_tui.games.registry import GAMES
from aoe_tui.scenario.commands import save_command
from aoe_tui.session.table import Table

RED_TIDE = (Path(__file__).parents[1] / "cases" / "files" / "red-tide.md").read_text("utf-8")
PARTY = (
    "add Rin orders=ESP,AI,DI rd=ESP:6,AI:4,DI:4 hp=16 attack=4",
    "add 黒田 orders=MW,AI,DI rd=MW:2,AI:2,DI:2 hp=14 attack=3",
)


def campaign_with(home, markdown, *lines, game="aoe", party=PARTY):
    """Create a campaign with a party and any scenario, play some lines, and return its name."""
    name = home.create("tide", GAMES[game], [])
    with home.open(name) as campaign:
        table = Table(campaign, seed=1)
        for line in party:
            table.run(line)
        if markdown:
            table.do(save_command(markdown, "Untitled"))
        for line in lines:
            table.run(line)
    return name


def cursor(gm):
    """Return the row of the left pane that the cursor is on, with single spaces."""
    line = next(line for line in gm.sees.splitlines() if line.startswith("> "))
    return " ".join(line[2:].split())
