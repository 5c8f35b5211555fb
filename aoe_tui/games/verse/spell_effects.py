"""A spell's effects other than its damage, and taking them back after hero points (3-3)."""

from aoe_tui.api import ActionContext, BoostEnded, Effects, effects, needs_other, scope_of, statuses
from aoe_tui.games.verse.board import Casting, Target
from aoe_tui.games.verse.sheet import Hero, Sheet


class SpellEffects:
    """The effects of one casting, as it is settled. One roll of an amount serves all targets."""

    def __init__(self, ctx: ActionContext[Sheet], casting: Casting) -> None:
        self._ctx = ctx
        self._casting = casting
        self._caster = ctx.state.characters[casting.caster.who]
        self._delivery = effects.Delivery(ctx, casting.spell, self._caster)

    def apply_to(self, target: Target, damage: int) -> None:
        """Apply them to a target who failed to resist, if they are among its receivers.

        If it lands on them again, only the statuses and boosts that were taken back return.
        """
        ctx = self._ctx
        spell = self._casting.spell
        who = ctx.state.characters[target.who]
        scope = scope_of(self._caster, who, damage)
        if target.statuses_given or target.is_boosted:
            return
        if spell.on and who not in effects.receivers(ctx, spell, scope):
            return
        missing = {name: count for name, count in spell.gives.items() if not who.has(name)}
        if target.took_effect:
            due = Effects(
                name=spell.name, gives=missing, boost={**target.boosts}, turns=spell.turns
            )
            effects.Delivery(ctx, due, self._caster).to(who, scope)
        else:
            self._delivery.to(who, scope)
            if spell.boost and not who.gone:  # They are the last that were given.
                given = who.boosts[-len(spell.boost) :]
                target.boosts = {boost.stat: boost.amount for boost in given}
        target.took_effect = True
        target.statuses_given = list(missing)
        target.is_boosted = bool(target.boosts)

    def take_back(self, target: Target) -> None:
        """End the statuses and boosts that the spell gave before hero points had it resisted."""
        ctx = self._ctx
        who = ctx.state.characters[target.who]
        for status in target.statuses_given:
            if who.has(status):
                statuses.end(ctx, who, status)
        target.statuses_given = []
        if target.is_boosted:
            for stat, amount in target.boosts.items():
                self._end_boost(who, stat, amount)
        target.is_boosted = False

    def _end_boost(self, who: Hero, stat: str, amount: int) -> None:
        spell = self._casting.spell
        source = spell.name if spell.turns else ""
        for boost in who.boosts:
            if (boost.stat, boost.amount, boost.source) == (stat, amount, source):
                who.boosts.remove(boost)
                self._ctx.emit(BoostEnded(who.ref, stat, amount))
                return

    def apply_once(self, other: Hero | None, damage: int) -> None:
        """Summon, transform, and reach those whom `on` names though they are no targets.

        `other` is the first who failed to resist, and `damage` all that the spell dealt.
        """
        ctx = self._ctx
        casting = self._casting
        spell = casting.spell
        if casting.took_effect or (other is None and needs_other(spell)):
            return
        casting.took_effect = True
        effects.change_holder(ctx, spell, self._caster)
        if spell.on in (None, "other"):
            return
        scope = scope_of(self._caster, other, damage)
        target_ids = {target.who for target in casting.targets}
        for who in effects.receivers(ctx, spell, scope):
            if who.up and who.id not in target_ids:
                self._delivery.to(who, scope)
