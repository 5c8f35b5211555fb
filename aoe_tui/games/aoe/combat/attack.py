"""Attack, evasion, fleeing and what the start and the end of a fight bring (3.2, 3.8, 3.13, 3.14-7)."""

from collections.abc import Sequence

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.notation import read_sum
from aoe_tui.core.grammar.arguments import Command, Word
from aoe_tui.core.grammar.value_types import FLAG
from aoe_tui.core.messages import Refusal, label, say
from aoe_tui.core.model.attack import Outcome, Strike
from aoe_tui.core.model.character import Boost, Side, other
from aoe_tui.core.model.roll import Term, nonzero, total
from aoe_tui.core.rules.fight import actions, course, order
from aoe_tui.core.rules.fight.actions import Slot
from aoe_tui.core.rules.fight.blows import Blow, RolledStrike
from aoe_tui.core.rules.health import become
from aoe_tui.core.verbs.moves import GUARD
from aoe_tui.games.aoe.board import board
from aoe_tui.games.aoe.character import damage, statuses
from aoe_tui.games.aoe.character.sheet import Actor, Sheet, stat
from aoe_tui.games.aoe.character.statuses import Status
from aoe_tui.games.aoe.checks.attempt import make, plan, succeed

ABSORB = Word("absorb", FLAG)


def covers_area(view: View[Sheet], by: Actor, command: Command) -> bool:
    return any(each.area for each in plan(view, by, "attack", command, actions.slot_of(view, by)).abilities)


def strike(p: Play[Sheet], by: Actor, command: Command, slot: Slot) -> RolledStrike:
    attempt = plan(p, by, "attack", command, slot)
    roll, weapon = make(p, attempt), attempt.weapon
    strike = Strike(
        by.id,
        roll,
        attempt.power,
        damage.pierce(weapon) or 0,
        [skill.name for skill in attempt.skills],
        weapon.name if weapon else None,
        attempt.effects,
    )
    return RolledStrike(strike)


def answer(p: Play[Sheet], strike: Strike, target: Actor, command: Command) -> Blow:
    if command.get(ABSORB) and not target.has(Status.ABSORB):
        raise Refusal("condition.not-held", who=target, status=label("status", Status.ABSORB))
    outcome: Outcome = "hit"
    defence = None
    attempt = plan(p, target, "evade", command)
    if bar := statuses.bar_to_evading(target):
        told = say("evade.cannot", who=target, status=label("status", bar))
    else:
        roll, focus = make(p, attempt), statuses.focus(target)
        defence, told = roll.total, say("evade.rolled", who=target, roll=roll)
        if focus:
            told = say("evade.focused", who=target, roll=roll, against=focus.apply(strike.roll.total))
        outcome = _outcome(
            p.state.characters[strike.by], target, p.resolver.compare(roll, strike.roll, focus)
        )
        if outcome == "missed":
            succeed(p, attempt)
    sums = (
        Term(strike.power, "power"),
        *nonzero(Term(strike.pierce - total(damage.protection(target)), "protection")),
        *nonzero(Term(-target.boost(GUARD), "guard")),
    )
    if outcome == "hit" and command.get(ABSORB):
        sums += _absorb(target, total(sums))
    return Blow(outcome, told, sums, defence)


def _outcome(by: Actor, target: Actor, evasion: int) -> Outcome:
    """The party wins ties with foes, two PCs draw, and otherwise the defender wins (3.2)."""
    if evasion < 0 or (evasion == 0 and (by.side, target.side) == ("party", "foes")):
        return "hit"
    return "draw" if evasion == 0 and by.kind == target.kind == "pc" else "missed"


def _absorb(target: Actor, dealt: int) -> tuple[Term, ...]:
    """As much own defence as helps, keeping at least 1."""
    given_up = max(0, min(dealt, stat(target, "defence") - 1))
    if given_up:
        target.boosts.append(Boost("defence", -given_up))
    return nonzero(Term(-given_up, "absorbed"))


def escapes(p: Play[Sheet], who: Actor, command: Command, slot: Slot) -> bool:
    """A speed check against the fastest opponent, who rolls first."""
    attempt = plan(p, who, "speed", command, slot)
    pursuers = p.state.standing(other(who.side))
    against = order.roll_speed(p, max(pursuers, key=_pace)) if pursuers else None
    roll = make(p, attempt)
    p.emit("initiative.rolled", who=who, roll=roll)
    if escaped := against is None or p.resolver.compare(roll, against) >= (who.side != "party"):
        succeed(p, attempt)
    return escaped


def _pace(who: Actor) -> tuple[int, float]:
    """Between stat blocks of equal speed, the better average initiative is the faster."""
    check = read_sum(who.sheet.initiative or "0")
    mean = total(check.terms) + sum(pool.sign * pool.count * (pool.sides + 1) / 2 for pool in check.pools)
    return statuses.speed(who), mean


def entered(p: Play[Sheet], newcomers: Sequence[Actor]) -> None:
    """A boss's release dice go into each PC's release total at once."""
    for boss in newcomers:
        if boss.side == "foes" and boss.sheet.release_dice:
            for who in p.state.present("party"):
                if who.kind == "pc" and not who.gone:
                    roll = p.roll(read_sum(boss.sheet.release_dice), who, set_off=True)
                    who.sheet.release = max(0, who.sheet.release + roll.total)
                    p.emit("release.forced", who=who, roll=roll, release=who.sheet.release)


def fight_ends(p: Play[Sheet], winner: Side | None) -> None:
    """A wiped party survives, unless it faced true evil. A god's fall brings the final choice."""
    foes = [who for who in p.state.roster if who.id in course.running(p).members and who.side == "foes"]
    if any(foe.sheet.god and not foe.up for foe in foes) and board(p).world_limit is not None:
        board(p).god_fell = True
        p.emit("world.god-fell")
    if not p.state.standing("party") and any(foe.sheet.true_evil for foe in foes):
        for who in p.state.present("party"):
            if who.kind == "pc" and not who.gone:
                become(p, who, "lost")
