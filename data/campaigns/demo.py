"""Ready-made campaigns: a script for each game."""

from importlib.resources import files
from itertools import count

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank, parse
from aoe_tui.session.table import table_grammar
from data.campaigns.home import Home


def demo_commands(game: Game) -> list[Command]:
    script = files(game.package).joinpath("demo.txt").read_text(encoding="utf-8")
    return [parse(table_grammar(game), line) for line in script.splitlines() if not is_blank(line)]


def create_demo(home: Home, game: Game) -> str:
    """Under a name of its own, so that a demo which grew into a real campaign is never overwritten."""
    names = ("demo" if number == 1 else f"demo-{number}" for number in count(1))
    return home.create(
        next(name for name in names if not home.find(name)), game, demo_commands(game)
    )
