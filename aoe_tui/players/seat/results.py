"""The result of a seat's action, built up from what its player sees of it."""

from collections.abc import Sequence

from msgspec.structs import astuple

from aoe_tui.core.context import View
from aoe_tui.core.events.actions import AttackDrawn, AttackMissed, HitSeen
from aoe_tui.core.events.base import Event
from aoe_tui.core.events.skills import AmountRolled
from aoe_tui.core.grammar.arguments import Result
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.rules.attacks.closing import awaited_defenders
from aoe_tui.core.rules.fight import one_more
from aoe_tui.core.verbs.offers import is_answer, offer_names

_VERDICTS = ("success", "degree")
"""The values of the GM's result that say only how the player's own roll came out."""


def seat_result(
    verb: str, whole: Result, known: View, pc: Character, seen: Sequence[Event]
) -> Result:
    """Return a seat's result. `known` is the table after the action, and `seen` its events."""
    if verb == "roll":  # Its text was filled in from what they know.
        return {key: whole[key] for key in ("total", "success", "text", "dice")}
    result: Result = {"dice": []}
    if rolls := _rolls_of(pc, seen):
        last = rolls[-1]
        faces = [face for roll in rolls for thrown in roll.dice for face in thrown.faces]
        result = {
            "dice": faces,
            "total": last.total,
            "critical": last.critical,
            "fumble": last.fumble,
        }
        if not is_answer(verb):  # The action that an answer resumes may be anyone's.
            result |= {key: whole[key] for key in _VERDICTS if key in whole}
    if targets := _targets_in(seen):
        result |= {**targets[0], "targets": targets}
    if known.state.running:
        awaited = awaited_defenders(known)
        result["open"] = awaited[0].name if awaited else None
        result["one-more"] = one_more.holder(known) is pc
    if known.state.pending:
        result["offers"] = offer_names(known)
    return result


def _rolls_of(pc: Character, seen: Sequence[Event]) -> list[Roll]:
    """Return the rolls of their own checks. The roll of an amount is no check."""
    checks = [event for event in seen if not isinstance(event, AmountRolled)]
    own = [event for event in checks if [who.id for who in event.subjects] == [pc.id]]
    return [value for event in own for value in astuple(event) if isinstance(value, Roll)]


def _targets_in(seen: Sequence[Event]) -> list[Result]:
    """Return whether each target was hit, and for how much in all."""
    damage: dict[str, list[int]] = {}
    for event in seen:
        if isinstance(event, HitSeen):
            damage.setdefault(event.who.name, []).append(event.damage)
        elif isinstance(event, AttackMissed | AttackDrawn):
            damage.setdefault(event.who.name, [])
    return [
        {"target": name, "hit": bool(hits), "damage": sum(hits)} for name, hits in damage.items()
    ]
