"""How an event says what part it takes in the layout of the log."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.model.roll import Roll, Term, sum_terms
from aoe_tui.core.model.who import Who

Role: TypeAlias = Literal[
    "line",  # Its sentence, on a row of its own.
    "listed",  # A short sentence, which shares a row with those of its type before it.
    "rule",  # A rule across the page, such as a round's.
    "action",  # A headline. What follows is indented under it.
    "roll",  # A row for someone's check, which a verdict may complete.
    "defence",  # A roll against an attack. Once it is hit, its words go among the sums.
    "resistance",  # A roll that the damage which follows belongs to.
    "verdict",  # The outcome of the roll before it.
    "cover",  # The outcome of a defence, given by a skill that fired under it.
    "amount",  # A row for damage, healing, or whatever else changes HP.
    "hp",  # What someone's HP came to, on their row.
    "fall",  # That someone is out of the fight, on their row.
    "rise",  # That they are up again, on their row.
    "effect",  # A status or a mark, on their row. It is left out if they have just fallen.
    "cost",  # At the side of the roll or the skill that it pays for.
    "working",  # Among the sums of the next amount.
    "offer",  # Its sentence, under the row that a skill could answer.
    "skill",  # A skill that fired. What follows is indented under it, up to its "settled".
    "settled",
    "silent",  # Nothing is shown.
]


class Verdict(NamedTuple):
    """A word for the outcome column: its catalogue key, and how it is for the one on its row."""

    key: str
    tone: Literal["good", "bad", "even"]


HIT = Verdict("log-row.hit", "bad")
EVADED = Verdict("log-row.evaded", "good")


class Part(Struct, frozen=True):
    """An event's part in the layout. Where it has no row to join, its sentence is shown instead."""

    role: Role = "line"
    who: Who | None = None
    """Whose row it starts or joins."""
    text: Displayable = ""
    """A few words for that row, without the name."""
    verdict: Verdict | None = None
    sums: Sequence[Displayable] = ()
    """How the numbers came about. They are shown dim, where there is room."""
    by: Who | None = None
    """Who dealt an amount. They are named, unless it is under a skill of theirs."""
    stands_apart: bool = False
    """Whether the passing of time brought it about, and not the action before it."""


def degree_verdict(degree: str) -> Verdict:
    """Return the verdict for a degree of success, such as `failure` or `critical`."""
    return Verdict(f"degree.{degree}", "bad" if degree in ("failure", "fumble") else "good")


def total_of(roll: Roll) -> Message:
    """Return a roll's total, with whether it was typed in, a critical or a fumble."""
    is_typed = roll.typed or any(thrown.typed for thrown in roll.dice)
    total = message("log-row.typed" if is_typed else "log-row.total", total=roll.total)
    if roll.critical or roll.fumble:
        kind = label("degree", "critical" if roll.critical else "fumble")
        return message("log-row.special", total=total, kind=kind)
    return total


def working_of(roll: Roll) -> list[Displayable]:
    """Return a roll as a row's sums, unless it says no more than its total."""
    return [roll] if roll.dice or roll.steps or _is_worth_showing(roll.terms) else []


def _is_worth_showing(terms: Sequence[Term]) -> bool:
    """Return whether a sum is more than one nameless number."""
    return len(terms) > 1 or any(term.name or term.label for term in terms)


def check_part(
    who: Who | None, roll: Roll, against: int | list[Term] | None = None, degree: str = ""
) -> Part:
    """Return the part of a check: its total, and any value and degree that it already has."""
    text = total_of(roll)
    sums = working_of(roll)
    if isinstance(against, list):
        if _is_worth_showing(against):
            sums.append(message("log-row.value", terms=against))
        against = sum_terms(against)
    if against is not None:
        text = message("log-row.roll-against", roll=text, target=against)
    return Part("roll", who, text, degree_verdict(degree) if degree else None, sums)


def judged_part(who: Who | None, degree: str, target: int | None = None) -> Part:
    """Return the part of a verdict on the roll before it, with the number that it needed."""
    text = "" if target is None else message("log-row.against", target=target)
    return Part("verdict", who, text, degree_verdict(degree))


def damage_working(terms: Sequence[Term]) -> Message:
    """Return the sum of a hit, in which whatever lowered it reads as what it took off."""
    pieces: list[Message] = []
    for term in terms:
        name: Displayable = term.name or (label("term", term.label) if term.label else "")
        if not name:
            pieces.append(message("log-row.signed", value=term.value))
        elif term.value < 0:
            pieces.append(message("log-row.took-off", name=name, value=-term.value))
        elif term.label == "protection":
            if term.value:
                pieces.append(message("log-row.exposed", name=name, value=term.value))
        elif pieces:
            pieces.append(message("log-row.added", name=name, value=term.value))
        else:
            pieces.append(message("log-row.base", name=name, value=term.value))
    return message("log-row.damage-sum", items=pieces)
