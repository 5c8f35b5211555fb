"""Stopping an action at an offer, and going on with it.

No call stack is saved. The rules are the same given the same faces and answers, so a stopped action
keeps its line, its dice and its answers, and is run again from its start with one more.
"""

from collections.abc import Sequence
from typing import NamedTuple

from aoe_tui.core.context import ActionContext, Reaction, View
from aoe_tui.core.diff import patched
from aoe_tui.core.events.session import ReasonGiven
from aoe_tui.core.events.skills import OfferMade
from aoe_tui.core.execute import execute, load_state, require_dice_given
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command, Result
from aoe_tui.core.grammar.common import AUTO, DICE, FORCE, SECRET, WHY
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.offer import Answer, Offer, Pending, have_one_in_common
from aoe_tui.core.model.roll import Die
from aoe_tui.core.model.state import SavedNames
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.offers import (
    DECLINER,
    is_answer,
    offer_taken,
    offers_answered,
    require_offer,
)
from aoe_tui.core.verbs.registry import grammar_of


class Script(NamedTuple):
    """All that it takes to run an action from its start, as far as it has been answered."""

    start: Json
    """The state that it starts from."""
    commands: Sequence[Command]
    answers: Sequence[Answer] = ()
    resumes: Pending | None = None
    """How it stood before its last answer, if it has one."""

    @property
    def dice(self) -> Sequence[Die]:
        """The dice that its earlier lines threw."""
        return self.resumes.dice if self.resumes else ()


class Run(NamedTuple):
    """How a script went."""

    result: Result
    offers: list[Offer]
    """Those at which it stopped. There are none if it came to its end."""
    answers: list[Answer]
    first_event: int
    """Where the events start that come after its last answer."""
    first_die: int


def script_for(game: Game, stored: Json, commands: Sequence[Command]) -> Script:
    """Return what to run for some commands. For an answer, that is the action that it answers."""
    command = commands[0]
    if not is_answer(command.verb):
        return Script(stored, commands)
    view = View(game, load_state(game, stored))
    pending = require_offer(view)
    if command.get(SECRET) and not pending.secret:
        raise Refusal("offer.not-secret")
    grammar = grammar_of(game)
    taken = offer_taken(view, command)
    offers = pending.offers if taken else offers_answered(view, command)
    answer = Answer(offers, taken, format_command(grammar, command))
    start = patched({**stored, "pending": None}, pending.rollback)
    lines = pending.line.split("\n")
    # Any `why` was logged as the action first stopped.
    first_commands = [
        parse(grammar.as_logged, line, SavedNames(start)).without(WHY.key) for line in lines
    ]
    if pending.secret:
        first_commands = [first.with_values(secret=True) for first in first_commands]
    return Script(start, first_commands, [*pending.answers, answer], pending)


def run_script(
    ctx: ActionContext,
    script: Script,
    stops_at: Sequence[Offer] | None = None,
    *,
    start_turns: bool = True,
) -> Run:
    """Run a script on a context that holds its starting state, until it ends or stops at an offer.

    With `stops_at`, it stops only where one of those is offered, and declines any other offer that
    it has no answer for.
    """
    answerer = _Answerer(script, stops_at)
    ctx.choose_offer = answerer
    ctx.resolver.replay(script.dice)
    result: Result = {}
    offers: list[Offer] = []
    is_secret = False
    for place, command in enumerate(script.commands):
        ctx.skills_changed()
        try:
            result = execute(ctx, command, start_turns=start_turns)
        except _Stopped as stop:
            offers = stop.offers
            result = _stop(ctx, offers, script.commands[place:])
            break
        is_secret = is_secret or ctx.secret
    ctx.secret = ctx.secret or is_secret
    ctx.resolver.require_faces_used()
    if answerer.why:
        ctx.emit(ReasonGiven(answerer.why))
    if script.answers or offers:
        result["dice"] = [die.face for die in ctx.resolver.thrown[answerer.first_die :]]
    return Run(result, offers, answerer.given, answerer.first_event, answerer.first_die)


def stops_as(run: Run, offers: Sequence[Offer]) -> bool:
    """Return whether a run stopped where these offers are made or, with none, came to its end."""
    return have_one_in_common(run.offers, offers) if offers else not run.offers


def has_last_answer(script: Script, run: Run) -> bool:
    """Return whether a run came to the offers that its script's last answer is for."""
    return not script.answers or any(answer is script.answers[-1] for answer in run.answers)


def _stop(ctx: ActionContext, offers: list[Offer], unfinished: Sequence[Command]) -> Result:
    """Leave the state fit to be shown, log the offers, and return the line's result."""
    require_dice_given(ctx)
    ctx.state.attack = None  # It waits for the answer, and not for a defence.
    for command in unfinished:
        if why := command.get(WHY):
            ctx.emit(ReasonGiven(why))
    names = []
    for offer in offers:
        holder = ctx.state.characters[offer.holder]
        ctx.emit(OfferMade(holder.ref, offer.name, offer.moment))
        names.append(f"{holder.name}:{offer.name}")
    return {"offers": names}


class _Stopped(Exception):
    """The rules have come to offers that have no answer yet."""

    def __init__(self, offers: list[Offer]) -> None:
        super().__init__()
        self.offers = offers


class _Answerer:
    """Gives the rules a script's answers, each at the offers that it was for."""

    def __init__(self, script: Script, stops_at: Sequence[Offer] | None) -> None:
        self._unused = list(script.answers)
        self._stops_at = stops_at
        self.given: list[Answer] = []
        self.first_event = 0
        self.first_die = 0
        self.why: str | None = None

    def __call__(self, ctx: ActionContext, offers: list[Offer]) -> Reaction:
        for place, answer in enumerate(self._unused):
            if have_one_in_common([answer.taken] if answer.taken else answer.offers, offers):
                del self._unused[: place + 1]
                return self._give(ctx, answer, offers)
        if self._stops_at is None or have_one_in_common(self._stops_at, offers):
            raise _Stopped(offers)
        self.given.append(Answer(offers, None, _UNASKED))
        return Reaction(None)

    def _give(self, ctx: ActionContext, answer: Answer, offers: list[Offer]) -> Reaction:
        """Go on with the words of an answer's line."""
        self.given.append(answer)
        if answer.line == _UNASKED:
            return Reaction(None)
        command = parse(grammar_of(ctx.game).as_logged, answer.line)
        ctx.resolver.start_answer(command.get(DICE, ()))
        ctx.owing = []
        if ctx.hints:
            ctx.hints.clear()
        ctx.rolls_for_all = ctx.rolls_for_all or command.get(AUTO, False)
        ctx.forced = ctx.forced or command.get(FORCE, False)
        self.first_event = len(ctx.events)
        self.first_die = len(ctx.resolver.thrown)
        self.why = command.get(WHY)
        taken = [offer for offer in offers if answer.taken and offer.is_like(answer.taken)]
        if answer.taken is None and DECLINER in command:
            return Reaction(None, decliner=answer.offers[0].holder)
        return Reaction(taken[0] if taken else None, command.values)


_UNASKED = ""
"""The line of an answer that nobody gave: that of an offer which an amendment brought about."""
