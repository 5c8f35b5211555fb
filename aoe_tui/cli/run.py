"""The `run` command, which plays lines without the screens."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import BinaryIO, NoReturn

import click

from aoe_tui.cli.shared import (
    GAME_CHOICE,
    LANGUAGE,
    as_refusal,
    home,
    metavar,
    print_notices,
    translator,
)
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import MemoryStore, Store
from aoe_tui.session.script import Played, lines_of, play_atomically, play_lines
from aoe_tui.session.table import Reply, Table, new_head


class _ScriptFile(click.File):
    """A file to read. Click gives the reason why one cannot be opened only in English."""

    def fail(
        self, message: str, param: click.Parameter | None = None, ctx: click.Context | None = None
    ) -> NoReturn:
        super().fail(translator.text("cli.cannot-open", cause=message), param, ctx)


@click.command(help=translator.text("cli.run"))
@click.argument("file", metavar=f"[{metavar('file')}]", type=_ScriptFile("rb"), required=False)
@click.option(
    "-c", "lines", multiple=True, metavar=metavar("line"), help=translator.text("cli.line")
)
@click.option(
    "--campaign", "campaign_name", metavar=metavar("name"), help=translator.text("cli.campaign")
)
@click.option("--game", type=GAME_CHOICE, help=translator.text("cli.scratch-game"))
@click.option("--json", "as_json", is_flag=True, help=translator.text("cli.json"))
@click.option("--keep-going", is_flag=True, help=translator.text("cli.keep-going"))
@click.option("--seed", type=int, metavar=metavar("integer"), help=translator.text("cli.seed"))
@click.option("--atomic", is_flag=True, help=translator.text("cli.atomic"))
@click.option("--as", "member", metavar=metavar("member"), help=translator.text("cli.run-as"))
def run(
    file: BinaryIO | None,
    lines: tuple[str, ...],
    campaign_name: str | None,
    game: str | None,
    as_json: bool,
    keep_going: bool,
    seed: int | None,
    atomic: bool,
    member: str | None,
) -> None:
    """Play lines in a campaign, or at a table that is not saved. Exit with 1 if any is refused."""
    if campaign_name is not None and game:
        raise click.UsageError(translator.text("cli.campaign-or-game"))
    if member is not None and (campaign_name is None or seed is not None or atomic):
        raise click.UsageError(translator.text("cli.as-with"))
    print_answer = _print_json if as_json else _print_text
    if member is not None and campaign_name is not None:
        from aoe_tui.cli.seat_lines import play_at_seat

        script = _script(file, lines)
        sys.exit(play_at_seat(campaign_name, member, script, print_answer, keep_going=keep_going))
    any_refused = False
    with ExitStack() as stack:
        store: Store = MemoryStore(new_head(GAMES[game or DEFAULT_GAME]))
        campaign = None
        if campaign_name is not None:
            campaign = stack.enter_context(home().open_shared(campaign_name))
            print_notices(campaign)
            store = campaign
        table = Table(store, seed, LANGUAGE)
        game_translator = Translator(table.game, LANGUAGE)
        script = _script(file, lines)
        if atomic:
            outcomes: Iterable[Played] = play_atomically(table, script, keep_going=keep_going)
        else:
            outcomes = play_lines(table.run, script, keep_going=keep_going)
        for played in outcomes:
            print_answer(game_translator, played)
            if played.refused:
                any_refused = True
            if campaign:
                print_notices(campaign)
    if atomic and any_refused:
        click.echo(translator.text("cli.nothing-saved"), err=True)
    sys.exit(1 if any_refused else 0)


def _script(file: BinaryIO | None, lines: Sequence[str]) -> Iterator[bytes]:
    """Yield the file's lines and then those given with `-c`. With neither, read standard input."""
    if file:
        yield from lines_of(file)
    elif not lines:
        yield from lines_of(sys.stdin.buffer)
    for line in lines:
        yield os.fsencode(line)


def _print_text(game_translator: Translator, played: Played) -> None:
    """Print a line's reply to standard output, or its refusal to standard error."""
    number, outcome = played
    if isinstance(outcome, Exception):
        reason = as_refusal(outcome).message
        click.echo(game_translator.text("cli.refused", line=number, reason=reason), err=True)
    else:
        click.echo(_reply_text(game_translator, outcome))


def _print_json(game_translator: Translator, played: Played) -> None:
    """Print a line's reply or refusal as one line of JSON."""
    number, outcome = played
    if isinstance(outcome, Exception):
        error = game_translator(as_refusal(outcome).message)
        answer = {"line": number, "ok": False, "error": error}
    else:
        text = _reply_text(game_translator, outcome)
        answer = {"line": number, "ok": True, **outcome.result, "said": text}
    click.echo(json.dumps(answer, ensure_ascii=False))


def _reply_text(game_translator: Translator, reply: Reply) -> str:
    """Return a saved action as one paragraph, and any other reply as a line for each event."""
    if reply.saved:
        return game_translator.sentences(reply.events)
    return "\n".join(game_translator(event) for event in reply.events)
