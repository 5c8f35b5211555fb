"""Making a ready-made campaign from a game's `demo.txt`."""

from importlib.resources import files

from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank, parse
from aoe_tui.session.table import table_grammar
from data.campaigns.home import Home


def demo_commands(game: Game) -> list[Command]:
    """Return the commands of a game's demo."""
    script = files(game.package).joinpath("demo.txt").read_text(encoding="utf-8")
    return [parse(table_grammar(game), line) for line in script.splitlines() if not is_blank(line)]


def create_demo(home: Home, game: Game) -> str:
    """Create a demo and return its name. An earlier one, which may be a real campaign, stays."""
    name = "demo"
    number = 1
    while home.find(name):
        number += 1
        name = f"demo-{number}"
    return home.create(name, game, demo_commands(game))
