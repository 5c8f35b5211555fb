"""Firing the timed skills of a moment: the passive ones first, and then the offers."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from aoe_tui.core.context import ActionContext
from aoe_tui.core.events.actions import AbilityTextRead
from aoe_tui.core.events.skills import OfferDeclined, SkillFired, SkillSettled
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.abilities import Moment, NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.offer import Offer
from aoe_tui.core.model.skill_index import Held
from aoe_tui.core.rules.amounts import Scope, applies
from aoe_tui.core.rules.boosts import scope_of
from aoe_tui.core.rules.skills import effects

MAX_FIRINGS = 1000
"""How many timed skills one action may set off."""

MAX_DEPTH = 60
"""How many of them may each be set off by the one before."""


class MomentRunner:
    """Runs one coming of a moment. A subclass adds the effects that only its moments have."""

    def __init__(
        self,
        ctx: ActionContext,
        moment: Moment,
        subjects: Sequence[Character],
        other: Character | None = None,
        amount: int = 0,
    ) -> None:
        """`subjects` are those to whom it comes. With none, it comes to everyone."""
        self.ctx = ctx
        self.moment = moment
        self.subjects = subjects
        self.other = other
        self._amount = amount

    @property
    def amount(self) -> int:
        """The damage in question."""
        return self._amount

    def allows(self, held: Held) -> bool:
        """Return whether a skill can do its work here, its condition and its cost aside."""
        ability = held.ability
        if self.moment == "down" and held.holder.hp:  # They are saved already.
            heals_holder = ability.heal and ability.on in (None, "self")
            return not (heals_holder or ability.becomes)
        return True

    def act(self, held: Held, scope: Scope, answer: Mapping[str, Any] | None) -> None:
        """Apply a skill's effects. `answer` has the values of its `react`, if it was offered."""
        effects.apply(self.ctx, held.ability, scope, nobodys=held.is_status)

    def before_firing(self) -> None:
        """Called before each skill fires, and before each offer."""

    def run(self) -> None:
        """Fire each passive skill that can, and then offer the rest for as long as any is taken."""
        offered = []
        for held in self._concerned(self.ctx.skills.get(self.moment, ())):
            if not (held.ability.passive or held.ability.is_reminder):
                offered.append(held)
            elif self._can_fire(held):
                self._fire(held, None)
        while offered:
            offered = self._offer(offered)

    def _concerned(self, skills: Sequence[Held]) -> Sequence[Held]:
        """Return those of these skills whose holders the moment comes to."""
        if not self.subjects:
            return skills
        first = self.subjects[0]
        if self.moment == "ally-hit":
            side = first.side
            return [
                held for held in skills if held.holder.side == side and held.holder is not first
            ]
        ids = {subject.id for subject in self.subjects}
        if self.moment != "turn-start":
            return [held for held in skills if held.holder.id in ids]
        return [
            held
            for held in skills
            if (held.ability.when == "turn-start" and held.holder.id in ids)
            or (held.ability.when == "foe-turn-start" and held.holder.side != first.side)
        ]

    def _scope(self, held: Held) -> Scope:
        return scope_of(held.holder, self.other, self.amount)

    def _can_fire(self, held: Held) -> bool:
        ctx = self.ctx
        ability = held.ability
        if not (held.is_still_held and ability.at_hand and ctx.state.is_standing(held.holder)):
            return False
        if any(_is_same_skill(held, outer) for outer in ctx.firing) or not self.allows(held):
            return False
        if not (ability.costs_nothing or ctx.game.can_pay(held.holder, _to_pay_for(held))):
            return False
        scope = self._scope(held)
        return applies(ctx, ability, scope) and self._has_work(ability, scope)

    def _has_work(self, ability: NamedEffects, scope: Scope) -> bool:
        """Return whether a skill would do anything. One that would not is not spent."""
        if ability.does_nothing or ability.changes_the_hit:
            return True
        if ability.cover or ability.reroll or ability.becomes:
            return True
        if ability.summon and self.ctx.state.running:
            return True
        return ability.reaches_someone and bool(effects.receivers(self.ctx, ability, scope))

    def _offer(self, offered: list[Held]) -> list[Held]:
        """Offer those that can be used now, and fire any that is taken. Return those left."""
        ready = [held for held in self._concerned(offered) if self._can_fire(held)]
        if not ready:
            return []
        self.before_firing()
        offers = [self._offer_of(held) for held in ready]
        reaction = self.ctx.choose_offer(self.ctx, offers)
        if reaction.taken:
            taken = ready[offers.index(reaction.taken)]
            self._fire(taken, reaction.values)
            return [held for held in offered if held is not taken]
        for held in ready:
            if reaction.decliner in (None, held.holder.id):
                self.ctx.emit(OfferDeclined(held.holder.ref, held.ability.name, self.moment))
        return [held for held in offered if reaction.decliner not in (None, held.holder.id)]

    def _offer_of(self, held: Held) -> Offer:
        assert held.ability.when
        return Offer(
            holder=held.holder.id,
            name=held.ability.name,
            moment=held.ability.when,
            about=self.subjects[0].id if len(self.subjects) == 1 else None,
            other=self.other.id if self.other else None,
            amount=self.amount,
        )

    def _fire(self, held: Held, answer: Mapping[str, Any] | None) -> None:
        ctx = self.ctx
        holder, ability, _ = held
        assert ability.when
        ctx.firings += 1
        if ctx.firings > MAX_FIRINGS:
            raise Refusal("timed.too-many", most=MAX_FIRINGS, who=holder, name=ability.name)
        if len(ctx.firing) >= MAX_DEPTH:
            raise Refusal("timed.too-deep", most=MAX_DEPTH, who=holder, name=ability.name)
        self.before_firing()
        ctx.emit(SkillFired(holder.ref, ability.name, ability.when))
        if not ability.costs_nothing:
            _pay(ctx, held)
        if ability.text:
            ctx.emit(AbilityTextRead(holder.ref, name=ability.name, text=ability.text))
        ctx.firing.append(held)
        self.act(held, self._scope(held), answer)
        ctx.firing.pop()
        ctx.emit(SkillSettled(holder.ref))


def fire(
    ctx: ActionContext,
    moment: Moment,
    subjects: Sequence[Character],
    other: Character | None,
    amount: int,
) -> None:
    """Run a moment that has no effects of its own. `ActionContext.reach` calls this."""
    MomentRunner(ctx, moment, subjects, other, amount).run()


def _is_same_skill(held: Held, outer: Held) -> bool:
    """Return whether two are one skill. A summon's is the same on every copy that it makes."""
    if held.ability.name != outer.ability.name:
        return False
    if held.holder is outer.holder:
        return True
    return held.ability.summon is not None and held.ability.summon == outer.ability.summon


def _to_pay_for(held: Held) -> NamedEffects:
    """Return a skill as its holder pays for it. Each holder of a status has uses of their own."""
    if held.is_status:
        return replace(held.ability, used=held.holder.status_uses.get(held.ability.name, 0))
    return held.ability


def _pay(ctx: ActionContext, held: Held) -> None:
    ability = _to_pay_for(held)
    ctx.game.pay(ctx, held.holder, ability)
    if held.is_status and ability.used:
        held.holder.status_uses[ability.name] = ability.used
