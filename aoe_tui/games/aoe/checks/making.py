"""Making a check from a sheet: planning it, paying for it, rolling it and judging it (3.9).

`plan_check` returns an `Attempt` and changes nothing, so forms can use it too. `pay_and_roll` then
makes the check, and `judge_check` or `apply_success` applies what a success brings.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aoe_tui.api import (
    AbilityTextRead,
    ActionContext,
    ActionSlot,
    Check,
    Command,
    Message,
    Refusal,
    Roll,
    View,
    boosts_against,
    check_failed,
    effects,
    label,
    plain_skills,
    require_up,
    scope_of,
    second_chances,
    standing_boosts,
    work_out,
)
from aoe_tui.games.aoe.character import costs, statuses
from aoe_tui.games.aoe.character.events import ParalysisHeldBack
from aoe_tui.games.aoe.character.kit import Ability, Purpose
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.attempt import Attempt, Payoff
from aoe_tui.games.aoe.checks.convergence import spend_convergences
from aoe_tui.games.aoe.checks.events import CheckJudged, CheckMade, TieWon
from aoe_tui.games.aoe.checks.results import verdict
from aoe_tui.games.aoe.checks.selection import (
    SKILL,
    SUPPORT,
    chosen_weapon,
    named_skills,
    named_support,
    usual_skill,
)
from aoe_tui.games.aoe.checks.settling import always_on_now, settle, settle_weapon
from aoe_tui.games.aoe.checks.support_offers import use_up_offer
from aoe_tui.games.aoe.checks.warnings import warnings_for


def plan_check(
    view: View[Sheet],
    who: Actor,
    purpose: Purpose,
    command: Command,
    slot: ActionSlot | None = None,
    others: Sequence[Actor] = (),
) -> Attempt:
    """Return the check that a command asks of someone. Nothing is paid or rolled yet.

    `others` are those whom it is against: an attack's targets, or the attacker.
    """
    names = command.get(SKILL)
    if names is None:
        skills = usual_skill(view, who, purpose, slot, others)
    else:
        skills = named_skills(who, purpose, names)
    support = [named_support(view, who, purpose, pair) for pair in command.get(SUPPORT, ())]
    weapon = chosen_weapon(who, command)
    standing = standing_boosts(view, who)
    if "varying" not in view.skills and not who.template:
        return Attempt(who, purpose, command, slot, skills, support, weapon, standing)
    return Attempt(
        who,
        purpose,
        command,
        slot,
        skills=[settle(view, skill, who, others) for skill in skills],
        support=[(ally, settle(view, skill, ally, others)) for ally, skill in support],
        weapon=settle_weapon(view, weapon, who, others) if weapon else None,
        standing=standing,
        against_other=boosts_against(view, who, others[0]) if others else (),
        always_on=always_on_now(view, who, others),
        others=tuple(other.id for other in others),
    )


class Made(NamedTuple):
    """A check that has been rolled, and what it brings if it succeeds."""

    roll: Roll
    payoff: Payoff


def pay_and_roll(ctx: ActionContext[Sheet], attempt: Attempt) -> Made:
    """Pay for a check and roll it. Costs come first, so RD that pay for a skill are not rolled."""
    who = attempt.who
    _require_able(attempt)
    if ctx.hints is not None:
        for warning in warnings_for(attempt):
            ctx.warn(warning)
    who.sheet.tonight.sits_out = False
    for supporter, skill in attempt.support:
        if skill.if_:
            plain_skills.require_condition(ctx, supporter, skill, attempt.others_in(ctx))
        costs.pay(ctx, supporter, _as_owned(supporter.sheet.skills, skill))
        use_up_offer(supporter, skill)
        if skill.text:
            ctx.emit(AbilityTextRead(supporter.ref, name=skill.name, text=skill.text))
    for skill in attempt.skills:
        if skill.if_:
            plain_skills.require_condition(ctx, who, skill, attempt.others_in(ctx))
        costs.pay(ctx, who, _as_owned(who.sheet.skills, skill), attempt.slot)
        if skill.text:
            ctx.emit(AbilityTextRead(who.ref, name=skill.name, text=skill.text))
    weapon = attempt.weapon
    if weapon and attempt.purpose == "attack" and not weapon.when:
        costs.pay(ctx, who, _as_owned(who.sheet.items, weapon))
    attempt = _with_rolled_rd(ctx, attempt)
    check, payoff = attempt.worked_out  # Its refusals come before those of the convergences.
    spend_convergences(ctx, attempt.roller, attempt.command)
    return Made(_roll(ctx, attempt, check), payoff)


def roll_unpaid(ctx: ActionContext[Sheet], attempt: Attempt) -> Made:
    """Roll a check that has been paid for once already, or raise `CannotRepeat`."""
    attempt = _with_rolled_rd(ctx, attempt)
    with second_chances.repeating():
        _require_able(attempt)
        check, payoff = attempt.worked_out
    return Made(_roll(ctx, attempt, check), payoff)


def _roll(ctx: ActionContext[Sheet], attempt: Attempt, check: Check) -> Roll:
    for supporter, _ in attempt.support:
        ctx.helpers.append(supporter)
    if Status.PARALYSIS in attempt.who.statuses:
        _log_paralysis(ctx, attempt)
    return ctx.roll(check, attempt.who)


def _as_owned(owned: Sequence[Ability], ability: Ability) -> Ability:
    """Return the skill or item on a sheet of which this may be a settled copy."""
    for candidate in owned:
        if candidate.name == ability.name:
            return candidate
    return ability


def _with_rolled_rd(ctx: ActionContext[Sheet], attempt: Attempt) -> Attempt:
    """Roll for each `extra-rd` that has dice, which has to come before the check's own."""
    if attempt.always_on is None:  # Nothing at this table has an expression.
        return attempt
    rolled = 0
    for ability in attempt.abilities:
        if isinstance(ability.extra_rd, str):
            rolled += work_out(ctx, ability.extra_rd, scope_of(attempt.who), ability.name)
    return replace(attempt, rolled_rd=rolled)


