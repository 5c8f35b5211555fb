"""Changing an earlier action of this session, and replaying the later ones with their dice."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from aoe_tui.core.dice.resolver import DieRoller
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.session import ActionDropped, Amended, Overruled
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.grammar.format import format_command
from aoe_tui.core.grammar.labelled import read_amendment
from aoe_tui.core.grammar.parse import parse
from aoe_tui.core.messages import Message, Refusal, logged_line, message
from aoe_tui.core.model.state import SavedNames
from aoe_tui.core.stored import Json
from aoe_tui.core.verbs.offers import DECLINE, REACT, is_answer
from aoe_tui.core.verbs.registry import grammar_of
from aoe_tui.session.history import Entry, Head, Store, entry_about
from aoe_tui.session.rule_changes import how_it_differs
from aoe_tui.session.steps import Step, replay, steps_since
from aoe_tui.session.user_files import expanded

_MAX_QUOTED = 200


class Amendment(NamedTuple):
    """What an amendment comes to."""

    target: Entry
    """The action as it stood."""
    replacement: Entry | None
    """The action as it is now, unless it was dropped."""
    replayed: int
    """How many later actions were replayed."""
    revised: list[Entry]
    """The replacement, and those of the later actions that now go otherwise."""
    state: Json
    overruled: Message | None
    """What the rules now do otherwise, if `force` let that pass."""

    def entry(self, head: Head, line: str) -> Entry:
        """Return the log entry that records it."""
        old, new = self.target, self.replacement
        events: list[Event] = []
        if new is None:
            events.append(ActionDropped(old.number, old.headline, self.replayed))
        else:
            events.append(Amended(old.number, old.headline, new.line, self.replayed))
        if self.overruled:
            events.append(Overruled(self.overruled))
        entry = entry_about(head, old, line, events, self.state)
        return replace(entry, kind="amend", revised=self.revised, result=new.result if new else {})


def amended(store: Store, game: Game, number: int, text: str, chance: DieRoller) -> Amendment:
    """Work out `amend NUMBER TEXT` without saving it. The text is a line or `drop`.

    Each action is also run as it was first played. If it now goes otherwise, the rules have changed
    since, and the amendment would change more than the GM asked for. That needs `force`.
    """
    line, forced = read_amendment(grammar_of(game), text)
    steps = steps_since(store, number)
    try:
        amendment = _replayed(game, steps, line, chance)
    except Refusal:
        if line is not None or not _is_a_reaction(game, steps[0]):
            raise
        # Play went on past the offer, so without its `react` it was passed on.
        amendment = _replayed(game, steps, DECLINE.name, chance)
    if amendment.state["session"] != store.head.state["session"]:
        raise Refusal("amend.no-action")
    if amendment.overruled and not forced:
        raise Refusal("amend.needs-force", reason=amendment.overruled, number=number)
    return amendment


def _is_a_reaction(game: Game, step: Step) -> bool:
    action = step.action
    if not action.target:
        return False
    return _parse(game, step.before, action, action.line)[0].verb == REACT.name


def _replayed(game: Game, steps: list[Step], line: str | None, chance: DieRoller) -> Amendment:
    """Put a line, or nothing, in the place of the first of these steps, and replay the others."""
    first, *later = steps
    state = first.before
    replacement = None
    changed_rule = None
    if line is not None:
        changed_rule = _changed_rule(game, first, chance)
        commands = _parse(game, state, first.action, line)
        commands = [expanded(grammar_of(game), command) for command in commands]
        line = "\n".join(format_command(grammar_of(game), command) for command in commands)
        replayed = replay(
            game, state, first._replace(action=replace(first.action, line=line)), commands, chance
        )
        state, replacement = replayed.stored, replayed.entry
    revised = [replacement] if replacement else []
    for step in later:
        try:
            commands = _parse(game, state, step.action, step.action.line)
            replayed = replay(game, state, step, commands, chance)
        except Refusal as refusal:
            action = step.action
            raise Refusal(
                "amend.stopped",
                number=action.number,
                line=logged_line(shorten(action.headline, _MAX_QUOTED)),
                reason=refusal.message,
            ) from None
        if state == step.before:
            changed_rule = changed_rule or _compared(
                game, step, replayed.stored, replayed.entry.result
            )
        else:
            changed_rule = changed_rule or _changed_rule(game, step, chance, commands)
        if replayed.entry != step.action:
            revised.append(replayed.entry)
        state = replayed.stored
    # Players have been told the old version at most, so the new one is a secret again.
    revealed = [number for number in state["revealed"] if number != first.action.first_number]
    state = {**state, "revealed": revealed}
    return Amendment(first.action, replacement, len(later), revised, state, changed_rule)


def _parse(game: Game, state: Json, action: Entry, lines: str) -> list[Command]:
    """Read the lines that are to stand for an action. A secret action stays one."""
    grammar = grammar_of(game)
    if lines == action.line:
        grammar = grammar.as_logged
    commands = [parse(grammar, line, SavedNames(state)) for line in lines.split("\n")]
    if any(grammar[command.verb].query for command in commands):
        raise Refusal("amend.no-action")
    stays_an_answer = action.target and is_answer(commands[0].verb)  # Its action's secrecy holds.
    if action.secret and not stays_an_answer:
        return [command.with_values(secret=True) for command in commands]
    return commands


def _changed_rule(
    game: Game, step: Step, chance: DieRoller, commands: Sequence[Command] = ()
) -> Message | None:
    """Run an action on the state that it first had. Say how it goes otherwise, if it does."""
    action = step.action
    try:
        commands = commands or _parse(game, step.before, action, action.line)
        again = replay(game, step.before, step, commands, chance)
    except Refusal as refusal:
        return _now_differs(action, [refusal.message])
    return _compared(game, step, again.stored, again.entry.result)


def _compared(game: Game, step: Step, state: Json, result: Json) -> Message | None:
    """Say how a state and a result differ from those that an action first gave, if they do."""
    if state == step.after and result == step.action.result:
        return None
    played = load_state(game, step.after).saved()  # With any field that a plug-in has added since.
    state = load_state(game, state).saved()
    how = how_it_differs(game, played, state, step.action.result, result)
    return _now_differs(step.action, [how]) if how else None


def _now_differs(action: Entry, how: list[Message]) -> Message:
    return message(
        "amend.rules-changed", number=action.number, line=logged_line(action.headline), how=how
    )
