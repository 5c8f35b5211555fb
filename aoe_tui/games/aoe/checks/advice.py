"""The shortlist of ways to spend on a check, for advice to weigh."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from aoe_tui.api import (
    GROUP,
    TARGETS,
    Argument,
    Command,
    Interplay,
    View,
    actions,
    interplay_of,
    opponents,
    plain_skills,
    targets_of,
)
from aoe_tui.games.aoe.character.kit import Skill
from aoe_tui.games.aoe.character.sheet import Sheet
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.bundles import Pick, TooManyGroups
from aoe_tui.games.aoe.checks.circumstances import Circumstances, circumstances_of
from aoe_tui.games.aoe.checks.dice import FORCE_ADAPT
from aoe_tui.games.aoe.checks.making import plan_check
from aoe_tui.games.aoe.checks.selection import SKILL, SUPPORT, skills_for, usual_skill
from aoe_tui.games.aoe.checks.settling import settle
from aoe_tui.games.aoe.checks.ways import SheetWays, Way, loose_ways

Planner: TypeAlias = Callable[[View[Sheet], Command], Attempt | None]
"""Returns the check that a half-filled form is about, or None if there will be none."""


def own_picks(view: View[Sheet], attempt: Attempt) -> list[Pick]:
    """Return the skills that the roller can choose for a check."""
    who = attempt.who
    barred = attempt.slot.barred if attempt.slot else ()
    others = attempt.others_in(view)
    return [
        (who, skill)
        for skill in skills_for(who, attempt.purpose)
        if skill.name not in barred and plain_skills.meets_condition(view, who, skill, others)
    ]


def usual_skill_of(view: View[Sheet], attempt: Attempt) -> list[Skill]:
    """Return the skill that a check would use if it named none."""
    return usual_skill(view, attempt.who, attempt.purpose, attempt.slot, attempt.others_in(view))


def support_picks(view: View[Sheet], attempt: Attempt) -> list[Pick]:
    """Return the support skills that the roller's allies can add to a check."""
    picks = []
    for ally in view.state.present(attempt.who.side):
        if ally is attempt.who or ally.gone:
            continue
        for skill in ally.sheet.skills:
            fits = skill.support and skill.fits(attempt.purpose)
            if fits and plain_skills.meets_condition(view, ally, skill, attempt.others_in(view)):
                picks.append((ally, skill))
    return picks


class SkillArgument(Argument[tuple[str, ...]], frozen=True, kw_only=True):
    """A check's `skill` argument, which gives advice the shortlist for all of its spending."""

    planner: Planner

    def shortlist(
        self,
        view: View[Sheet],
        at_roll: View[Sheet],
        command: Command,
        check_stop: Callable[[], None],
    ) -> list[Way] | None:
        """Return ways that include the best at each price, or None to have every way tried."""
        if command.verb == "check":
            if not command.get(GROUP):
                return loose_ways(command)
            if len(view.find_group(command[GROUP])) > 1:
                return None  # Each of them has to afford it, from a sheet of their own.
        attempt = self.planner(view, command)
        if attempt is None or (command.get(FORCE_ADAPT) and attempt.hand.adapt < 0):
            return None  # With a negative adaptation, more RD can hurt.
        if command.verb == "romance" and view.state.running:
            attempt = replace(attempt, slot=actions.slot_of(view, attempt.who))

        try:
            return _sheet_ways(view, at_roll, attempt, check_stop)
        except TooManyGroups:
            return None


def _sheet_ways(
    view: View[Sheet], at_roll: View[Sheet], attempt: Attempt, check_stop: Callable[[], None]
) -> list[Way] | None:
    """Return the shortlist of a check from a sheet, or None where a better roll may do worse."""
    command = attempt.command
    payers = at_roll.state.characters
    if view.skills:
        # Poison may have bitten as the action started, and conditions may ask about that.
        view = view if payers[attempt.who.id].hp == attempt.who.hp else at_roll
        attempt = _against_real_targets(view, attempt)
    written = [] if SKILL in command else own_picks(view, attempt)
    if SUPPORT not in command:
        written += support_picks(view, attempt)
    written = [(owner, skill) for owner, skill in written if skill.uses_left != 0]
    abilities = [*attempt.abilities, *(skill for _, skill in written)]
    may_repeat = attempt.purpose == "attack" and any(ability.hits > 1 for ability in abilities)
    once = circumstances_of(view, attempt, may_repeat=may_repeat)
    if once.misses_may_pay or _targets_interact(view, attempt, written):
        return None

    others = attempt.others_in(view)
    usual = [settle(view, skill, attempt.who, others) for skill in usual_skill_of(view, attempt)]
    named = attempt.skills if SKILL in command else ()
    unspent = replace(attempt, who=payers[attempt.who.id], skills=named)

    def ways_in(circumstances: Circumstances) -> SheetWays:
        picks = []
        traits = []
        for owner, skill in written:
            if skill.hits == 1 or circumstances.repeats or not may_repeat:
                settled = settle(view, skill, owner, others)
                picks.append((payers[owner.id], settled))
                traits.append(circumstances.trait_of(owner, skill, settled))
        return SheetWays(unspent, picks, traits, usual, circumstances)

    # Far more matters to several hits than to one, so the ways of each are listed apart.
    single = ways_in(once)
    if not may_repeat:
        return single.as_it_is() + single.list_all(check_stop)
    several = ways_in(replace(once, repeats=True))
    repeats_already = any(ability.hits > 1 for ability in attempt.abilities)
    as_it_is = several.as_it_is() if repeats_already else single.as_it_is()
    return as_it_is + single.list_all(check_stop) + several.list_all(check_stop)


def _against_real_targets(view: View[Sheet], attempt: Attempt) -> Attempt:
    """Plan a form's check again on this table, and for an attack against whom it will be made."""
    who = view.state.characters[attempt.who.id]
    others = attempt.others_in(view)
    if attempt.command.verb == "attack":
        others = targets_of(view, who, attempt.command)
    return plan_check(view, who, attempt.purpose, attempt.command, attempt.slot, others)


def _targets_interact(view: View[Sheet], attempt: Attempt, picks: Sequence[Pick]) -> bool:
    """Return whether an attack's targets may bear on each other's odds."""
    command = attempt.command
    who = attempt.who
    if command.verb != "attack":
        return False
    targets = targets_of(view, who, command)
    may_widen = TARGETS not in command and any(skill.area for _, skill in picks)
    if may_widen:
        targets = opponents(view, who)
    if len(targets) < 2:
        return False
    names = (*command.get(SKILL, ()), *(skill.name for _, skill in picks))
    interplay = interplay_of(view, who, targets, command.with_values(skill=names))
    # The odds are the first target's, whose hit lands before any other can change it.
    return interplay is Interplay.ROLLS or (may_widen and interplay is Interplay.DAMAGE)
