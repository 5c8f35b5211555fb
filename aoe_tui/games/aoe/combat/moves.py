"""The moves that someone may make in a fight, each with a rough idea of what it does."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from aoe_tui.api import (
    GUARD_STAT,
    AttackMove,
    Move,
    Moves,
    NamedEffects,
    Prospect,
    Spread,
    Strike,
    Toll,
    Usable,
    View,
    boosted,
    chance_above_zero,
    is_of_other,
    plain_skills,
    spread_of,
    sum_terms,
    typical_sum,
)
from aoe_tui.games.aoe.character import costs, damage, statuses
from aoe_tui.games.aoe.character.kit import Ability, Item, Skill
from aoe_tui.games.aoe.character.risk import last_check_of
from aoe_tui.games.aoe.character.sheet import RELEASE_LIMIT, Actor, Sheet
from aoe_tui.games.aoe.character.statuses import POISON_LOSS, Status
from aoe_tui.games.aoe.checks.attempt import Attempt
from aoe_tui.games.aoe.checks.dice import CONVERGE
from aoe_tui.games.aoe.combat import use
from aoe_tui.games.aoe.combat.choices import Support, attempts, is_up

_TIE = 0.5
"""What winning ties is worth, in points of a total."""


class Attack(AttackMove, frozen=True, kw_only=True):
    """A way to attack."""

    total: Spread
    power: float
    pierce: float = 0
    ignores_protection: bool = False
    deals: float = 0
    """The damage that comes on top, which no protection lessens."""
    wins_ties: bool


class Evasion(Move, frozen=True, kw_only=True):
    """A way to evade."""

    total: Spread | None
    """None if they cannot evade."""
    halves_attack: bool
    protection: float


class Circumstances(NamedTuple):
    """What someone's moves depend on, besides themselves."""

    supports: list[Support]
    falls_first: bool
    """Whether poison will take their last HP as their action starts."""


class AoeMoves(Moves[Attack, Evasion]):
    """This game's moves."""

    scalable = {key: (key,) for key in ("attack", "hit", "defence", "evade", "initiative")}

    def circumstances(self, view: View[Sheet], who: Actor) -> Circumstances:
        supports = [
            Support(holder.name, skill)
            for holder, skill in view.listed(_support_skills)
            if holder.id != who.id and holder.side == who.side and _can_support(view, holder, skill)
        ]
        return Circumstances(supports, who.hp <= POISON_LOSS and who.has(Status.POISON))

    def attacks(
        self, view: View[Sheet], who: Actor, barred: Sequence[str], circumstances: Circumstances
    ) -> list[Attack]:
        if who.has(Status.BOUND) or circumstances.falls_first:
            return []
        return [
            _attack(view, attempt)
            for attempt in attempts(view, who, "attack", barred, circumstances.supports)
        ]

    def defences(
        self, view: View[Sheet], who: Actor, circumstances: Circumstances
    ) -> list[Evasion]:
        protection = _protection(view, who)
        if statuses.bar_to_evading(who):
            return [Evasion(total=None, halves_attack=False, protection=protection)]
        return [
            Evasion(
                **_price(attempt),
                total=spread_of(attempt.check),
                halves_attack=who.has(Status.FOCUS),
                protection=protection
                + typical_sum(view, who, [rider.protection for rider in attempt.payoff.effects]),
            )
            for attempt in attempts(view, who, "evade", (), circumstances.supports)
        ]

    def usable(self, view: View[Sheet], who: Actor, barred: Sequence[str]) -> list[Usable]:
        if who.has(Status.BOUND):
            return []
        return [
            Usable(ability, _when_usable(ability), ability.area)
            for ability in use.usable(who)
            if costs.can_pay(who, ability)
            and ability.name not in barred
            and (isinstance(ability, Skill) or ability.awake)
        ]

    def prospect(self, attack: Attack, defence: Evasion) -> Prospect:
        protection = max(0, defence.protection - attack.pierce)
        if attack.ignores_protection:
            protection = 0
        dealt = max(0, attack.power - protection) + attack.deals
        if defence.total is None:
            return Prospect(1, dealt, dealt)
        total = attack.total.halved() if defence.halves_attack else attack.total
        margin = total.mean - defence.total.mean + (_TIE if attack.wins_ties else -_TIE)
        chance = chance_above_zero(margin, total.variance + defence.total.variance)
        return Prospect(chance, dealt, dealt)

    def as_rolled(self, view: View[Sheet], strike: Strike) -> Attack:
        by = view.state.characters[strike.by]
        return Attack(
            total=Spread(strike.roll.total),
            power=strike.power + typical_sum(view, by, [rider.power for rider in strike.effects]),
            pierce=strike.pierce,
            ignores_protection=any(rider.pierce for rider in strike.effects),
            wins_ties=by.side == "party",
        )

    def is_up(self, ability: NamedEffects) -> bool:
        return isinstance(ability, Ability) and is_up(ability)

    def toll(self, who: Actor) -> Toll | None:
        sheet = who.sheet
        if who.kind != "pc" or sheet.tonight.last_check:
            return None
        return Toll(sheet.tonight.ups, last_check_of(who), RELEASE_LIMIT - sheet.release)


