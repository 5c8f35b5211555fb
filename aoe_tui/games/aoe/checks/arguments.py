"""The words of a check, each shown on a form only while it can do something."""

from collections.abc import Callable
from typing import Any

from aoe_tui.api import (
    CRITICAL,
    FUMBLE,
    MOD,
    TOTAL,
    WHO,
    Argument,
    Choice,
    Command,
    Prefill,
    Prefiller,
    View,
    actions,
    message,
    prefill_total,
    read_sum,
)
from aoe_tui.games.aoe.character.sheet import Purpose, Sheet, converges_left, may_converge
from aoe_tui.games.aoe.character.traits import summary
from aoe_tui.games.aoe.checks.attempt import (
    SKILL,
    SUPPORT,
    USE,
    Attempt,
    plan,
    skills_for,
    usual_skill,
)
from aoe_tui.games.aoe.checks.dice import (
    ADAPT_ZERO,
    CONVERGE,
    CONVERGENCE,
    FORCE_ADAPT,
    GRAND,
    GRAND_CONVERGENCE,
    KUZE,
    NO_ADAPT,
    OMIT,
    Hand,
)

Planner = Callable[[View[Sheet], Command], Attempt | None]
"""Gives the check that a half-filled form is about, or None if there will be none."""
_Offering = Callable[[View[Sheet], Attempt], Prefill | None]


def check_arguments(planner: Planner, prefix: str = "") -> list[Argument[Any]]:
    def prefiller(prefill: _Offering) -> Prefiller:
        def prefill_if_planned(view: View[Sheet], command: Command) -> Prefill | None:
            attempt = planner(view, command)
            return prefill(view, attempt) if attempt else None

        return prefill_if_planned

    return [
        argument.prefixed(prefix).with_prefill(prefiller(prefill), new_row=argument is SKILL)
        for argument, prefill in _OFFERS
    ]


def main_action(purpose: Purpose) -> Planner:
    def planner(view: View[Sheet], command: Command) -> Attempt:
        who = view.who(command[WHO])
        return plan(view, who, purpose, command, actions.slot_of(view, who))

    return planner


def _skills(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    who, purpose = attempt.who, attempt.purpose
    barred = attempt.slot.barred if attempt.slot else ()
    skills = [skill for skill in skills_for(who, purpose) if skill.name not in barred]
    choices = [Choice(skill.name, summary(view, who, skill)) for skill in skills]
    usual = tuple(skill.name for skill in usual_skill(who, purpose, attempt.slot))
    return Prefill(usual, choices, ticks=True) if choices else None


def _support(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    choices = [
        Choice(f"{ally.name}:{skill.name}", summary(view, ally, skill))
        for ally in view.state.present(attempt.who.side)
        for skill in ally.sheet.skills
        if skill.support
        and skill.fits(attempt.purpose)
        and ally is not attempt.who
        and not ally.gone
    ]
    return Prefill((), choices, ticks=True) if choices else None


def _use(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    owned = attempt.who.sheet.orders
    choices = [Choice(order) for order in owned]
    return Prefill(owned, choices, ticks=True) if owned and attempt.purpose == "purpose" else None


def dice_offer(
    argument: Argument[Any], hand: Hand, command: Command, left: int, *, grand: bool
) -> Prefill | None:
    """For a word that changes the dice, given the convergences that are left and whether a grand one is."""
    if argument is CONVERGE:
        most = min(left, hand.rd // CONVERGENCE)
        return (
            Prefill(
                0,
                [Choice(str(count)) for count in range(most + 1)],
                note=message("converge.of", left=left),
            )
            if most
            else None
        )
    useful = {
        GRAND.key: grand and hand.rd_on_one >= GRAND_CONVERGENCE,
        KUZE.key: hand.may_kuze and command.get(CONVERGE, 0) > 0,
        ADAPT_ZERO.key: hand.adapt and command.get(KUZE),
        OMIT.key: hand.rd > CONVERGENCE,
        NO_ADAPT.key: hand.adapt > 0,
        FORCE_ADAPT.key: hand.adapt < 0,
    }
    return Prefill(False) if useful[argument.key] else None


def _dice(argument: Argument[Any]) -> _Offering:
    def prefill(view: View[Sheet], attempt: Attempt) -> Prefill | None:
        who = attempt.who
        grand = may_converge(who) and not who.sheet.tonight.grand
        return (
            None
            if attempt.stand_in
            else dice_offer(
                argument, attempt.hand, attempt.command, converges_left(who), grand=grand
            )
        )

    return prefill


def _edge(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    return Prefill(False) if TOTAL in attempt.command and not attempt.stand_in else None


def _is_rolled(view: View[Sheet], attempt: Attempt) -> Prefill | None:
    return (
        None
        if attempt.stand_in and not read_sum(attempt.stand_in).pools
        else prefill_total(attempt.who)
    )


DICE_WORDS: list[Argument[Any]] = [CONVERGE, GRAND, KUZE, ADAPT_ZERO, OMIT, NO_ADAPT, FORCE_ADAPT]
_OFFERS: list[tuple[Argument[Any], _Offering]] = [
    (SKILL, _skills),
    (SUPPORT, _support),
    (USE, _use),
    *((argument, _dice(argument)) for argument in DICE_WORDS),
    (MOD, lambda view, attempt: Prefill()),
    (TOTAL, _is_rolled),
    (CRITICAL, _edge),
    (FUMBLE, _edge),
]
