"""Performing an action, of one command or several, and putting on record what it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from aoe_tui.changes import changes_between, plain
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.spell import spell
from aoe_tui.core.grammar.words import Command
from aoe_tui.core.perform import grammar_of, perform, state_type
from aoe_tui.core.play import Play
from aoe_tui.core.resolver import Resolver
from aoe_tui.core.state import State
from aoe_tui.history import Entry


class Deed(NamedTuple):
    entry: Entry
    state: State
    stored: dict[str, Any]
    """The state as it is saved."""


def restored(game: Game, stored: dict[str, Any]) -> State:
    """A state of its own, which shares nothing that can change with the stored one."""
    state: State = msgspec.convert(stored, state_type(game), str_keys=True)
    return state


def enact(
    game: Game, before: dict[str, Any], commands: Sequence[Command], resolver: Resolver, blank: Entry
) -> Deed:
    """`blank` gives the entry its number and time."""
    p = Play(game, restored(game, before), resolver)
    results, secret = [], False
    for command in commands:
        results.append(perform(p, command))
        secret |= p.secret
    after = plain(p.state)
    entry = replace(
        blank,
        line="\n".join(spell(grammar_of(game), command) for command in commands),
        events=p.events,
        secret=secret,
        changes=list(changes_between(before, after)),
        dice=resolver.thrown,
        result=plain(results[-1]),
        summary=p.summary,
    )
    return Deed(entry, p.state, after)