def _log_paralysis(ctx: ActionContext[Sheet], attempt: Attempt) -> None:
    """Say how many RD paralysis keeps out of a check, if any."""
    held_back = attempt.rd - attempt.hand.rd
    if held_back and not attempt.stand_in:
        ctx.emit(ParalysisHeldBack(attempt.who.ref, count=held_back))


def _require_able(attempt: Attempt) -> None:
    """Refuse a roller who is not up, or whose status rules this check out (3.10)."""
    who = attempt.who
    require_up(who)
    if attempt.main_action and who.has(Status.BOUND):
        raise Refusal("bound.no-check", who=who)
    if attempt.purpose == "evade":
        status = statuses.bar_to_evading(who)
        if status:
            raise Refusal("evade.cannot", who=who, status=status)


def apply_success(ctx: ActionContext[Sheet], attempt: Attempt, other: Actor | None = None) -> None:
    """Apply a successful check's effects (3.9-3). This is not for an attack or an evasion."""
    for rider in attempt.payoff.effects:
        effects.apply_success(ctx, rider, attempt.who, other)


def with_second_chance(
    ctx: ActionContext[Sheet],
    attempt: Attempt,
    roll: Roll,
    judge: Callable[[Roll], bool],
    other: Actor | None = None,
) -> tuple[Roll, bool]:
    """Judge a roll, and let the roller's skills answer a failure. Return the roll that stands.

    `judge` logs a roll, and returns whether it succeeds.
    """
    outcome = (roll, judge(roll))

    def roll_again(command: Command) -> bool:
        nonlocal outcome
        new_roll = roll_unpaid(ctx, replace(attempt, command=command)).roll
        outcome = (new_roll, judge(new_roll))
        return outcome[1]

    if not outcome[1]:
        check_failed(ctx, attempt.who, attempt.purpose, attempt.command, roll_again, other=other)
    return outcome


def judge_check(
    ctx: ActionContext[Sheet],
    attempt: Attempt,
    roll: Roll,
    target: int | None,
    name: Message | None = None,
    *,
    other: Actor | None = None,
    other_wins_ties: bool = False,
) -> tuple[Roll, bool | None]:
    """Log a roll, and hold it against the GM's number if there is one.

    Return the roll that stands, and whether it succeeded. Its effects apply unless it fails or is
    an attack. `name` replaces its purpose in the log. With `other_wins_ties`, the number is the
    other's, and the roll has to beat it (3.2).
    """
    who = attempt.who

    def judge(rolled: Roll) -> bool:
        purpose = name or label("timing", attempt.purpose)
        ctx.emit(CheckMade(who=who.ref, purpose=purpose, roll=rolled))
        if target is None:
            return True
        reached = ctx.resolver.reaches(rolled, target)
        if reached and other and other_wins_ties and not ctx.resolver.reaches(rolled, target + 1):
            ctx.emit(TieWon(other.ref))
            reached = False
        ctx.emit(CheckJudged(who=who.ref, target=target, outcome=verdict(reached)))
        return reached

    roll, success = with_second_chance(ctx, attempt, roll, judge, other)
    if success and attempt.purpose != "attack":
        apply_success(ctx, attempt, other)
    return roll, None if target is None else success
