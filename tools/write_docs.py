"""Write the pages of the docs that are made from declarations. Run it with `make docs`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from aoe_tui import cli
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.forms.reference import markdown, usage
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.players.seat.words import is_only_for, seat_grammar
from aoe_tui.session.table import table_grammar
from screens import keys
from tools.limits_page import limits_page

DOCS = Path(__file__).parent.parent / "docs" / "reference"
GENERATED = (
    "<!-- Made by `make docs`. Change the declarations or the catalogues, not this page. -->\n"
)


def pages() -> dict[Path, str]:
    """Return the text of each generated page."""
    made = {
        DOCS / "command-line.md": _command_line(),
        DOCS / "keys.md": _keys(),
        DOCS / "limits.md": limits_page(),
    }
    for name, game in GAMES.items():
        made[DOCS / "commands" / f"{name}.md"] = _commands(game)
    return {path: GENERATED + "\n".join(lines) + "\n" for path, lines in made.items()}


def _commands(game: Game) -> Iterator[str]:
    """Yield the lines of a game's page: the GM's commands, and then what a seat has of them."""
    translator = Translator(game)
    yield f"# Commands of {translator(game.title)}\n"
    yield "[The command language](../language.md) explains the syntax."
    yield "A player has only [some of these](#from-a-players-seat).\n"
    yield "## The GM's commands\n\nAny action also takes these:\n"
    yield from markdown(translator, table_grammar(game))

    yield "\n## From a player's seat\n"
    yield "A [seat](../seats.md) has only these commands and words, and acts only as its own PC.\n"
    yield "| Command | With `rolls=table`, also | In `odds` and `advise`, also |\n|---|---|---|"
    for verb in seat_grammar(game).values():
        always = tuple(word for word in verb.arguments if word.seat and not word.seat.only)
        line = usage(translator, replace(verb, arguments=always)).replace("|", r"\|")
        own_dice = _words_only_for(verb, "own-dice")
        guesses = _words_only_for(verb, "odds")
        yield f"| `{line}` | {own_dice} | {guesses} |"


def _words_only_for(verb: Verb, use: str) -> str:
    return " ".join(f"`{word.key}`" for word in verb.arguments if is_only_for(word, use))


def _command_line() -> Iterator[str]:
    """Yield the lines of the page of the command line, from what `--help` says."""
    program = click.Context(cli.main, info_name="aoe-tui")
    yield "# The command line\n"
    yield "`aoe-tui` alone opens the campaign picker. `aoe-tui --version` gives its version."
    for name in cli.main.list_commands(program):
        command = cli.main.get_command(program, name)
        assert command
        context = click.Context(command, program, name, help_option_names=[])
        call = " ".join([context.command_path, *command.collect_usage_pieces(context)])
        yield f"\n## {name}\n\n`{call}`\n\n{command.help}"
        declared = [param for param in command.params if isinstance(param, click.Option)]
        records = [option.get_help_record(context) for option in declared]
        options = [record for record in records if record]  # A hidden option has none.
        if options:
            yield ""
        for option, meaning in options:
            yield f"- `{option}`: {meaning}"


def _keys() -> Iterator[str]:
    """Yield the lines of the page of keys."""
    first = next(iter(GAMES.values()))
    translator = Translator(first)
    groups: dict[str, Sequence[keys.Key]] = {
        "Anywhere": keys.ANYWHERE,
        "In a form": (*keys.FORM, keys.MORE, keys.NEW_LINE, keys.APP_ROLLS, keys.ADVICE),
        "At an offer": keys.OFFER,
    }
    for screen in keys.SCREENS:
        groups[translator(screen.label)] = [
            key for key in keys.keys_for_screen(first, screen.name) if key not in keys.ANYWHERE
        ]
    groups["Campaign picker"] = keys.PICKER
    yield "# Keys\n\nThe arrows, `j`, `k`, Page Up, Page Down, Home and End move on every screen."
    yield f"These are the keys of {translator(first.title)}. `?` lists each game's own."
    for title, group in groups.items():
        yield f"\n## {title}\n\n| Key | Name | Does |\n|---|---|---|"
        for key in group:
            caps = " ".join(f"`{cap}`" for cap in key.caps)
            yield f"| {caps} | {translator(key.label)} | {translator(key.about)} |"


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
