"""Making a ready-made campaign from a game's demo, in the user's language."""

from importlib.resources import files

from aoe_tui.core.catalogues import Language
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.parse import is_blank, parse
from aoe_tui.session.table import table_grammar
from aoe_tui.session.user_files import expanded
from data.campaigns.home import Home


def demo_commands(game: Game, language: Language = "en") -> list[Command]:
    """Return the commands of a game's demo: those of `demo.ja.txt`, say, or else of `demo.txt`.

    A file that one of them names, such as a scenario, is read from the game's package.
    """
    package = files(game.package)
    file = package / f"demo.{language}.txt"
    if not file.is_file():
        file = package / "demo.txt"
    script = file.read_text(encoding="utf-8")
    grammar = table_grammar(game)

    def read_beside(name: str) -> str:
        return (package / name).read_text(encoding="utf-8")

    commands = [parse(grammar, line) for line in script.splitlines() if not is_blank(line)]
    return [expanded(grammar, command, read_beside) for command in commands]


def create_demo(home: Home, game: Game, language: Language = "en") -> str:
    """Create a demo and return its name. An earlier one, which may be a real campaign, stays."""
    name = "demo"
    number = 1
    while home.find(name):
        number += 1
        name = f"demo-{number}"
    return home.create(name, game, demo_commands(game, language))
