"""Running an action, of one command or several, and recording what it did."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from aoe_tui.core.context import Play
from aoe_tui.core.dice.resolver import Resolver
from aoe_tui.core.execute import perform, restored
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Phrase
from aoe_tui.core.model.state import State
from aoe_tui.core.stored import Json, to_json
from aoe_tui.core.verbs.session import summary
from aoe_tui.session.diff import changes_between
from aoe_tui.session.history import Entry
from aoe_tui.session.masks import as_known, gifts, lift, mask, tampered


class Deed(NamedTuple):
    """An action's log entry, and the state after it."""

    entry: Entry
    state: State
    stored: Json
    """The same state as it is saved."""


def enact(game: Game, before: Json, commands: Sequence[Command], resolver: Resolver, blank: Entry) -> Deed:
    """Run commands as one action on a copy of `before`. `blank` has the number, time and line."""
    p = Play(game, restored(game, before), resolver)
    secret_gifts = gifts(p.state)
    secret = False
    result: dict[str, Any] = {}
    for command in commands:
        result = perform(p, command)
        secret = secret or p.secret
    if secret:
        mask(p.state, before, blank.number)
    else:
        lift(game, p.state, before)
    after = p.state.saved()
    entry = replace(
        blank,
        events=p.events,
        secret=secret,
        rollback=changes_between(after, before),
        dice=resolver.thrown,
        result=to_json(result),
        summary=p.summary,
        players_summary=_players_summary(game, before, p.summary) if p.summary else [],
        secret_names=secret_gifts + tampered(p.state),
    )
    return Deed(entry, p.state, after)


def _players_summary(game: Game, stored: Json, whole: list[Phrase]) -> list[Phrase]:
    """Return a session's summary without what is secret, or nothing if that is the whole of it."""
    known = summary(as_known(game, restored(game, stored)))
    return [] if known == whole else known
