"""The moves that someone may make in a fight, each with a rough idea of what it does."""

from collections.abc import Mapping, Sequence

from aoe_tui.api import (
    GUARD_STAT,
    AttackMove,
    Move,
    Moves,
    NamedEffects,
    Prospect,
    Usable,
    View,
    boosted,
    is_of_other,
    plain_skills,
    typical_sum,
)
from aoe_tui.games.psychic.combat import MAX_EVASION_FACE, REDUCED_DAMAGE
from aoe_tui.games.psychic.hit import RESISTED_DAMAGE, WEAK_DAMAGE
from aoe_tui.games.psychic.sheet import (
    STATS,
    Element,
    Psychic,
    Sheet,
    Skill,
    Stat,
    boosted_stat,
    normal_damage,
    stat_for,
)

_FACES = 100
_NOT_EVADED = _FACES - MAX_EVASION_FACE
"""How many faces of a defence let an attack through."""


class Attack(AttackMove, frozen=True, kw_only=True):
    """A way to attack."""

    element: Element
    value: int
    """What it is rolled against."""
    power: float
    deals: float = 0
    """The damage that comes on top, which nothing lessens."""


class Defence(Move, frozen=True, kw_only=True):
    """How someone defends. They have no choice."""

    stats: Mapping[Stat, int]
    affinities: Mapping[Element, int]
    """What an element adds to the damage."""
    immune: tuple[Element, ...]
    protection: float


class PsychicMoves(Moves[Attack, Defence]):
    """This game's moves."""

    scalable = {
        "attack": ("damage",),
        "hit": ("will", "pk", "esp"),
        "will": ("will",),
        "pk": ("pk",),
        "esp": ("esp",),
    }

    def attacks(
        self, view: View[Sheet], who: Psychic, barred: Sequence[str], circumstances: None
    ) -> list[Attack]:
        stats = _stats(view, who)
        joining = [ability for ability in _passives(view, who) if ability.joins("attack")]
        added = typical_sum(view, who, [ability.power for ability in joining])
        normal = normal_damage(boosted(view, who)) + added
        attacks = [Attack(element="physical", value=stats["will"], power=normal)]
        for skill in who.sheet.skills:
            if skill.is_attack and skill.name not in barred and _is_at_hand(view, who, skill):
                reaches_target = skill.on in (None, "other", "opponents")
                attack = Attack(
                    values={"skill": skill.name},
                    spent=0 if skill.costs_nothing else 1,
                    conditions=(skill,) if is_of_other(skill.if_) else (),
                    area=skill.area,
                    hits=skill.hits,
                    gives=tuple(skill.gives) if reaches_target else (),
                    element=skill.attack_element,
                    value=stats[stat_for(skill.attack_element)],
                    power=typical_sum(view, who, [skill.damage, skill.power]) + added,
                    deals=typical_sum(view, who, [skill.deals]) if reaches_target else 0,
                )
                attacks.append(attack)
        return attacks

    def defences(self, view: View[Sheet], who: Psychic, circumstances: None) -> list[Defence]:
        sheet = who.sheet
        own = [ability.protection for ability in _passives(view, who) if not ability.for_]
        defence = Defence(
            stats=_stats(view, who),
            affinities=dict.fromkeys(sheet.weak, WEAK_DAMAGE)
            | dict.fromkeys(sheet.resist, RESISTED_DAMAGE),
            immune=sheet.immune,
            protection=typical_sum(view, who, own) + who.boost(GUARD_STAT),
        )
        return [defence]

    def usable(self, view: View[Sheet], who: Psychic, barred: Sequence[str]) -> list[Usable]:
        skills = [
            Usable(skill, ("action",), skill.area)
            for skill in who.sheet.skills
            if not skill.is_attack and skill.name not in barred
        ]
        items = [Usable(item, ("action",)) for item in who.sheet.items if item.at_hand]
        return [
            usable
            for usable in (*skills, *items)
            if not (usable.ability.passive or usable.ability.when) and usable.ability.uses_left != 0
        ]

    def prospect(self, attack: Attack, defence: Defence) -> Prospect:
        if attack.element in defence.immune:
            return Prospect(0, 0, 0)
        chance = min(attack.value, _FACES) / _FACES * _NOT_EVADED / _FACES
        power = attack.power + defence.affinities.get(attack.element, 0) - defence.protection
        full = max(0, power) + attack.deals
        reduced = max(0, power + REDUCED_DAMAGE) + attack.deals
        reducing_faces = min(defence.stats[stat_for(attack.element)], _FACES) - MAX_EVASION_FACE
        share_reduced = max(0, reducing_faces) / _NOT_EVADED
        is_weak = defence.affinities.get(attack.element) == WEAK_DAMAGE
        return Prospect(chance, full + share_reduced * (reduced - full), full, is_weak)


def _is_at_hand(view: View[Sheet], who: Psychic, skill: Skill) -> bool:
    if is_of_other(skill.if_):
        return skill.uses_left != 0
    return plain_skills.can_choose(view, who, skill, ())


def _passives(view: View[Sheet], who: Psychic) -> Sequence[NamedEffects]:
    return plain_skills.passives(view, who, None)


def _stats(view: View[Sheet], who: Psychic) -> dict[Stat, int]:
    as_boosted = boosted(view, who)
    return {stat: max(0, boosted_stat(as_boosted, stat)) for stat in STATS}
