"""Mending an earlier action of this session, and replaying what followed with the dice that it had."""

from collections.abc import Sequence
from typing import Any

from aoe_tui.changes import patched
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.common import DICE
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.perform import grammar_of, restored
from aoe_tui.core.phrase import Refusal
from aoe_tui.core.play import View
from aoe_tui.core.resolver import Chance, Resolver
from aoe_tui.core.verbs.attack import DEFENDER_DICE
from aoe_tui.deeds import Deed, enact
from aoe_tui.history import Entry, Store, newest_first


def standing_since(store: Store, number: int) -> list[Entry]:
    """That action and the later ones that still stand, oldest first."""
    if not 1 <= number <= store.head.count:
        raise Refusal("amend.no-such", number=number, last=store.head.count)
    actions = []
    for logged in newest_first(store):
        if logged.stands:
            actions.append(logged.entry)
            if logged.entry.session != store.head.state["session"]:
                raise Refusal("amend.other-session", number=number)
        if logged.entry.number == number:
            if not logged.stands:
                raise Refusal("amend.not-standing", number=number)
            break
    return actions[::-1]


def replay(
    store: Store, game: Game, actions: Sequence[Entry], line: str | None, chance: Chance
) -> tuple[list[Entry], dict[str, Any]]:
    """The actions as they would have gone with `line` in place of the first, and the state after them."""
    stored = store.head.state
    for action in reversed(actions):
        stored = patched(stored, action.changes, backwards=True)
    revised = []
    for action in actions:
        if action is not actions[0]:
            try:
                deed = _again(game, stored, action, action.line, chance)
            except Refusal as refusal:
                raise Refusal(
                    "amend.stopped", number=action.number, line=action.line, reason=refusal.phrase
                ) from None
        elif line is None:
            continue
        else:
            deed = _again(game, stored, action, line, chance)
        revised.append(deed.entry)
        stored = deed.stored
    if stored["session"] != store.head.state["session"]:
        raise Refusal("amend.no-action")
    return revised, stored


def _again(game: Game, stored: dict[str, Any], action: Entry, lines: str, chance: Chance) -> Deed:
    """A line that types no faces of its own keeps those that were typed, too. A secret stays one."""
    names = View(game, restored(game, stored)).folded_names
    grammar = grammar_of(game)
    commands = [parse(grammar, line, names) for line in lines.split("\n")]
    if any(grammar[command.verb].query for command in commands):
        raise Refusal("amend.no-action")
    if action.secret:
        commands = [command.but(secret=True) for command in commands]
    retyped = any(DICE in each or DEFENDER_DICE in each for each in commands)
    recorded = [die for die in action.dice if not (die.typed and retyped)]
    return enact(game, stored, commands, Resolver(chance, recorded), action)
