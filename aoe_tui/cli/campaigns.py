"""Making, listing, opening and moving campaigns."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from aoe_tui.cli.shared import GAME, LANGUAGE, home, translator
from aoe_tui.core.messages import Refusal
from aoe_tui.games.registry import DEFAULT_GAME, GAMES, BrokenGame


def run_app(name: str | None, *, take: bool = False) -> None:
    from data.campaigns.lock import InUse
    from screens.app import GameMasterApp

    with ExitStack() as held:
        try:
            campaign = held.enter_context(home().open(name, take=take)) if name else None
        except InUse as refusal:
            if not (
                name
                and sys.stdin.isatty()
                and click.confirm(translator.text("cli.take-it", name=name))
            ):
                raise refusal from None
            campaign = held.enter_context(home().open(name, take=True))
        _require_terminal()
        status = GameMasterApp(home(), campaign, LANGUAGE).run_on_terminal()
    sys.exit(status)


def _require_terminal() -> None:
    if not sys.stdin.isatty():
        raise Refusal("cli.no-terminal")


@click.command(help=translator.text("cli.demo"))
@click.option("--game", type=GAME, default=DEFAULT_GAME, help=translator.text("cli.game"))
def demo(game: str) -> None:
    from data.campaigns.demo import create_demo

    _require_terminal()
    run_app(create_demo(home(), GAMES[game]))


@click.command(help=translator.text("cli.new"))
@click.argument("name")
@click.option("--game", type=GAME, default=DEFAULT_GAME, help=translator.text("cli.game"))
def new(name: str, game: str) -> None:
    click.echo(translator.text("cli.created", name=home().create(name, GAMES[game])))


@click.command(help=translator.text("cli.play"))
@click.argument("name")
@click.option("--take", is_flag=True, help=translator.text("cli.take"))
def play(name: str, take: bool) -> None:
    run_app(name, take=take)


@click.command(help=translator.text("cli.watch"))
@click.argument("name")
def watch(name: str) -> None:
    """The players may be reading this, so a failure names no path and no other campaign."""
    from screens.player.watch import WatchApp

    _require_terminal()
    try:
        app = WatchApp(home().read(name), lambda: home().read(name), LANGUAGE)
    except Refusal:
        raise Refusal("watch.unavailable", name=name) from None
    sys.exit(app.run_on_terminal())


@click.command("list", help=translator.text("cli.list"))
def list_campaigns() -> None:
    names = home().names()
    for name in names:
        click.echo(f"{name}\t{translator(home().describe(name))}")
    if not names:
        click.echo(translator.text("cli.none-yet"), err=True)


@click.command(help=translator.text("cli.games"))
def games() -> None:
    for name in GAMES:
        try:
            about = GAMES[name].title
        except BrokenGame as broken:
            about = broken.message
        click.echo(f"{name}\t{translator(about)}")


@click.command(help=translator.text("cli.backup"))
@click.argument("name")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def backup(name: str, path: Path) -> None:
    home().back_up(name, path)
    click.echo(translator.text("cli.backed-up", path=str(path)))


@click.command(help=translator.text("cli.restore"))
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("name", required=False)
def restore(path: Path, name: str | None) -> None:
    click.echo(translator.text("cli.created", name=home().restore(path, name)))


@click.command(help=translator.text("cli.repair"))
@click.argument("name")
@click.option("--force", is_flag=True, help=translator.text("cli.repair-force"))
def repair(name: str, force: bool) -> None:
    from data.campaigns import repair
    from data.campaigns.home import offering_a_backup

    folder = home().folder(name)
    with offering_a_backup(folder):
        for step in repair.repair(folder, force=force):
            click.echo(translator(step))


COMMANDS = (demo, new, play, watch, list_campaigns, games, backup, restore, repair)
