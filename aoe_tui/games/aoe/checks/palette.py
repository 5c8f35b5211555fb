"""A sheet's checks as lines of another tool's chat palette.

BCDice's notation has no critical and no adaptation, so a line's comment says what they add.
"""

from copy import deepcopy

from aoe_tui.api import Check, CheckLine, Command, Message, Refusal, View, label, message
from aoe_tui.games.aoe.character.kit import PURPOSES, Purpose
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
    return CheckLine(_notation(check), _name(attempt, check))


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
    return name
