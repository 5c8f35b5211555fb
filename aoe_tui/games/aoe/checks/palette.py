"""A sheet's checks as lines of another tool's chat palette.

BCDice's notation has no critical, no adaptation and no rolled count of dice, and a line has no
target. So its comment says what those add.
"""

from copy import deepcopy

from aoe_tui.api import (
    Check,
    CheckLine,
    Command,
    Message,
    Refusal,
    View,
    label,
    message,
    needs_other,
)
from aoe_tui.games.aoe.character.kit import PURPOSES, Ability, Purpose, Skill
from aoe_tui.games.aoe.character.orders import ORDER_NUMBERS
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import SKILL, skills_for


def check_lines(view: View[Sheet], who: Actor) -> list[CheckLine]:
    """Return each kind of check with no skill, and with each skill that they can choose for it."""
    lines = []
    for purpose in PURPOSES:
        choices = [(skill.name,) for skill in skills_for(who, purpose)]
        for skills in [(), *choices]:
            if line := _line(view, who, purpose, skills):
                lines.append(line)
    return lines


def _line(
    view: View[Sheet], who: Actor, purpose: Purpose, skills: tuple[str, ...]
) -> CheckLine | None:
    """Return the line of one check, or None if the rules refuse that check."""
    trial = deepcopy(who)
    try:
        attempt = plan_check(view, trial, purpose, Command("check", {SKILL.key: skills}))
        for skill in attempt.skills:
            if skill.order:
                trial.sheet.gain_rd(skill.order, -skill.cost)  # RD that pay are not rolled.
        check = attempt.check
    except Refusal:
        return None
    return CheckLine(_notation(check), _with_notes(_name(attempt, check), view, attempt))


def _notation(check: Check) -> str:
    """Return a check's dice and terms, with what statuses do to the sum."""
    text = check.notation
    for step in check.steps:
        if step.halve:
            text = f"({text})/2U"
        if step.add:
            text += f"{step.add:+}"
    return text if check.pools or check.formulas else f"C({text})"


def _name(attempt: Attempt, check: Check) -> Message:
    """Return what a check is called, followed by what the roller has to add themselves."""
    name = message("check-line.name", purpose=label("timing", attempt.purpose))
    for skill in attempt.skills:
        name = message("check-line.skill", check=name, skill=skill.name)
    if check.swing and check.critical:
        name = message("check-line.swing", check=name, least=check.critical[0], swing=check.swing)
    if check.swing and check.pools[0].scores:
        faces = sorted({ORDER_NUMBERS[order] for order in attempt.hand.orders})
        name = message("check-line.adapt", check=name, faces=faces, adapt=attempt.hand.adapt)
        if any(isinstance(ability.mod, str) for ability in attempt.abilities):
            name = message("check-line.own-dice", check=name)
    return name


def _with_notes(name: Message, view: View[Sheet], attempt: Attempt) -> Message:
    """Add a chosen skill's condition, any RD that are rolled for, and what depends on the other."""
    for skill in attempt.skills:
        if skill.if_:
            name = message("check-line.if", check=name, condition=skill.if_)
    for ability in attempt.abilities:
        if isinstance(ability.extra_rd, str):
            name = message("check-line.rolled-rd", check=name, amount=ability.extra_rd)
    chosen = [skill.name for skill in attempt.skills]
    for held in view.held_by(attempt.who):
        owned = held.ability
        assert isinstance(owned, Ability)
        is_chosen = isinstance(owned, Skill) and owned.name in chosen
        applies = is_chosen or (owned.always_on and owned.fits(attempt.purpose))
        if applies and needs_other(owned) and _changes_the_roll(owned):
            name = message("check-line.other", check=name, skill=owned.name)
    return name


def _changes_the_roll(ability: Ability) -> bool:
    return bool(ability.mod or ability.extra_rd or ability.boost_stands)
