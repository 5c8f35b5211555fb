"""Making, listing and opening campaigns."""

import sys
from contextlib import ExitStack

import click

from aoe_tui.cli.shared import GAME, home, words
from aoe_tui.core.phrase import Refusal
from aoe_tui.games.registry import DEFAULT_GAME, GAMES


def sit_down(name: str | None) -> None:
    from screens.app import GameMasterApp

    with ExitStack() as held:
        campaign = held.enter_context(home().open(name)) if name else None
        _require_terminal()
        app = GameMasterApp(home(), campaign)
        app.run()
    sys.exit(app.return_code)


def _require_terminal() -> None:
    if not sys.stdin.isatty():
        raise Refusal("cli.no-terminal")


@click.command(help=words.say("cli.demo"))
@click.option("--game", type=GAME, default=DEFAULT_GAME, help=words.say("cli.game"))
def demo(game: str) -> None:
    from data.demos import create_demo

    _require_terminal()
    sit_down(create_demo(home(), GAMES[game]))


@click.command(help=words.say("cli.new"))
@click.argument("name")
@click.option("--game", type=GAME, default=DEFAULT_GAME, help=words.say("cli.game"))
def new(name: str, game: str) -> None:
    click.echo(words.say("cli.created", name=home().create(name, GAMES[game])))


@click.command(help=words.say("cli.play"))
@click.argument("name")
def play(name: str) -> None:
    sit_down(name)


@click.command("list", help=words.say("cli.list"))
def list_campaigns() -> None:
    for name in home().names():
        click.echo(f"{name}\t{words(home().describe(name))}")
    if not home().names():
        click.echo(words.say("cli.none-yet"), err=True)
