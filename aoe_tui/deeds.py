"""Performing an action, of one command or several, and putting on record what it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from aoe_tui.changes import changes_between, plain
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.spell import spell
from aoe_tui.core.grammar.words import Command
from aoe_tui.core.perform import grammar_of, perform, restored
from aoe_tui.core.phrase import Phrase
from aoe_tui.core.play import Play
from aoe_tui.core.resolver import Resolver
from aoe_tui.core.state import State
from aoe_tui.core.verbs.session import summary
from aoe_tui.history import Entry
from aoe_tui.secrecy import as_known, gifts, lift, mask, tampered


class Deed(NamedTuple):
    entry: Entry
    state: State
    stored: dict[str, Any]
    """The state as it is saved."""


def enact(
    game: Game, before: dict[str, Any], commands: Sequence[Command], resolver: Resolver, blank: Entry
) -> Deed:
    """`blank` gives the entry its number and time."""
    p = Play(game, restored(game, before), resolver)
    results, secret, unknown = [], False, gifts(p.state)
    for command in commands:
        results.append(perform(p, command))
        secret |= p.secret
    if secret:
        mask(p.state, before, blank.number)
    else:
        lift(game, p.state, before)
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
        unspoken=unknown + tampered(p.state),
        told_summary=_open_summary(game, before, p.summary) if p.summary else [],
    )
    return Deed(entry, p.state, after)


def _open_summary(game: Game, stored: dict[str, Any], whole: list[Phrase]) -> list[Phrase]:
    """The summary without what is secret, if anything is."""
    known = summary(as_known(game, restored(game, stored)))
    return [] if known == whole else known
