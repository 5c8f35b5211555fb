"""`run`: playing lines without the screens."""

import json
import os
import sys
from contextlib import ExitStack
from itertools import chain
from typing import BinaryIO

import click

from aoe_tui.cli.shared import GAME, home, print_notices, told, words
from aoe_tui.games.registry import DEFAULT_GAME, GAMES
from aoe_tui.i18n.translator import Wording
from aoe_tui.session.history import Scratch, Store
from aoe_tui.session.script import Played, lines_of, play_atomically, play_lines
from aoe_tui.session.table import Outcome, Table, fresh


@click.command(help=words.say("cli.run"))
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
    source = chain([] if lines and not file else lines_of(file or sys.stdin.buffer), map(os.fsencode, lines))
    refused = False
    with ExitStack() as held:
        store: Store = Scratch(fresh(GAMES[game or DEFAULT_GAME]))
        saved = None
        if campaign is not None:
            store = saved = held.enter_context(home().open(campaign))
            print_notices(saved)
        table = Table(store, seed)
        wording = Wording(table.game)
        for played in (play_atomically if atomic else play_lines)(table, source, keep_going=keep_going):
            (_tell_json if as_json else _tell)(wording, played)
            refused |= played.refused
            if saved:
                print_notices(saved)
    if atomic and refused:
        click.echo(words.say("cli.nothing-saved"), err=True)
    sys.exit(int(refused))


def _tell(wording: Wording, played: Played) -> None:
    number, outcome = played
    if isinstance(outcome, Exception):
        click.echo(wording.say("cli.refused", line=number, reason=told(outcome).phrase), err=True)
    else:
        click.echo(_said(wording, outcome))


def _tell_json(wording: Wording, played: Played) -> None:
    number, outcome = played
    if isinstance(outcome, Exception):
        answer = {"line": number, "ok": False, "error": wording(told(outcome).phrase)}
    else:
        answer = {"line": number, "ok": True, **outcome.result, "said": _said(wording, outcome)}
    click.echo(json.dumps(answer, ensure_ascii=False))


def _said(wording: Wording, outcome: Outcome) -> str:
    return wording.sentences(outcome.events) if outcome.saved else "\n".join(map(wording, outcome.events))