def _support_skills(view: View[Sheet]) -> list[tuple[Actor, Skill]]:
    return [
        (who, skill) for who in view.state.roster for skill in who.sheet.skills if skill.support
    ]


def _can_support(view: View[Sheet], holder: Actor, skill: Skill) -> bool:
    is_able = view.state.is_standing(holder) and skill in holder.sheet.skills
    return (
        is_able
        and costs.can_pay(holder, skill)
        and plain_skills.meets_condition(view, holder, skill, ())
    )


def _attack(view: View[Sheet], attempt: Attempt) -> Attack:
    who = attempt.who
    payoff = attempt.payoff
    weapon = attempt.weapon
    on_target = [rider for rider in payoff.effects if rider.on in (None, "other", "opponents")]
    rolled_power = [rider.power for rider in payoff.effects]
    if weapon and isinstance(weapon.value, str):
        rolled_power.append(weapon.value)
    lowered = -typical_sum(view, who, [rider.protection for rider in payoff.effects])
    return Attack(
        **_price(attempt),
        area=any(ability.area for ability in attempt.abilities),
        hits=payoff.hits,
        gives=tuple(status for rider in on_target for status in rider.gives),
        total=spread_of(attempt.check),
        power=payoff.power + typical_sum(view, who, rolled_power),
        pierce=(damage.pierce(weapon) or 0) + lowered,
        ignores_protection=any(rider.pierce for rider in payoff.effects),
        deals=typical_sum(view, who, [rider.deals for rider in on_target]),
        wins_ties=who.side == "party",
    )


def _price(attempt: Attempt) -> dict[str, Any]:
    """Return what every move says of a check: its words, and what they cost."""
    paid: list[Ability] = [*attempt.skills, *(skill for _, skill in attempt.support)]
    if attempt.weapon and attempt.purpose == "attack" and not attempt.weapon.when:
        paid.append(attempt.weapon)
    limited = [ability for ability in paid if not ability.costs_nothing]
    rd = sum(skill.cost for skill in attempt.skills)
    command = attempt.command
    if any(ability.if_ for ability in paid):  # Poison, or paying, may yet change what it reads.
        command = command.with_values(force=True)
    return {
        "values": command.values,
        "spent": len(limited) + rd + attempt.command.get(CONVERGE, 0),
        "is_up": any(map(is_up, paid)),
        "conditions": tuple(skill for skill in attempt.skills if is_of_other(skill.if_)),
    }


def _protection(view: View[Sheet], who: Actor) -> float:
    armour = [item.value for item in who.sheet.equipped_items if item.category == "armour"]
    rolled = typical_sum(view, who, [value for value in armour if isinstance(value, str)])
    return sum_terms(damage.protection(boosted(view, who))) + rolled + who.boost(GUARD_STAT)


def _when_usable(ability: Skill | Item) -> tuple[Literal["prep", "free", "action"], ...]:
    """Return when `use` takes it. This follows `AoeUseRules.takes_action`."""
    if "free" in ability.for_:
        return ("prep", "free")
    if "prep" in ability.for_:
        return ("prep", "action") if "action" in ability.for_ else ("prep",)
    if isinstance(ability, Skill) and ability.support:
        return ("prep", "free")
    return ("action",)
