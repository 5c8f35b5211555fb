"""The command line. Each command imports what it needs as it runs, so that the others start quickly."""

from __future__ import annotations

import io
import json
import os
import sys
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from aoe_tui.core.phrase import Refusal
from aoe_tui.export import ALL, FORMATS, exported
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.history import Scratch, Store
from aoe_tui.script import Played, play_atomically, play_lines
from aoe_tui.table import Table, fresh
from aoe_tui.wording import Wording

if TYPE_CHECKING:
    from data.home import Home

words = Wording()
GAME = click.Choice(list(GAMES), case_sensitive=False)


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """A refusal is a message and an exit status, never a traceback."""
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(words(refusal.phrase), err=True)
            ctx.exit(2 if refusal.phrase.key == "name.unknown" else 1)


def _home() -> Home:
    from data.home import Home

    return Home()


def _play(name: str | None) -> None:
    from screens.app import GameMasterApp

    with ExitStack() as held:
        campaign = held.enter_context(_home().open(name)) if name else None
        _require_terminal()
        app = GameMasterApp(_home(), campaign)
        app.run()
    sys.exit(app.return_code)


def _require_terminal() -> None:
    if not sys.stdin.isatty():
        raise Refusal("cli.no-terminal")


@click.group(cls=_Program, invoke_without_command=True, help=words.say("cli.main"))
@click.version_option(package_name="aoe-tui")
@click.pass_context
def main(ctx: click.Context) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if ctx.invoked_subcommand is None:
        _play(None)


@main.command(help=words.say("cli.demo"))
@click.option("--game", type=GAME, default=DEFAULT_GAME, help=words.say("cli.game"))
def demo(game: str) -> None:
    from data.demos import create_demo

    _require_terminal()
    _play(create_demo(_home(), GAMES[game]))


@main.command(help=words.say("cli.new"))
@click.argument("name")
@click.option("--game", type=GAME, default=DEFAULT_GAME, help=words.say("cli.game"))
def new(name: str, game: str) -> None:
    click.echo(words.say("cli.created", name=_home().create(name, GAMES[game])))


@main.command(help=words.say("cli.play"))
@click.argument("name")
def play(name: str) -> None:
    _play(name)


@main.command("list", help=words.say("cli.list"))
def list_campaigns() -> None:
    home = _home()
    for name in home.names():
        click.echo(f"{name}\t{words(home.describe(name))}")
    if not home.names():
        click.echo(words.say("cli.none-yet"), err=True)


@main.command(help=words.say("cli.run"))
@click.argument("file", type=click.File("rb"), required=False)
@click.option("-c", "lines", multiple=True, metavar="LINE", help=words.say("cli.line"))
@click.option("--campaign", metavar="NAME", help=words.say("cli.campaign"))
@click.option("--game", type=GAME, help=words.say("cli.scratch-game"))
@click.option("--json", "as_json", is_flag=True, help=words.say("cli.json"))
@click.option("--keep-going", is_flag=True, help=words.say("cli.keep-going"))
@click.option("--seed", type=int, help=words.say("cli.seed"))
@click.option("--atomic", is_flag=True, help=words.say("cli.atomic"))
def run(
    file: BinaryIO | None,
    lines: tuple[str, ...],
    campaign: str | None,
    game: str | None,
    as_json: bool,
    keep_going: bool,
    seed: int | None,
    atomic: bool,
) -> None:
    if campaign is not None and game:
        raise click.UsageError(words.say("cli.campaign-or-game"))
    source = chain(file or ([] if lines else sys.stdin.buffer), map(os.fsencode, lines))
    refused = False
    with ExitStack() as held:
        store: Store = Scratch(fresh(GAMES[game or DEFAULT_GAME]))
        if campaign is not None:
            store = held.enter_context(_home().open(campaign))
        table = Table(store, seed)
        wording = Wording(table.game)
        for played in (play_atomically if atomic else play_lines)(table, source, keep_going=keep_going):
            (_tell_json if as_json else _tell)(wording, played)
            refused |= played.refused
    if atomic and refused:
        click.echo(words.say("cli.nothing-saved"), err=True)
    sys.exit(int(refused))


def _tell(wording: Wording, played: Played) -> None:
    number, outcome = played
    if isinstance(outcome, Refusal):
        click.echo(wording.say("cli.refused", line=number, reason=outcome.phrase), err=True)
    else:
        click.echo(
            wording.sentences(outcome.events) if outcome.saved else "\n".join(map(wording, outcome.events))
        )


def _tell_json(wording: Wording, played: Played) -> None:
    number, outcome = played
    if isinstance(outcome, Refusal):
        answer = {"line": number, "ok": False, "error": wording(outcome.phrase)}
    else:
        answer = {"line": number, "ok": True, **outcome.result, "said": wording.sentences(outcome.events)}
    click.echo(json.dumps(answer, ensure_ascii=False))


def _session(ctx: click.Context, param: click.Parameter, value: str | None) -> int | str | None:
    if value is None or value == ALL:
        return value
    if not value.isdecimal():
        raise click.BadParameter(words.say("value.number", typed=value))
    return int(value)


@main.command(help=words.say("cli.log"))
@click.argument("name")
@click.option("--session", metavar="N|all", callback=_session, help=words.say("cli.session"))
@click.option(
    "--format", "form", type=click.Choice(list(FORMATS)), default="text", help=words.say("cli.format")
)
@click.option("-o", "output", type=click.Path(dir_okay=False, path_type=Path), help=words.say("cli.output"))
@click.option("--players", is_flag=True, help=words.say("cli.players"))
def log(name: str, session: int | str | None, form: str, output: Path | None, players: bool) -> None:
    home = _home()
    campaign = home.read(name)
    text = exported(Table(campaign), campaign.name, form, session, players=players)
    if output:
        home.write_out(output, text.encode())
    else:
        click.echo(text, nl=False)
