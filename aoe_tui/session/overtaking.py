"""Telling whether someone else's action has changed what a command of the GM's means."""

import math
from collections.abc import Sequence

from msgspec import Struct

from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.messages import Message, Refusal, logged_line, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import State
from aoe_tui.core.verbs.offers import is_answer
from aoe_tui.session.history import Entry, Head, MemoryStore
from aoe_tui.session.table import Table


class Arrival(Struct):
    """What other writers had saved when the GM's table caught up with them."""

    entries: list[Entry]
    """Oldest first."""
    moves_undo: bool
    """Whether undo or redo would now reach another action."""
    changes_state: bool
    before_move: Head | None
    """The head before it, if it moved play on: a turn, an open attack or an offer."""
    is_drawn: bool = False
    seen_at: float = math.inf
    """From this time on, keys were typed with it in view."""
    is_seen: bool = False
    """Whether the key that is being handled was."""
    was_refused_for: bool = False
    """Whether the GM has been told that it came first."""

    @property
    def news(self) -> Message:
        """Who acted last, and how."""
        return news_of(self.entries[-1])

    def seen_from(self, time: float) -> None:
        """Note when the GM has had time to see it."""
        self.seen_at = time


class Overtaken(Refusal):
    """The GM meant something for the table as it stood before someone else's action."""

    def __init__(self, arrival: Arrival, key: str = "others.overtaken") -> None:
        actions = [entry for entry in arrival.entries if not entry.aside] or arrival.entries
        super().__init__(key, action=news_of(actions[-1]))


def overtaking(
    table: Table, arrivals: Sequence[Arrival], commands: Sequence[Command]
) -> Arrival | None:
    """Return the arrival that has done the same thing, or has taken the turn or the answer.

    Anything else goes through, such as damage to a foe while a player attacks.
    """
    first = commands[0] if commands else Command("")
    actor = _actor(table, first)
    for arrival in reversed(arrivals):
        if any(_verb_of(entry) == first.verb for entry in _own_actions(actor, arrival)):
            return arrival
    moves = [arrival for arrival in arrivals if arrival.before_move]
    if not moves:
        return None
    before = moves[0].before_move
    assert before
    earlier = Table(MemoryStore(before, table.store), seed=0)
    earlier_state = earlier.state
    try:
        earlier.do_all(commands)
        if not moves_play(before, earlier.store.head):
            return None
    except DiceOwed:
        pass
    except Refusal:
        # It is meant for the table as it is now, which the GM has to have seen.
        return None if moves[-1].is_seen else moves[-1]
    if actor is None or is_answer(first.verb):
        return moves[-1]
    if own_moves := [arrival for arrival in moves if _own_actions(actor, arrival)]:
        return own_moves[-1]
    return None if _place(actor, earlier_state) == _place(actor, table.state) else moves[-1]


def moves_play(before: Head, after: Head) -> bool:
    """Return whether the fight's turns, the open attack or the offers differ between two heads."""
    return any(before.state[part] != after.state[part] for part in ("fight", "attack", "pending"))


def news_of(entry: Entry) -> Message:
    """Say who made an entry of the log, and with what line."""
    who = entry.by or message("others.script")
    return message("others.did", who=who, line=logged_line(entry.headline))


def _actor(table: Table, command: Command) -> Character | None:
    """Return the one character whom a command is for, if it names one."""
    names = command.values.get(WHO.key)
    name = names[0] if isinstance(names, tuple) and len(names) == 1 else names
    try:
        return table.who(name) if isinstance(name, str) else None
    except Refusal:
        return None


def _own_actions(actor: Character | None, arrival: Arrival) -> list[Entry]:
    """Return what someone's seat did in an arrival, other than to speak or roll."""
    if actor is None:
        return []
    return [entry for entry in arrival.entries if entry.by == actor.name and not entry.aside]


def _verb_of(entry: Entry) -> str:
    return entry.line.split(maxsplit=1)[0]


def _place(who: Character, state: State) -> tuple[object, ...]:
    """Return how far play has got for someone: the turn, their part in it, and what they face."""
    attack, fight = state.attack, state.fight
    faced = attack.strike if attack and who.id in attack.waiting else None
    if fight is None:
        return (faced,)
    return faced, fight.phase, fight.round, fight.turn, fight.one_more, who.id in fight.acted
