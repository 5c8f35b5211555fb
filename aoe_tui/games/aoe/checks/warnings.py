"""Why a check will do less than the GM may expect, for its form to say."""

from collections.abc import Iterator

from aoe_tui.api import Message, View, actions, message, opponents, plain_skills
from aoe_tui.games.aoe.character.costs import can_pay
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.selection import SKILL, skills_for


def warnings_for(attempt: Attempt) -> Iterator[Message]:
    """Yield a warning for extra RD that go unrolled, and for a skill that is not used as usual."""
    who = attempt.who
    if attempt.stand_in:
        for ability in attempt.abilities:
            if ability.extra_rd:
                yield message("no-effect.extra-rd", name=ability.name, value=attempt.stand_in)
    if attempt.skills or SKILL in attempt.command or not skills_for(who, attempt.purpose):
        return
    if attempt.slot and attempt.slot.source == "cut-in":
        yield message("no-skill.hasted")
    elif attempt.stand_in or attempt.purpose not in ("attack", "evade"):
        return
    elif attempt.slot and attempt.slot.barred:
        yield message("no-skill.one-more", skills=list(attempt.slot.barred))
    else:
        yield message("no-skill.none-free", who=who)


def why_pass(view: View[Sheet], who: Actor) -> Message | None:
    """Return why they have no attack to make: they are bound, or a One More leaves no skill."""
    if who.has(Status.BOUND):
        return message("no-skill.bound", who=who)
    slot = actions.slot_of(view, who)
    if slot is None or not slot.barred or who.sheet.hit:
        return None
    for skill in skills_for(who, "attack"):
        is_available = skill.name not in slot.barred and can_pay(who, skill)
        if is_available and plain_skills.meets_condition(view, who, skill, opponents(view, who)):
            return None
    return message("no-skill.none-left", who=who, skills=list(slot.barred))
