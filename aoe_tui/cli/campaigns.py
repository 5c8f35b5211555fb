"""The commands that make, list, open, back up and repair campaigns."""

import gc
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from aoe_tui.cli.shared import (
    GAME_CHOICE,
    LANGUAGE,
    home,
    member_option,
    metavar,
    name_argument,
    translator,
)
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import DEFAULT_GAME, GAMES, BrokenGame
from screens.loading import import_textual

_game_option = click.option(
    "--game", type=GAME_CHOICE, default=DEFAULT_GAME, help=translator.text("cli.game")
)


def run_app(name: str | None, *, take: bool = False) -> None:
    """Run the GM's app on a campaign, or on the list of them, and exit with its status.

    If the campaign is open elsewhere, a GM at a terminal is asked whether to take it over.
    """
    with ExitStack() as stack:
        gc.disable()  # A start makes little garbage. The app enables this once it is ready.
        stack.callback(gc.enable)
        import_textual()
        from data.campaigns.lock import InUse
        from screens.app import GameMasterApp

        campaign = None
        if name:
            try:
                campaign = stack.enter_context(home().open(name, take=take))
            except InUse as refusal:
                if not _agrees_to_take_over(name):
                    raise refusal from None
                campaign = stack.enter_context(home().open(name, take=True))
        _require_terminal()
        status = GameMasterApp(home(), campaign, LANGUAGE).run_on_terminal()
    sys.exit(status)


def _agrees_to_take_over(name: str) -> bool:
    return sys.stdin.isatty() and click.confirm(translator.text("cli.take-it", name=name))


def _require_terminal() -> None:
    """Refuse unless both the keys and the drawing, which goes to standard error, have one."""
    if not (sys.stdin.isatty() and sys.stderr and sys.stderr.isatty()):
        raise Refusal("cli.no-terminal")


def _print_created(name: str) -> None:
    """Say that a campaign exists now, with the command that opens it, quoted for a shell."""
    arguments = ["--", name] if name.startswith("-") else [name]
    click.echo(translator.text("cli.created", name=name, arguments=shlex.join(arguments)))


@click.command(help=translator.text("cli.demo"))
@_game_option
def demo(game: str) -> None:
    """Make a game's demo campaign, and open it."""
    from data.campaigns.demo import create_demo

    _require_terminal()
    run_app(create_demo(home(), GAMES[game], LANGUAGE))


@click.command(help=translator.text("cli.new"))
@name_argument
@_game_option
def new(name: str, game: str) -> None:
    """Make an empty campaign."""
    created = home().create(name, GAMES[game])
    _print_created(created)


@click.command(help=translator.text("cli.play"))
@name_argument
@click.option("--take", is_flag=True, help=translator.text("cli.take"))
def play(name: str, take: bool) -> None:
    """Open a campaign in the GM's app."""
    run_app(name, take=take)


@click.command(help=translator.text("cli.watch"))
@name_argument
@member_option
def watch(name: str, member: str | None) -> None:
    """Show the players' screen of a campaign.

    The players may be reading this, so a failure names no path and no other campaign.
    """
    from aoe_tui.players.members import NotInParty
    from data.campaigns.following import Follower
    from screens.player.watch import WatchApp

    _require_terminal()
    try:
        app = WatchApp(Follower(lambda: home().read(name), member), LANGUAGE)
    except NotInParty:
        raise
    except Refusal:
        raise Refusal("watch.unavailable", name=name) from None
    sys.exit(app.run_on_terminal())


@click.command("list", help=translator.text("cli.list"))
def list_campaigns() -> None:
    """Print a line about each campaign."""
    names = home().names()
    for name in names:
        click.echo(f"{name}\t{translator(home().describe(name))}")
    if not names:
        click.echo(translator.text("cli.none-yet"), err=True)


@click.command(help=translator.text("cli.games"))
def games() -> None:
    """Print each installed game with its title, or with why it cannot be loaded."""
    for name in GAMES:
        try:
            about = GAMES[name].title
        except BrokenGame as broken:
            about = broken.message
        click.echo(f"{name}\t{translator(about)}")


@click.command(help=translator.text("cli.backup"))
@name_argument
@click.argument("path", metavar=metavar("path"), type=click.Path(dir_okay=False, path_type=Path))
def backup(name: str, path: Path) -> None:
    """Write a backup of a campaign to a file."""
    home().back_up(name, path)
    click.echo(translator.text("cli.backed-up", path=str(path)))


@click.command(help=translator.text("cli.restore"))
@click.argument(
    "path", metavar=metavar("path"), type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.argument("name", metavar=f"[{metavar('name')}]", required=False)
def restore(path: Path, name: str | None) -> None:
    """Make a campaign from a backup."""
    created = home().restore(path, name)
    _print_created(created)


@click.command(help=translator.text("cli.repair"))
@name_argument
@click.option("--force", is_flag=True, help=translator.text("cli.repair-force"))
def repair(name: str, force: bool) -> None:
    """Repair a damaged campaign, and print each thing that was done."""
    from data.campaigns import backups, repair

    folder = home().folder(name)
    with backups.offered_on_damage(folder):
        for step in repair.repair(folder, force=force):
            click.echo(translator(step))
