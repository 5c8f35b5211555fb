"""`run`: playing lines without the screens."""

import json
import os
import sys
from contextlib import ExitStack
from itertools import chain
from typing import BinaryIO

import click

from aoe_tui.cli.shared import GAME, LANGUAGE, home, print_notices, told, translator
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import MemoryStore, Store
from aoe_tui.session.script import Played, lines_of, play_atomically, play_lines
from aoe_tui.session.table import Reply, Table, new_head


@click.command(help=translator.text("cli.run"))
@click.argument("file", type=click.File("rb"), required=False)
@click.option("-c", "lines", multiple=True, metavar="LINE", help=translator.text("cli.line"))
@click.option("--campaign", metavar="NAME", help=translator.text("cli.campaign"))
@click.option("--game", type=GAME, help=translator.text("cli.scratch-game"))
@click.option("--json", "as_json", is_flag=True, help=translator.text("cli.json"))
@click.option("--keep-going", is_flag=True, help=translator.text("cli.keep-going"))
@click.option("--seed", type=int, help=translator.text("cli.seed"))
@click.option("--atomic", is_flag=True, help=translator.text("cli.atomic"))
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
        raise click.UsageError(translator.text("cli.campaign-or-game"))
    source = chain(
        [] if lines and not file else lines_of(file or sys.stdin.buffer), map(os.fsencode, lines)
    )
    refused = False
    with ExitStack() as held:
        store: Store = MemoryStore(new_head(GAMES[game or DEFAULT_GAME]))
        saved = None
        if campaign is not None:
            store = saved = held.enter_context(home().open(campaign))
            print_notices(saved)
        table = Table(store, seed, LANGUAGE)
        game_translator = Translator(table.game, LANGUAGE)
        for played in (play_atomically if atomic else play_lines)(
            table, source, keep_going=keep_going
        ):
            (_tell_json if as_json else _tell)(game_translator, played)
            refused |= played.refused
            if saved:
                print_notices(saved)
    if atomic and refused:
        click.echo(translator.text("cli.nothing-saved"), err=True)
    sys.exit(int(refused))


def _tell(game_translator: Translator, played: Played) -> None:
    number, outcome = played
    if isinstance(outcome, Exception):
        click.echo(
            game_translator.text("cli.refused", line=number, reason=told(outcome).message), err=True
        )
    else:
        click.echo(_said(game_translator, outcome))


def _tell_json(game_translator: Translator, played: Played) -> None:
    number, outcome = played
    if isinstance(outcome, Exception):
        answer = {"line": number, "ok": False, "error": game_translator(told(outcome).message)}
    else:
        answer = {
            "line": number,
            "ok": True,
            **outcome.result,
            "said": _said(game_translator, outcome),
        }
    click.echo(json.dumps(answer, ensure_ascii=False))


def _said(game_translator: Translator, outcome: Reply) -> str:
    return (
        game_translator.sentences(outcome.events)
        if outcome.saved
        else "\n".join(map(game_translator, outcome.events))
    )
