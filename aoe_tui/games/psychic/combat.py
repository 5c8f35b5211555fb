"""Attack and defence, and what becomes of the fallen (combat rules 2)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, cast

from aoe_tui.core.context import Play, View
from aoe_tui.core.dice.check import Check, Pool
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import MOD, TOTAL, WHO, given, naming, total_offer
from aoe_tui.core.grammar.value_types import FLAG, NAME, NONE, Maybe
from aoe_tui.core.messages import Refusal, label, say
from aoe_tui.core.model.attack import Strike
from aoe_tui.core.model.character import Effects, Side
from aoe_tui.core.model.roll import Term, nonzero
from aoe_tui.core.rules.contests import EDGES, succeeds
from aoe_tui.core.rules.fight import course, one_more
from aoe_tui.core.rules.fight.actions import Slot
from aoe_tui.core.rules.fight.blows import Blow, RolledStrike
from aoe_tui.core.rules.fight.targets import TARGETS, opponents, plain_attack
from aoe_tui.core.rules.health import become
from aoe_tui.core.verbs.attack import attack_verbs, defender_in
from aoe_tui.core.verbs.fight import FIGHT, open_fight
from aoe_tui.core.verbs.moves import GUARD, GUARDING
from aoe_tui.games.psychic.checks import OWN_TOTAL, percent
from aoe_tui.games.psychic.panels import skill_traits
from aoe_tui.games.psychic.sheet import SKILLS, Board, Element, Psychic, Sheet, Skill, stat_for

EVASION = 10
REVIVED_LIFE = 15


def _attacks(view: View[Sheet], who: Psychic) -> list[Skill]:
    barred = one_more.barred(view, who)
    return [skill for skill in who.sheet.skills if skill.attacks and skill.name not in barred]


def _offer_skill(view: View[Sheet], command: Command) -> Offer | None:
    skills = _attacks(view, view.who(command[WHO]))
    choices = [
        Choice(NONE, say("psychic.normal")),
        *(Choice(each.name, skill_traits(view, each)) for each in skills),
    ]
    return Offer(None, choices) if skills else None


SKILL = Word("skill", Maybe(NAME), offer=_offer_skill, spends=True)
CHAIN = Word("chain", FLAG)


def _skill(by: Psychic, command: Command) -> Skill | None:
    if (name := command.get(SKILL)) is None:
        return None
    if not (skill := SKILLS.find(by, name)).attacks:
        raise Refusal("psychic.no-attack", skill=skill.name)
    return skill


def covers_area(view: View[Sheet], by: Psychic, command: Command) -> bool:
    return bool((skill := _skill(by, command)) and skill.area)


def strike(p: Play[Sheet], by: Psychic, command: Command, slot: Slot) -> RolledStrike:
    """One roll serves all the targets."""
    skill = _skill(by, command)
    if skill and skill.name in slot.barred:
        p.object("one-more.barred", skill=skill.name)
    element = (skill and skill.element) or "physical"
    value = by.sheet.stat(stat_for(element)) + command.either(MOD, 0)
    roll, degree = percent(p, by, value, command)
    strike = Strike(
        by.id,
        roll,
        (skill or by.sheet).damage + (degree == "critical"),
        skills=[skill.name] if skill else [],
        effects=[Effects(heal=skill.heal, gives=skill.gives, cures=skill.cures)] if skill else [],
        element=element,
        failed=not succeeds(degree),
    )
    return RolledStrike(strike, say("psychic.rolled", value=value, degree=label("degree", degree)))


def answer(p: Play[Sheet], strike: Strike, target: Psychic, command: Command) -> Blow:
    element, sheet = cast(Element, strike.element), target.sheet
    weak = element in sheet.weak
    damage = (
        Term(strike.power, "power"),
        *nonzero(
            Term(2 * weak, "weak"),
            Term(-2 * (element in sheet.resist), "resistant"),
            Term(strike.pierce, "protection"),
            Term(-target.boost(GUARD), "guard"),
        ),
    )
    if strike.failed:
        return Blow("missed", None, damage, told={"defence": None})
    if element in sheet.immune:
        return Blow("blocked", say("psychic.immune", who=target), (), told={"defence": "immune"})
    value = sheet.stat(stat_for(element)) + command.either(MOD, 0)
    roll = p.roll(Check((Pool(1, 100),), given=given(command), bare=True), target)
    defence: Literal["evaded", "reduced", "full"] = p.resolver.judge(
        roll,
        lambda outcome: (
            "evaded" if outcome.total <= EVASION else "reduced" if outcome.total <= value else "full"
        ),
    )
    told = say("psychic.defends", who=target, roll=roll, value=value, defence=label("defence", defence))
    damage += nonzero(Term(-2 * (defence == "reduced"), "reduced"))
    return Blow(
        "blocked" if defence == "evaded" else "hit", told, damage, roll.total, weak, {"defence": defence}
    )


def choose(view: View[Sheet], who: Psychic, pick: Callable[[Sequence[Psychic]], Psychic]) -> Command:
    """The attack with the most damage times stat, against all whom it reaches."""
    command = plain_attack(view, who, pick)
    target = view.who(command[TARGETS][0])

    def reach(skill: Skill) -> list[Psychic]:
        return opponents(view, who) if skill.area else [target]

    def worth(skill: Skill) -> int:
        element = skill.element or "physical"
        sheets = [each.sheet for each in reach(skill) if element not in each.sheet.immune]
        damage = sum(
            max(0, skill.damage + 2 * (element in each.weak) - 2 * (element in each.resist))
            for each in sheets
        )
        return damage * who.sheet.stat(stat_for(element))

    best = max([Skill(name="", damage=who.sheet.damage), *_attacks(view, who)], key=worth)
    return command.but(skill=best.name or None, targets=tuple(each.name for each in reach(best)))


def healing(who: Psychic) -> None:
    if not who.up:
        raise Refusal("psychic.no-healing", who=who)


def harmed(p: Play[Sheet], who: Psychic, damage: int) -> None:
    if who.kind == "enemy" and not who.hp:
        p.emit("psychic.captured", who=who)


def fight_ends(p: Play[Sheet], winner: Side | None) -> None:
    """After a win the downed come back. With nobody up, the PCs left behind are lost."""
    members = [who for who in p.state.roster if who.id in course.running(p).members and who.side == "party"]
    if not p.state.standing("party"):
        for who in p.state.present("party"):
            if who.kind == "pc" and not who.gone:
                who.sheet.marks += 1
                become(p, who, "lost")
                p.emit("psychic.marked", who=who, marks=who.sheet.marks)
    elif winner == "party" and not cast(Board, p.state.board).chained:
        for who in members:
            if who.condition == "down":
                _revive(p, who)


def _revive(p: Play[Sheet], who: Psychic) -> None:
    who.hp = max(who.hp, min(REVIVED_LIFE, who.max_hp))
    become(p, who, "up")
    p.emit("hp.now", who=who, hp=who.hp, most=who.max_hp)


def _fight(p: Play[Sheet], command: Command) -> None:
    cast(Board, p.state.board).chained = command.either(CHAIN, False)
    open_fight(p, command)


def _rescue(p: Play[Sheet], command: Command) -> Result:
    who = p.who(command[WHO])
    if who.condition != "lost":
        raise Refusal("psychic.not-lost", who=who)
    p.emit("psychic.rescued", who=who)
    _revive(p, who)
    return {"hp": who.hp}


def _defending(prefix: str) -> list[Word[Any]]:
    def offer(view: View[Sheet], command: Command) -> Offer | None:
        who = defender_in(view, command)
        return total_offer(who) if who else None

    return [
        MOD.prefixed(prefix).offered(lambda view, command: offer(view, command) and Offer()),
        TOTAL.prefixed(prefix).offered(offer),
    ]


def _offer_lost(view: View[Sheet], command: Command) -> Offer:
    lost = naming(who for who in view.state.roster if who.condition == "lost")
    return Offer(lost[0].text if lost else None, lost)


VERBS = (
    *attack_verbs([SKILL, MOD, OWN_TOTAL, *EDGES], _defending),
    GUARDING,
    replace(FIGHT.adding(CHAIN), run=_fight),
    Verb("rescue", (WHO.offered(_offer_lost),), _rescue),
)
