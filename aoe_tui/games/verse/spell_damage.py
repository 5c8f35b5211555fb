"""A spell's damage: working it out, dealing it, and dealing it anew after hero points (3-3)."""

from msgspec.structs import replace

from aoe_tui.api import (
    ActionContext,
    Amount,
    AmountRoller,
    Degree,
    HpChanged,
    SkillFired,
    View,
    boosted,
    lose_hp,
    lower_hp,
    plain_skills,
    resume_for,
    scope_of,
    set_condition,
    standing_scope,
    work_out,
)
from aoe_tui.games.verse.board import Casting, Target
from aoe_tui.games.verse.events import DamageRule, DamageTakenBack, SpellDamaged
from aoe_tui.games.verse.sheet import Hero, Sheet, Skill, boosted_protection


class SpellDamage:
    """The damage of one casting, as it is settled. One roll of an amount serves all targets."""

    def __init__(self, ctx: ActionContext[Sheet], casting: Casting, degree: Degree) -> None:
        self._ctx = ctx
        self._casting = casting
        self._caster = ctx.state.characters[casting.caster.who]
        self._key = damage_key(casting.spell, degree)
        self._amounts = AmountRoller(ctx, casting.spell.name)

    def deal(self, target: Target, resistance: Degree) -> int:
        """Deal the damage to one target as their resistance allows, and return it."""
        ctx = self._ctx
        spell = self._casting.spell
        who = ctx.state.characters[target.who]
        rule = _damage_rule(resistance, relentless=spell.relentless)
        amount: Amount = getattr(spell, self._key)
        if rule == "stopped" and isinstance(amount, str):  # It lands nowhere, so it is not rolled.
            take_back_damage(ctx, target, 0)
            return 0
        self._work_out_power(amount)
        if target.protection is None and target.power and rule not in ("direct", "stopped"):
            target.protection = self._protection_of(who, target.power)
        protection = target.protection or 0
        damage = _damage(target.power, protection, rule)
        take_back_damage(ctx, target, damage)
        if amount:
            ctx.emit(SpellDamaged(who.ref, damage, target.power, protection, rule))
        if damage:
            take_hp(ctx, target, self._caster, damage)
        return damage

    def _work_out_power(self, amount: Amount) -> None:
        """Work out the power against every target, unless that of this degree is known."""
        casting = self._casting
        if casting.damage_key == self._key:
            return
        casting.damage_key = self._key
        for target in casting.targets:
            if who := self._ctx.state.characters.get(target.who):
                scope = scope_of(self._caster, who)
                target.power = max(0, self._amounts.value(amount, scope, self._key))

    def _protection_of(self, who: Hero, power: int) -> int:
        """Return their magic protection, with what their passives and the spell add to it."""
        ctx = self._ctx
        caster = self._caster
        spell = self._casting.spell
        protection = boosted_protection(boosted(ctx, who, caster))
        for passive in plain_skills.passives(ctx, who, caster):
            damage = max(0, power - protection)
            scope = replace(standing_scope(who, caster), amount=damage)
            protection += work_out(ctx, passive.protection, scope, passive.name)
        if any(skill.pierce for skill in [spell, *plain_skills.passives(ctx, caster, who)]):
            protection = min(protection, 0)
        scope = scope_of(caster, who, max(0, power - protection))
        return protection + self._amounts.value_for_one(spell.protection, scope, "protection")


def take_hp(ctx: ActionContext[Sheet], target: Target, by: Hero, damage: int) -> None:
    """Take the damage off their HP. No moment comes to them twice for one casting or clash."""
    who = ctx.state.characters[target.who]
    sheet = who.sheet
    first_event = len(ctx.events)
    reaches_zero = 0 < who.hp <= damage
    target.hp_taken = min(damage, who.hp)
    if target.reached_zero:
        lower_hp(ctx, who, damage)
    else:
        lose_hp(ctx, who, damage, by=by, damage=not target.was_hurt)
    target.was_hurt = True
    target.reached_zero = target.reached_zero or reaches_zero
    target.is_final = who.sheet is not sheet or any(
        isinstance(event, SkillFired) and event.moment == "down" and event.who.id == who.id
        for event in ctx.events[first_event:]
    )


def damage_key(spell: Skill, degree: Degree) -> str:
    """Return the key of a spell's damage at this degree, or at the next one down that has one."""
    if degree == "overcritical" and spell.overcritical is not None:
        return "overcritical"
    if degree in ("critical", "overcritical") and spell.critical is not None:
        return "critical"
    return "damage"


def damage_stands(view: View[Sheet], target: Target) -> bool:
    """Return whether skills have answered a spell's damage in a way that cannot be taken back.

    That is so once a `down` skill has fired or the target has changed form, and once their fall
    has ended a fight at a table with `fight-end` skills.
    """
    if target.is_final:
        return True
    fight = view.state.fight
    has_ended = fight is not None and not view.state.running and target.who in fight.members
    return target.reached_zero and has_ended and "fight-end" in view.skills


def _damage_rule(resistance: Degree, *, relentless: bool) -> DamageRule:
    """Return how a resistance of this degree changes a spell's damage."""
    if resistance == "fumble":
        return "direct"
    if resistance == "failure":
        return "protected"
    if resistance == "success":
        return "halved"
    if resistance == "critical" and relentless:
        return "relentless"
    return "stopped"


def _damage(power: int, protection: int, rule: DamageRule) -> int:
    """Return what a spell deals after the target's magic protection and resistance."""
    if rule == "direct":
        return power
    if rule == "stopped":
        return 0
    past_protection = max(0, power - protection)
    return past_protection if rule == "protected" else past_protection // 2


def take_back_damage(ctx: ActionContext[Sheet], target: Target, new_damage: int) -> None:
    """Give back what was taken before. The target is up if the new damage will spare them."""
    if not target.hp_taken:
        return
    who = ctx.state.characters[target.who]
    who.hp = min(who.max_hp + new_damage, who.hp + target.hp_taken)
    target.hp_taken = 0
    ctx.emit(DamageTakenBack(who.ref))
    if not new_damage:
        ctx.emit(HpChanged(who.ref, hp=who.hp, most=who.max_hp))
    if who.hp > new_damage:
        resume_for(ctx, who)
        set_condition(ctx, who, "up")
