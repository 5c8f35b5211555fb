"""Romance and negotiation (3.14-5)."""

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import DEFENDER, DEFENDER_DICE, SUCCESS, WHO, naming
from aoe_tui.core.grammar.value_types import FLAG, NAME, NUMBER
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import other
from aoe_tui.core.model.roll import Roll, Term, nonzero, total
from aoe_tui.core.rules.fight import actions
from aoe_tui.core.rules.fight.actions import Slot
from aoe_tui.core.rules.health import require_alive, require_up
from aoe_tui.core.text import fold
from aoe_tui.games.aoe.character.sheet import TYPES, Actor, Sheet, stat
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks import narrative
from aoe_tui.games.aoe.checks.arguments import check_words
from aoe_tui.games.aoe.checks.attempt import FIXED, Attempt, judged, make, plan

_TYPE_TARGETS = dict(zip(TYPES, range(45, 126, 10), strict=True))


def target_number(suitor: Actor, target: Actor) -> tuple[Term, ...]:
    own, theirs = suitor.sheet, target.sheet
    same_sex = theirs.sex is not None and own.sex is not None and fold(theirs.sex) == fold(own.sex)
    decades = 0 if theirs.age is None or own.age is None else abs(theirs.age - own.age) // 10
    return nonzero(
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


def _offer_target(view: View[Sheet], command: Command) -> Offer:
    who = view.who(command[WHO])
    others = [each for each in view.state.present() if each is not who and not each.gone]
    choices = naming(sorted(others, key=lambda each: (each.kind == "enemy", each.side == who.side)))
    return Offer(choices[0].text if choices else None, choices, asks=True)


TARGET = Word("target", NAME, "slot", required=True, topic="courted", offer=_offer_target)
VS = Word("vs", NUMBER, topic="romance-vs")
TALK = Word("talk", FLAG)
HARDER = Word("harder", FLAG)


def _suing(view: View[Sheet], command: Command, slot: Slot | None = None) -> Attempt:
    return plan(view, view.who(command[WHO]), "romance", command, slot)


def _answering(view: View[Sheet], command: Command) -> Attempt | None:
    target = view.who(command[TARGET])
    answers = target.up and not (command.get(TALK) or target.has(Status.BERSERK))
    return plan(view, target, "romance", command.part(DEFENDER)) if answers else None


def _romance(p: Play[Sheet], command: Command) -> Result:
    who, target = p.who(command[WHO]), p.who(command[TARGET])
    _vet(p, who, target, talk=command.either(TALK, False))
    terms = target_number(who, target) + nonzero(
        Term(stat(target, "romance") * command.either(HARDER, False), "romance")
    )
    needed = command.either(VS, total(terms))
    slot = actions.begin(p, who) if p.state.running else None
    if not who.up:
        return {"vs": needed, "total": None, "success": False, "mutual": False}
    if VS not in command:
        p.hint("romance.target", terms=terms)
    p.meet(who, target)
    narrative.charge(p, who)
    who.sheet.tonight.courted += not command.get(TALK)
    p.emit("romance.talks" if command.get(TALK) else "romance.courts", who=who, target=target)
    attempt = _suing(p, command, slot)
    roll = make(p, attempt)
    result = judged(p, attempt, roll, needed)
    mutual = bool(result["success"]) and not command.get(TALK) and _answer(p, who, target, roll, command)
    if slot:
        actions.end(p, who)
    return {**result, "vs": needed, "mutual": mutual}


def _vet(p: Play[Sheet], who: Actor, target: Actor, *, talk: bool) -> None:
    require_up(who)
    require_alive(target)
    actions.require_present(p, target)
    if target is who:
        raise Refusal("romance.self", who=who)
    if talk:
        return
    require_adult(who)
    require_adult(target)
    if target.kind == "enemy":
        raise Refusal("romance.enemy", who=target)
    if who.kind == "pc" and who.sheet.tonight.courted >= who.sheet.tier:
        p.object("romance.no-tries", who=who, tier=who.sheet.tier)


def _answer(p: Play[Sheet], suitor: Actor, target: Actor, suit: Roll, command: Command) -> bool:
    """Reaching the suitor's total makes it mutual. Otherwise, or with no answer, they obey."""
    mutual = False
    if attempt := _answering(p, command):
        with p.resolver.typing(command.get(DEFENDER_DICE)):
            roll = make(p, attempt)
        p.emit("romance.answers", who=target, roll=roll)
        mutual = p.resolver.compare(roll, suit) >= 0
    if not mutual:
        target.sheet.obeys = suitor.name
        p.emit("romance.obeys", who=target, suitor=suitor)
        return False
    target.sheet.obeys = None if target.sheet.obeys == suitor.name else target.sheet.obeys
    for one, partner in ((suitor, target), (target, suitor)):
        if partner.name not in one.sheet.bonds:
            one.sheet.bonds += (partner.name,)
            one.sheet.tonight.bonded += (partner.name,) * (one.kind == "pc" and partner.kind != "pc")
    p.emit("romance.mutual", who=suitor, target=target)
    if p.state.running and p.state.standing(other(suitor.side)) == [target]:
        p.emit("romance.truce", who=target)
    return True


ROMANCE = Verb(
    "romance",
    (
        WHO,
        TARGET,
        TALK,
        VS,
        HARDER,
        *check_words(_suing),
        FIXED,
        *check_words(_answering, DEFENDER),
        FIXED.prefixed(DEFENDER),
        DEFENDER_DICE,
    ),
    _romance,
    rolls=True,
    gauge=SUCCESS,
)
