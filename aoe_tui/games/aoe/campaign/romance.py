"""The romance check, which serves for courting and for negotiation (3.14-5)."""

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
    boosted,
    fold,
    name_choices,
    nonzero_terms,
    require_alive,
    require_up,
    sum_terms,
)
from aoe_tui.games.aoe.campaign.scene_events import (
    AnswerBarred,
    BondFormed,
    Courted,
    DifficultySummed,
    Negotiated,
    Submitted,
    SuitAnswered,
    TruceOffered,
)
from aoe_tui.games.aoe.character import ties
from aoe_tui.games.aoe.character.sheet import Actor, NpcType, Sheet, stat, type_of
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import USUAL_CHECK_KEYS, check_arguments
from aoe_tui.games.aoe.checks.attempt import FIXED, Attempt
from aoe_tui.games.aoe.checks.making import judge_check, pay_and_roll, plan_check
from aoe_tui.games.aoe.checks.results import check_result

# What the target number is made of.
DIFFICULTY_BY_TYPE: dict[NpcType, int] = {
    "N": 45,
    "R": 55,
    "D": 65,
    "U": 75,
    "E": 85,
    "M": 95,
    "S": 105,
    "G": 115,
    "C": 125,
}
SAME_SEX = 15
SEX_UNKNOWN = 20
PER_DECADE_APART = 10
AGE_UNKNOWN = 15
NOT_HUMAN = 20
NOT_HUMANOID = 25


def _difficulty_terms(suitor: Sheet, courted: Actor) -> tuple[Term, ...]:
    """Return the terms that add up to the number that a suitor has to reach."""
    npc_type = type_of(courted)
    target = courted.sheet
    terms = [Term(DIFFICULTY_BY_TYPE[npc_type], name=npc_type)]
    if target.sex is None:
        terms.append(Term(SEX_UNKNOWN, "sex-unknown"))
    elif suitor.sex is not None and fold(suitor.sex) == fold(target.sex):
        terms.append(Term(SAME_SEX, "same-sex"))
    if target.age is None:
        terms.append(Term(AGE_UNKNOWN, "age-unknown"))
    elif suitor.age is not None:
        decades_apart = abs(target.age - suitor.age) // 10
        terms.append(Term(decades_apart * PER_DECADE_APART, "age-gap"))
    if not target.human:
        terms.append(Term(NOT_HUMAN, "not-human"))
    if not target.humanoid:
        terms.append(Term(NOT_HUMANOID, "not-humanoid"))
    return nonzero_terms(*terms)


def require_adult(who: Actor) -> None:
    """Refuse a romantic tie for anyone whose sheet says that they are under 18."""
    if who.sheet.minor:
        raise Refusal("romance.minor", who=who)


def _prefill_target(view: View[Sheet], command: Command) -> Prefill:
    """List the others who are present, opponents before allies, and plain enemies last."""
    suitor = view.who(command[WHO])
    others = [who for who in view.state.present() if who is not suitor and not who.gone]
    others.sort(key=lambda who: (who.kind == "enemy", who.side == suitor.side))
    choices = name_choices(others)
    return Prefill(choices[0].text if choices else None, choices, focused=True)


TARGET = Argument("target", NAME, "slot", required=True, topic="courted", prefill=_prefill_target)
VS = Argument("vs", NUMBER, topic="romance-vs")
TALK = Argument("talk", FLAG)
HARDER = Argument("harder", FLAG)


def _plan_suit(view: View[Sheet], command: Command, slot: ActionSlot | None = None) -> Attempt:
    """Return the suitor's check."""
    others = [view.who(command[TARGET])] if TARGET in command else []
    return plan_check(view, view.who(command[WHO]), "romance", command, slot, others)


def _plan_answer(view: View[Sheet], command: Command) -> Attempt | None:
    """Return the target's check, or None if they are down or berserk, or this is only talk."""
    target = view.who(command[TARGET])
    if command.get(TALK) or not target.up or target.has(Status.BERSERK):
        return None
    return plan_check(
        view, target, "romance", command.part(DEFENDER), others=[view.who(command[WHO])]
    )


