"""The actions that an amendment replays, and replaying one with its dice and its answers."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from aoe_tui.core.dice.resolver import DieRoller, Resolver
from aoe_tui.core.diff import patched
from aoe_tui.core.execute import DiceOwed, load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.common import DEFENDER_DICE, DICE
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.offer import Offer, have_one_in_common
from aoe_tui.core.model.roll import Die
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.offers import DECLINE
from aoe_tui.session.history import Entry, Store, newest_first
from aoe_tui.session.record import RecordedAction, run_and_record


class Step(NamedTuple):
    """An action that stands, with the states that it went from and to."""

    action: Entry
    before: Json
    after: Json
    revealed: list[int]
    """The secrets that had been revealed by then. Both states have those that are now."""
    offers: tuple[Offer, ...]
    """Those at which its action stopped, from here on. Replayed, it declines any others."""
    later_dice: tuple[Die, ...]
    """The dice of the later answers to its action, which it needs itself if their offers go."""


def steps_since(store: Store, number: int) -> list[Step]:
    """Return that action and the later ones that still stand, oldest first.

    Later asides stay as they were. What they were said or rolled on may have been undone since.
    """
    if not 1 <= number <= store.head.count:
        raise Refusal("amend.no-such", number=number, last=store.head.count)
    steps = []
    later_offers: defaultdict[int, tuple[Offer, ...]] = defaultdict(tuple)
    later_dice: defaultdict[int, tuple[Die, ...]] = defaultdict(tuple)
    state = store.head.state
    revealed = state["revealed"]
    for logged in newest_first(store):
        entry = logged.entry
        if entry.rollback is None:
            raise Refusal("log.past-gap")
        if entry.kind == "reveal" and not logged.undone:
            revealed = [action for action in revealed if action != entry.target]
        if logged.stands and (entry.number == number or not entry.aside):
            if entry.session != store.head.state["session"]:
                raise Refusal("amend.other-session", number=number)
            before = patched(state, entry.rollback)
            first = entry.first_number
            if first in state["revealed"]:
                entry = replace(entry, secret=True)
            later_offers[first] += _offers_in(state)
            steps.append(
                Step(entry, before, state, revealed, later_offers[first], later_dice[first])
            )
            later_dice[first] = (*entry.dice, *later_dice[first])
            state = before
        if entry.number == number:
            if not logged.stands:
                raise Refusal("amend.not-standing", number=number)
            break
    amended = steps[-1].action.first_number
    return [
        step._replace(revealed=[action for action in step.revealed if action != amended])
        for step in reversed(steps)
    ]


def replay(
    game: Game, state: Json, step: Step, commands: Sequence[Command], chance: DieRoller
) -> RecordedAction:
    """Run a step's commands again. What was still secret then stays out of its players' copy."""
    if commands[0].verb == DECLINE.name and _has_nothing_to_decline(state, step):
        nothing = replace(step.action, events=[], rollback=[], dice=[], result={}, veil=None)
        return RecordedAction(nothing, load_state(game, state), state)
    then = {**state, "revealed": step.revealed}

    def run_with(dice: list[Die]) -> RecordedAction:
        resolver = Resolver(chance, _renumbered(dice, state, step))
        return run_and_record(game, then, commands, resolver, step.action, step.offers)

    retyped = any(DICE in command or DEFENDER_DICE in command for command in commands)
    own_dice = [die for die in step.action.dice if not (die.typed and retyped)]
    replayed = None
    if step.later_dice:  # They stay with their answers, for as long as it stops for those.
        with suppress(DiceOwed):
            replayed = run_with(own_dice)
    if replayed is None or not _waits_alike(replayed.stored, step.after):
        replayed = run_with([*own_dice, *step.later_dice])
    return replayed._replace(stored={**replayed.stored, "revealed": state["revealed"]})


def _renumbered(dice: list[Die], state: Json, step: Step) -> list[Die]:
    """Return an answer's dice for the same rolls as before, however many now come ahead of them."""
    now, then = state["pending"], step.before["pending"]
    if not (step.action.target and now and then):
        return dice
    return [die._replace(roll=die.roll + now["rolls"] - then["rolls"]) for die in dice]


def _has_nothing_to_decline(state: Json, step: Step) -> bool:
    """Return whether a step is an answer whose offers this or an earlier amendment took away."""
    if not step.action.target:
        return False
    return not (step.action.events and _waits_alike(state, step.before))


def _waits_alike(state: Json, other: Json) -> bool:
    return have_one_in_common(_offers_in(state), _offers_in(other))


def _offers_in(state: Json) -> tuple[Offer, ...]:
    pending = state["pending"]
    return msgspec.convert(pending["offers"], tuple[Offer, ...]) if pending else ()
