"""The 2D6 roll behind every check, and its five degrees (3-1)."""

from collections.abc import Sequence

from aoe_tui.api import (
    DEGREES,
    MOD,
    AbilityTextRead,
    ActionContext,
    Check,
    Command,
    Degree,
    Pool,
    Refusal,
    Roll,
    RollOutcome,
    Term,
    View,
    label,
    nonzero_terms,
    plain_skills,
    skill_term,
    typed_total,
    uses,
)
from aoe_tui.games.verse.arguments import MECH, SKILL, STAT
from aoe_tui.games.verse.sheet import MECH_STATS, PERSONAL_STATS, SKILLS, Hero, Sheet, Stat

MAX_SKILLS = 3

_BASE_DICE = Pool(2, 6)
_DOUBLE_SIX = range(12, 13)
_DOUBLE_ONE = range(2, 3)


def check_terms(
    ctx: ActionContext[Sheet], who: Hero, command: Command, other: Hero | None = None
) -> tuple[Term, ...]:
    """Return what someone adds to 2D6: a stat, its boosts, skill levels, and the GM's modifier.

    A skill that they lack counts 0. `other` is whom the roll is against.
    """
    in_mech = command.get(MECH, False)
    if in_mech:
        require_mech(who)
    terms: list[Term] = []
    stat = command.get(STAT)
    if stat is not None:
        terms += stat_terms(ctx, who, stat, other, in_mech=in_mech)
    skills = command.get(SKILL, ())
    if len(skills) > MAX_SKILLS:
        ctx.refuse_unless_forced("check.many-skills", most=MAX_SKILLS)
    terms += [skill_term(ctx, who, who.sheet.levels, skill) for skill in skills]
    return (*terms, *modifier_terms(command))


def pay_for_skills(
    ctx: ActionContext[Sheet], who: Hero, terms: Sequence[Term], others: Sequence[Hero] = ()
) -> None:
    """Count a use of each skill in these terms, and log its text. Refuse one that is barred."""
    for term in terms:
        if skill := SKILLS.called(who, term.name):
            plain_skills.require_condition(ctx, who, skill, others)
            uses.pay_plainly(ctx, who, skill)
            if skill.text:
                ctx.emit(AbilityTextRead(who.ref, name=skill.name, text=skill.text))


def modifier_terms(command: Command) -> tuple[Term, ...]:
    """Return the GM's modifier as a term, or no term if it is 0."""
    return nonzero_terms(Term(command.get(MOD, 0), "mod"))


def require_mech(who: Hero) -> None:
    """Refuse someone who has no mech."""
    if not who.sheet.mech:
        raise Refusal("mech.none", who=who)


def stat_terms(
    view: View[Sheet], who: Hero, stat: Stat, other: Hero | None, *, in_mech: bool = False
) -> tuple[Term, ...]:
    """Return a stat of theirs with its boosts, or their mech's. Refuse one that is not there."""
    allowed = MECH_STATS if in_mech else PERSONAL_STATS
    if stat not in allowed:
        raise Refusal("mech.stat", stat=stat)
    if in_mech:
        return (Term(who.sheet.mech_stats.get(stat, 0), stat),)
    boosts = plain_skills.boost_terms(view, who, stat, other)
    return (Term(who.sheet.stats.get(stat, 0), stat), *boosts)


def with_present_boosts(
    view: View[Sheet], who: Hero, terms: Sequence[Term], other: Hero | None
) -> tuple[Term, ...]:
    """Return the terms of an earlier roll of their own stat, with the boosts that they have now."""
    renewed: list[Term] = []
    for term in terms:
        if term.label != "boost":
            renewed.append(term)
        if term.label in PERSONAL_STATS:
            renewed += plain_skills.boost_terms(view, who, term.label, other)
    return tuple(renewed)


def roll_check(
    ctx: ActionContext[Sheet], who: Hero | None, terms: tuple[Term, ...], command: Command
) -> Roll:
    """Roll 2D6 and add the terms, unless the command gives the total."""
    given = typed_total(command)
    check = Check((_BASE_DICE,), terms, critical=_DOUBLE_SIX, fumble=_DOUBLE_ONE, given=given)
    return ctx.roll(check, who)


def degree_of(outcome: RollOutcome, *, reached: bool) -> Degree:
    """Return a roll's degree. 1,1 always fumbles; 6,6 is a critical only if the total is enough."""
    if outcome.fumble:
        return "fumble"
    if not reached:
        return "failure"
    return "critical" if outcome.critical else "success"


def judge_roll(ctx: ActionContext[Sheet], roll: Roll, difficulty: int | None) -> Degree:
    """Return a roll's degree against a difficulty. With none, any total is enough."""

    def verdict(outcome: RollOutcome) -> Degree:
        return degree_of(outcome, reached=difficulty is None or outcome.total >= difficulty)

    return ctx.resolver.judge(roll, verdict)


def lifted(degree: Degree, hero_points: int) -> Degree:
    """Return the degree raised one step for each hero point. Refuse to pass an overcritical."""
    index = DEGREES.index(degree)
    max_points = DEGREES.index("overcritical") - index
    if hero_points > max_points:
        raise Refusal("hero.too-many", degree=label("degree", degree), most=max_points)
    return DEGREES[index + hero_points]