def _romance(ctx: ActionContext[Sheet], command: Command) -> Result:
    """Roll a romance check, which in a fight is a main action.

    A success calls for the target's answer. Negotiation (`talk`) has none, and uses up no try.
    """
    suitor = ctx.who(command[WHO])
    target = ctx.who(command[TARGET])
    negotiating = command.get(TALK, False)
    _validate_pair(ctx, suitor, target)
    if not negotiating:
        _validate_courting(ctx, suitor, target)
    terms = _difficulty_terms(suitor.sheet, target)
    if command.get(HARDER):
        terms += nonzero_terms(Term(stat(boosted(ctx, target), "romance"), "romance"))
    needed = command.get(VS, sum_terms(terms))

    slot = actions.begin(ctx, suitor) if ctx.state.running else None
    if not suitor.up:  # They fell as the action started.
        return {"vs": needed, "total": None, "success": False, "mutual": False}
    if VS not in command:
        ctx.hint("romance.target", terms=terms)
    ctx.meet(suitor, target)
    narrative.charge(ctx, suitor)
    if negotiating:
        ctx.emit(Negotiated(suitor.ref, target.ref))
    else:
        suitor.sheet.tonight.courted += 1
        ctx.emit(Courted(suitor.ref, target.ref))
    if VS not in command:
        ctx.emit(DifficultySummed(list(terms)))
    attempt = _plan_suit(ctx, command, slot)
    roll = pay_and_roll(ctx, attempt).roll
    foe_courts_party = suitor.side == "foes" and target.side == "party"
    roll, success = judge_check(
        ctx, attempt, roll, needed, other=target, other_wins_ties=foe_courts_party
    )

    mutual = False
    if success and not negotiating:
        mutual = _roll_answer(ctx, target, roll, command)
        if mutual:
            _form_bond(ctx, suitor, target)
        else:
            target.sheet.obeys = suitor.ref
            ctx.emit(Submitted(who=target.ref, suitor=suitor.ref))
        _offer_truce(ctx, suitor, target, mutual=mutual)
    if slot:
        actions.end(ctx, suitor)
    return {**check_result(roll, success), "vs": needed, "mutual": mutual}


def _validate_pair(ctx: ActionContext[Sheet], suitor: Actor, target: Actor) -> None:
    """Refuse unless the suitor is up, and the target is someone else who is alive and present."""
    require_up(suitor)
    require_alive(target)
    actions.require_present(ctx, target)
    if target is suitor:
        raise Refusal("romance.self", who=suitor)


def _validate_courting(ctx: ActionContext[Sheet], suitor: Actor, target: Actor) -> None:
    """Refuse a minor, a plain enemy, or a PC who has had as many tries tonight as their tier."""
    require_adult(suitor)
    require_adult(target)
    if target.kind == "enemy":
        raise Refusal("romance.enemy", who=target)
    if suitor.kind == "pc" and suitor.sheet.tonight.courted >= suitor.sheet.tier:
        ctx.refuse_unless_forced("romance.no-tries", who=suitor, tier=suitor.sheet.tier)


def _roll_answer(ctx: ActionContext[Sheet], target: Actor, suit: Roll, command: Command) -> bool:
    """Roll the target's answer if they can give one, and return whether it reaches the suit."""
    attempt = _plan_answer(ctx, command)
    if attempt is None:
        status = Status.BERSERK if target.up else Status.DOWN
        ctx.emit(AnswerBarred(target.ref, status=status.value))
        return False
    with ctx.resolver.using_faces(command.get(DEFENDER_DICE)):
        answer = pay_and_roll(ctx, attempt).roll
    ctx.emit(SuitAnswered(who=target.ref, roll=answer))
    return ctx.resolver.compare(answer, suit) >= 0


def _form_bond(ctx: ActionContext[Sheet], suitor: Actor, target: Actor) -> None:
    """Bond the two, so that neither obeys the other any more."""
    ties.follow_names(ctx, [suitor, target])
    _record_bond(suitor, target)
    _record_bond(target, suitor)
    ctx.emit(BondFormed(who=suitor.ref, target=target.ref))


def _offer_truce(ctx: ActionContext[Sheet], suitor: Actor, target: Actor, *, mutual: bool) -> None:
    """Offer to end the fight if the last of a side has been won over by an opponent."""
    if not ctx.state.running or suitor.side == target.side:
        return
    won_over = [suitor, target] if mutual and suitor.side == "foes" else [target]
    for who in won_over:
        if ctx.state.standing(who.side) == [who]:
            ctx.emit(TruceOffered(who=who.ref))
            return


def _record_bond(who: Actor, partner: Actor) -> None:
    """Write a new bond on one sheet. A PC's bond with a non-PC brings a gift next session."""
    if who.sheet.obeys and who.sheet.obeys.id == partner.id:
        who.sheet.obeys = None
    if any(tie.id == partner.id for tie in who.sheet.bonds):
        return
    who.sheet.bonds += (partner.ref,)
    if who.kind == "pc" and partner.kind != "pc":
        who.sheet.tonight.bonded += (partner.ref,)


ROMANCE = Verb(
    "romance",
    (
        WHO,
        TARGET,
        TALK,
        VS,
        HARDER,
        *check_arguments(_plan_suit),
        FIXED,
        *check_arguments(_plan_answer, DEFENDER),
        FIXED.prefixed(DEFENDER),
        DEFENDER_DICE,
    ),
    _romance,
    rolls=True,
    odds_measure=SUCCESS_ODDS,
    usual=("talk", "vs", "harder", *USUAL_CHECK_KEYS, "mod"),
)
