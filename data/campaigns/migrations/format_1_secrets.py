"""Finding the events of a format 1 entry that a secret bears on.

Format 2 finds them by running the action again without the secret. An old action cannot be run
again, since rules change, so this goes by what its events say, and errs towards hiding.
"""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from aoe_tui.core.stored import Json

_UNSEEN = "-unseen"
"""Ended the tag of an event about a status that was given in secret."""
_CAUSES = {
    "poison.bites": "poison",
    "collapse.bites": "collapse",
    "flight.falls": "flight",
    "evade.focused": "focus",
}
_FIELDS_FROM_A_SHEET = ("roll", "release", "left")
_PUBLIC_FIELDS = ("hp", "condition", "name", "alias", "away", "hidden", "mark", "last_target")
"""A secret change to one of these does not show in a roll."""


def veil_of(
    entry: Json, events: list[Json], states: Sequence[Json], revealed: Set[int]
) -> Json | None:
    """Return an entry's veil, if it needs one.

    `events` are its converted ones, and `states` are those on either side of it, in format 1.
    Its `unspoken` pairs each name that was secret with its action.
    """
    names = {name for name, action in entry["unspoken"] if action not in revealed}
    people = [who for state in states for who in state["characters"].values()]
    masked = {who["id"] for who in people if _has_secret_value(who, revealed)}
    foreign_skills = {skill["name"] for who in people for skill in _skills_kept_from_players(who)}
    has_other_value = _takes_a_value_from_outside(entry["line"], people)
    outcome_only = []
    for index, event in enumerate(events):
        words = set(_words_in(event))
        words.add(_CAUSES.get(event["event"], ""))
        who = event.get("who")
        is_masked = isinstance(who, dict) and who["id"] in masked
        from_sheet = any(field in event for field in _FIELDS_FROM_A_SHEET)
        if (
            event["event"].endswith(_UNSEEN)
            or words & names
            or (is_masked and from_sheet)
            or ("roll" in event and (words & foreign_skills or has_other_value))
        ):
            outcome_only.append(index)
    if not outcome_only:
        return None
    return {"events": [without_unseen_tag(event) for event in events], "outcome_only": outcome_only}


def without_unseen_tag(event: Json) -> Json:
    """Return an event under its ordinary tag. A veil does what the other tag did."""
    return {**event, "event": event["event"].removesuffix(_UNSEEN)}


def _takes_a_value_from_outside(line: str, people: list[Json]) -> bool:
    """Return whether a check's value has the GM's number in it, or a stat of someone unknown."""
    if " against=" in line:
        return True
    helpers = line.partition(" with=")[2]
    return any(who["name"] in helpers for who in people if not _is_known_ally(who))


def _is_known_ally(who: Json) -> bool:
    is_secret = who.get("hidden") or any(not mask["path"] for mask in who.get("masks", []))
    return who["kind"] in ("pc", "ally") and not is_secret


def _has_secret_value(who: Json, revealed: Set[int]) -> bool:
    for mask in who.get("masks", []):
        is_on_a_value = mask["path"] and mask["path"][0] not in _PUBLIC_FIELDS
        if is_on_a_value and mask["action"] not in revealed:
            return True
    return False


def _skills_kept_from_players(who: Json) -> list[Json]:
    """Return the support skills of a foe or of someone hidden."""
    if _is_known_ally(who):
        return []
    return [skill for skill in who["sheet"].get("skills", []) if skill.get("support")]


def _words_in(value: Any) -> Iterator[str]:
    """Yield each text in an event that could be the name of a skill, an item or a status."""
    if isinstance(value, str):
        yield value.removeprefix("status.")
    elif isinstance(value, list):
        for item in value:
            yield from _words_in(item)
    elif isinstance(value, dict) and value.get("type") != "who":
        yield from _words_in([item for key, item in value.items() if key not in ("type", "event")])
