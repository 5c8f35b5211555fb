"""Landing one hit: its sum, the moments that come before the damage, and its effects."""

from collections.abc import Mapping
from typing import Any

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.actions import AttackHit
from aoe_tui.core.events.skills import HitCovered
from aoe_tui.core.model.abilities import Effects, Moment, Rider
from aoe_tui.core.model.attack import Attack, Defence, Overrides
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.roll import Term, nonzero_terms, sum_terms
from aoe_tui.core.model.skill_index import Held
from aoe_tui.core.rules.amounts import Scope, work_out
from aoe_tui.core.rules.fight.blows import Blow, Hit
from aoe_tui.core.rules.health import fall_if_at_zero, lose_hp
from aoe_tui.core.rules.skills import effects
from aoe_tui.core.rules.skills.moments import MomentRunner

_BEFORE_DAMAGE: tuple[Moment, ...] = ("hitting", "ally-hit", "hit")


def new_hit(view: View, attack: Attack, defence: Defence, blow: Blow, gm: Overrides) -> Hit:
    """Return a hit as it stands before any amount is worked out, or any skill fires."""
    characters = view.state.characters
    strike = attack.strike
    hit = Hit(
        by=characters[strike.by],
        target=characters[defence.who],
        strike=strike,
        defence=defence,
        power=strike.power + gm.power,
        reductions=blow.reductions,
    )
    if gm.protection:
        hit.added_protection = (Term(gm.protection, "protection"),)
    return hit


def hint_damage(ctx: ActionContext, hit: Hit, gm: Overrides) -> None:
    """Tell a form what a hit would deal, unless skills have yet to add to the sum."""
    if gm.damage is None:
        riders = [*hit.strike.effects, *hit.defence.effects]
        topics = {*_BEFORE_DAMAGE, "varying"}
        if any(rider.changes_the_hit for rider in riders) or not topics.isdisjoint(ctx.skills):
            return
    damage = _damage_so_far(ctx, hit, gm)
    key = "hint.fells" if damage >= hit.target.hp else "hint.hit"
    ctx.hint(key, who=hit.target, damage=damage, hp=hit.target.hp)


def land(ctx: ActionContext, attack: Attack, hit: Hit, gm: Overrides) -> int:
    """Deal a hit's damage and effects, and return the damage. Someone else may end up taking it."""
    if ctx.skills or hit.strike.effects or hit.defence.effects:
        _Landing(ctx, attack, hit, gm).prepare()
    target = hit.target
    if hit.is_void or not target.up:  # A skill may have felled them before the damage.
        return 0
    if gm.damage is None:
        terms = ctx.game.damage_terms(ctx, hit)
        if hit.defence.absorbs:
            terms += ctx.game.absorb(ctx, target, sum_terms(terms))
    else:
        terms = (Term(gm.damage, "ruled"),)
    damage = max(0, sum_terms(terms))
    ctx.emit(AttackHit(who=target.ref, sum=list(terms), damage=damage))
    sheet_that_was_hit = target.sheet
    lose_hp(ctx, target, damage, by=hit.by)
    for rider in hit.strike.effects:
        scope = effects.rider_scope(ctx, rider, target, damage)
        if scope and target.sheet is sheet_that_was_hit:  # A new form starts clean.
            effects.apply_to_target(ctx, rider, hit.by, scope)
    fall_if_at_zero(ctx, target)
    return damage


def _damage_so_far(view: View, hit: Hit, gm: Overrides) -> int:
    if gm.damage is not None:
        return gm.damage
    return max(0, sum_terms(view.game.damage_terms(view, hit)))


class _Landing:
    """What happens between a hit and its damage."""

    def __init__(self, ctx: ActionContext, attack: Attack, hit: Hit, gm: Overrides) -> None:
        self.ctx = ctx
        self.attack = attack
        self.hit = hit
        self.gm = gm
        self._evaders_protection: tuple[Term, ...] = ()

    def prepare(self) -> None:
        """Add the amounts of both sides' skills to the sum, and then run the moments."""
        ctx = self.ctx
        hit = self.hit
        if self.gm.damage is None:
            ctx.game.work_out_gear(ctx, hit)
        for rider in hit.strike.effects:
            self._add_rider(rider, hit.target)
        attackers_count = len(hit.added_protection)
        for rider in hit.defence.effects:
            self._add_rider(rider, hit.by)
        self._evaders_protection = hit.added_protection[attackers_count:]
        for moment in _BEFORE_DAMAGE:
            if moment in ctx.skills and hit.target.up:
                _BeforeDamage(self, moment).run()

    def _add_rider(self, rider: Rider, other: Character) -> None:
        if not rider.changes_the_hit:
            return
        damage = _damage_so_far(self.ctx, self.hit, self.gm)
        if scope := effects.rider_scope(self.ctx, rider, other, damage):
            self.add_to_sum(rider, scope)

    def add_to_sum(self, skill: Effects, scope: Scope) -> None:
        """Work out a skill's power and protection, unless the GM has given the damage."""
        if self.gm.damage is not None:
            return
        hit = self.hit
        power = work_out(self.ctx, skill.power, scope, skill.name)
        hit.added_power += nonzero_terms(Term(power, name=skill.name))
        protection = work_out(self.ctx, skill.protection, scope, skill.name)
        hit.added_protection += nonzero_terms(Term(protection, name=skill.name))
        hit.pierces = hit.pierces or skill.pierce

    def can_cover(self, who: Character) -> bool:
        """Return whether they may take this hit: only one may, and no party to the attack."""
        is_involved = who is self.hit.by or who.id in self.attack.targets
        return self.hit.covered is None and not is_involved

    def cover(self, who: Character) -> None:
        """Let someone take the hit. They do not evade, and the target's evasion is no help."""
        hit = self.hit
        self.ctx.emit(HitCovered(who.ref, hit.target.ref))
        hit.covered = hit.target
        hit.target = who
        hit.defence = Defence(who.id)
        hit.reductions = ()
        hit.added_protection = tuple(
            term
            for term in hit.added_protection
            if not any(term is own for own in self._evaders_protection)
        )
        if immunity := self.ctx.game.immunity(who, hit.strike):
            self.ctx.emit(immunity)
            hit.is_void = True
        elif self.gm.damage is None:
            self.ctx.game.work_out_gear(self.ctx, hit)


class _BeforeDamage(MomentRunner):
    """One of the moments at which a hit can still be changed."""

    def __init__(self, landing: _Landing, moment: Moment) -> None:
        hit = landing.hit
        if moment == "hitting":
            super().__init__(landing.ctx, moment, [hit.by], hit.target)
        else:
            super().__init__(landing.ctx, moment, [hit.target], hit.by)
        self._landing = landing

    @property
    def amount(self) -> int:
        return _damage_so_far(self.ctx, self._landing.hit, self._landing.gm)

    def allows(self, held: Held) -> bool:
        target = self._landing.hit.target
        has_covered = self.moment == "ally-hit" and held.holder is target
        if has_covered or self._landing.hit.is_void or not target.up:
            return False
        return not held.ability.cover or self._landing.can_cover(held.holder)

    def act(self, held: Held, scope: Scope, answer: Mapping[str, Any] | None) -> None:
        if held.ability.cover:
            self._landing.cover(held.holder)
            self.subjects = [held.holder]
        self._landing.add_to_sum(held.ability, scope)
        super().act(held, scope, answer)
