"""Romance and negotiation (3.14-5)."""

from aoe_tui.api import (
    DEFENDER,
    DEFENDER_DICE,
    FLAG,
    NAME,
    NUMBER,
    SUCCESS_ODDS,
    WHO,
    ActionContext,
    ActionSlot,
    Argument,
    Command,
    Prefill,
    Refusal,
    Result,
    Roll,
    Term,
    Verb,
    View,
    actions,
    fold,
    name_choices,
    nonzero_terms,
    other_side,
    require_alive,
    require_up,
    sum_terms,
)
from aoe_tui.games.aoe.campaign.scene_events import (
    BondFormed,
    Courted,
    Negotiated,
    Submitted,
    SuitAnswered,
    TruceOffered,
)
from aoe_tui.games.aoe.character.sheet import TYPES, Actor, Sheet, stat
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import check_arguments
from aoe_tui.games.aoe.checks.attempt import FIXED, Attempt, judged, make, plan

_TYPE_TARGETS = dict(zip(TYPES, range(45, 126, 10), strict=True))


def target_number(suitor: Actor, target: Actor) -> tuple[Term, ...]:
    own, theirs = suitor.sheet, target.sheet
    same_sex = theirs.sex is not None and own.sex is not None and fold(theirs.sex) == fold(own.sex)
    decades = 0 if theirs.age is None or own.age is None else abs(theirs.age - own.age) // 10
    return nonzero_terms(
        Term(_TYPE_TARGETS[theirs.type], name=theirs.type),
        Term(15 * same_sex, "same-sex"),
        Term(20 * (theirs.sex is None), "sex-unknown"),
        Term(10 * decades, "age-gap"),
        Term(15 * (theirs.age is None), "age-unknown"),
        Term(20 * (not theirs.human), "not-human"),
        Term(25 * (not theirs.humanoid), "not-humanoid"),
    )


def require_adult(who: Actor) -> None:
    if who.sheet.minor:
        raise Refusal("romance.minor", who=who)


def _prefill_target(view: View[Sheet], command: Command) -> Prefill:
    who = view.who(command[WHO])
    others = [each for each in view.state.present() if each is not who and not each.gone]
    choices = name_choices(
        sorted(others, key=lambda each: (each.kind == "enemy", each.side == who.side))
    )
    return Prefill(choices[0].text if choices else None, choices, asks=True)


TARGET = Argument("target", NAME, "slot", required=True, topic="courted", prefill=_prefill_target)
VS = Argument("vs", NUMBER, topic="romance-vs")
TALK = Argument("talk", FLAG)
HARDER = Argument("harder", FLAG)


def _suing(view: View[Sheet], command: Command, slot: ActionSlot | None = None) -> Attempt:
    return plan(view, view.who(command[WHO]), "romance", command, slot)


def _answering(view: View[Sheet], command: Command) -> Attempt | None:
    target = view.who(command[TARGET])
    answers = target.up and not (command.get(TALK) or target.has(Status.BERSERK))
    return plan(view, target, "romance", command.part(DEFENDER)) if answers else None


def _romance(ctx: ActionContext[Sheet], command: Command) -> Result:
    who, target = ctx.who(command[WHO]), ctx.who(command[TARGET])
    _validate(ctx, who, target, talk=command.get(TALK, False))
    terms = target_number(who, target) + nonzero_terms(
        Term(stat(target, "romance") * command.get(HARDER, False), "romance")
    )
    needed = command.get(VS, sum_terms(terms))
    slot = actions.begin(ctx, who) if ctx.state.running else None
    if not who.up:
        return {"vs": needed, "total": None, "success": False, "mutual": False}
    if VS not in command:
        ctx.hint("romance.target", terms=terms)
    ctx.meet(who, target)
    narrative.charge(ctx, who)
    who.sheet.tonight.courted += not command.get(TALK)
    if command.get(TALK):
        ctx.emit(Negotiated(who.ref, target.ref))
    else:
        ctx.emit(Courted(who.ref, target.ref))
    attempt = _suing(ctx, command, slot)
    roll = make(ctx, attempt)
    result = judged(ctx, attempt, roll, needed)
    mutual = (
        bool(result["success"])
        and not command.get(TALK)
        and _answer(ctx, who, target, roll, command)
    )
    if slot:
        actions.end(ctx, who)
    return {**result, "vs": needed, "mutual": mutual}


def _validate(ctx: ActionContext[Sheet], who: Actor, target: Actor, *, talk: bool) -> None:
    require_up(who)
    require_alive(target)
    actions.require_present(ctx, target)
    if target is who:
        raise Refusal("romance.self", who=who)
    if talk:
        return
    require_adult(who)
    require_adult(target)
    if target.kind == "enemy":
        raise Refusal("romance.enemy", who=target)
    if who.kind == "pc" and who.sheet.tonight.courted >= who.sheet.tier:
        ctx.refuse_unless_forced("romance.no-tries", who=who, tier=who.sheet.tier)


def _answer(
    ctx: ActionContext[Sheet], suitor: Actor, target: Actor, suit: Roll, command: Command
) -> bool:
    """Reaching the suitor's total makes it mutual. Otherwise, or with no answer, they obey."""
    mutual = False
    if attempt := _answering(ctx, command):
        with ctx.resolver.typing(command.get(DEFENDER_DICE)):
            roll = make(ctx, attempt)
        ctx.emit(SuitAnswered(who=target.ref, roll=roll))
        mutual = ctx.resolver.compare(roll, suit) >= 0
    if not mutual:
        target.sheet.obeys = suitor.name
        ctx.emit(Submitted(who=target.ref, suitor=suitor.ref))
        return False
    target.sheet.obeys = None if target.sheet.obeys == suitor.name else target.sheet.obeys
    for one, partner in ((suitor, target), (target, suitor)):
        if partner.name not in one.sheet.bonds:
            one.sheet.bonds += (partner.name,)
            one.sheet.tonight.bonded += (partner.name,) * (
                one.kind == "pc" and partner.kind != "pc"
            )
    ctx.emit(BondFormed(who=suitor.ref, target=target.ref))
    if ctx.state.running and ctx.state.standing(other_side(suitor.side)) == [target]:
        ctx.emit(TruceOffered(who=target.ref))
    return True


ROMANCE = Verb(
    "romance",
    (
        WHO,
        TARGET,
        TALK,
        VS,
        HARDER,
        *check_arguments(_suing),
        FIXED,
        *check_arguments(_answering, DEFENDER),
        FIXED.prefixed(DEFENDER),
        DEFENDER_DICE,
    ),
    _romance,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
)
