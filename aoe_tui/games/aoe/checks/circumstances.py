"""What at the table makes more of a skill matter to advice than its three numbers.

Advice takes a skill as a modifier, power and RD, of which more is never worse. Whatever else of it
can change the odds is its *trait*, and ways are only compared if they have the same traits.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from msgspec import Struct

from aoe_tui.api import (
    Held,
    NamedEffects,
    View,
    filled,
    is_of_damage,
    is_of_other,
    passives_of_an_attack,
    references_in,
    scope_of,
)
from aoe_tui.games.aoe.character.kit import Skill
from aoe_tui.games.aoe.character.orders import Order
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.checks.attempt import Attempt

_SETTLED_BEFORE_PAYING = ("mod", "extra-rd")


class Circumstances(Struct, frozen=True):
    """How the skills at the table bear on one check."""

    attacks: bool = False
    repeats: bool = False
    """Whether it is an attack of several hits."""
    rerolls: bool = False
    """Whether a passive skill may roll it again."""
    rerolls_alike: bool = False
    """Whether such a reroll is the same roll again, against the same thing."""
    reads_payment: bool = False
    """Whether anything refers to a value that paying for a skill changes."""
    roll_reads_payment: bool = False
    """Whether that can change who wins a roll, and not just what a hit does."""
    reads_damage: bool = False
    """Whether anything before a hit's damage refers to it, so that more power may deal less."""
    drifts: bool = False
    """Whether one strike may change the chance of the next."""
    misses_may_pay: bool = False
    """Whether a failed roll may help a later one, so that a better roll may do worse."""
    shared_orders: frozenset[tuple[int, Order]] = frozenset()
    """The orders that timed skills are paid from, each with its owner's id."""

    @property
    def power_may_hurt(self) -> bool:
        """Whether more power may deal less, as it does if the target is out before the last hit."""
        return self.attacks and (self.repeats or self.reads_damage)

    def trait_of(self, owner: Actor, written: Skill, skill: Skill) -> str:
        """Return a skill's trait, or nothing. `skill` is `written` as settled for this check."""
        parts: list[object] = []
        if isinstance(skill.mod, str):
            parts.append(("mod", skill.mod))
        if isinstance(skill.extra_rd, str):
            parts.append(("rd", skill.extra_rd))
        if self.attacks:
            later_power = skill.power if isinstance(skill.power, str) else 0
            if later_power or skill.protection or skill.pierce:
                condition = skill.if_ if is_of_other(skill.if_) else ""
                parts.append((owner.id, later_power, skill.protection, skill.pierce, condition))
            if skill.hits > 1:
                parts.append(("hits", skill.hits))
        is_settled_again = self.repeats or (self.rerolls and self.reads_payment)
        if (is_settled_again and has_references(written)) or (self.repeats and has_effects(skill)):
            parts.append((owner.id, skill.name))
        is_shared = skill.cost and (owner.id, skill.order) in self.shared_orders
        if is_shared or (self.reads_payment and (skill.cost or skill.up)):
            parts.append((owner.id, skill.order, skill.cost, skill.up))
        return repr(parts) if parts else ""


def circumstances_of(view: View[Sheet], attempt: Attempt, *, may_repeat: bool) -> Circumstances:
    """Return a check's circumstances. `may_repeat` says if it can be made with several hits."""
    attacks = attempt.purpose == "attack"
    if not (view.skills or may_repeat):
        return Circumstances(attacks)
    passives = list(passives_of_an_attack(view))
    varying = [held for held in view.skills.get("varying", ()) if has_references(held.ability)]
    rerolls = any(held.ability.reroll and held.holder.id == attempt.who.id for held in passives)
    rolls_again = rerolls or may_repeat
    after_a_miss = [
        ability
        for holder, ability, _ in passives
        if (ability.when == "evaded" and may_repeat)
        or (ability.when == "failed" and holder.id == attempt.who.id)
    ]
    # Healing and damage help a later roll only through something that refers to them.
    helps_later = has_effects if varying else _changes_values
    before_damage = [
        text
        for held in [*passives, *varying]
        if held.ability.when not in ("damaged", "down", "dealt")
        for key, text in held.ability.expressions
        if held.ability.when or key in ("if", "power", "protection")
    ]
    readers = list(_payment_readers(view, attempt, [*passives, *varying], rolls_again=rolls_again))
    return Circumstances(
        attacks,
        rerolls=rerolls,
        rerolls_alike=not any(_unsettles_a_reroll(held, attempt.who) for held in passives),
        reads_payment=bool(readers),
        roll_reads_payment=any(rolls_again or _bears_on_a_roll(*reader) for reader in readers),
        reads_damage=any(map(is_of_damage, before_damage)),
        drifts=bool(varying) or any(_acts_on_rolls(held) for held in passives),
        misses_may_pay=rolls_again and any(map(helps_later, after_a_miss)),
        shared_orders=frozenset(_orders_paid_from(passives)),
    )


def has_references(ability: NamedEffects) -> bool:
    """Return whether any of its amounts, or its condition, refers to a value."""
    return any(references_in(text) for _, text in ability.expressions)


def has_effects(ability: NamedEffects) -> bool:
    """Return whether it does anything to anyone, besides adding to a roll and to a hit's sum."""
    return bool(ability.reaches_someone or ability.summon or ability.becomes)


def _changes_values(ability: NamedEffects) -> bool:
    return bool(
        ability.boost or ability.gives or ability.cures or ability.summon or ability.becomes
    )


def _unsettles_a_reroll(held: Held, roller: Actor) -> bool:
    """Return whether a passive may change either side between a failure and its reroll."""
    ability = held.ability
    if ability.when != "failed":
        return False
    if held.holder.id != roller.id:
        return ability.reroll
    return has_effects(ability) or (isinstance(ability, Skill) and ability.cost > 0)


def _acts_on_rolls(held: Held) -> bool:
    return held.ability.reroll or has_effects(held.ability)


def _orders_paid_from(passives: Sequence[Held]) -> Iterator[tuple[int, Order]]:
    for holder, ability, _ in passives:
        if isinstance(ability, Skill) and ability.order and ability.cost:
            yield holder.id, ability.order


def _bears_on_a_roll(ability: NamedEffects, key: str) -> bool:
    if ability.when:
        return ability.when == "failed"
    return key in ("if", "boost", *_SETTLED_BEFORE_PAYING)


def _payment_readers(
    view: View[Sheet], attempt: Attempt, skills: Sequence[Held], *, rolls_again: bool
) -> Iterator[tuple[NamedEffects, str]]:
    """Yield each skill and key that would read differently once the roller's side has paid."""
    roller = attempt.who
    skills = [held for held in skills if has_references(held.ability)]
    if not skills:
        return
    paid = {who.id: _after_paying(who) for who in view.state.present(roller.side)}
    for holder, ability, _ in skills:
        before = scope_of(holder, roller)
        after = scope_of(paid.get(holder.id, holder), paid.get(roller.id, roller))
        is_read_first = holder.id in paid and not rolls_again
        for key, text in ability.expressions:
            if is_read_first and key in _SETTLED_BEFORE_PAYING:
                continue
            if filled(view, text, before) != filled(view, text, after):
                yield ability, key


def _after_paying(who: Actor) -> Actor:
    """Return a copy of someone who has paid with all of their RD, an UP and a convergence."""
    copy = deepcopy(who)
    sheet = copy.sheet
    for order in sheet.orders:
        sheet.gain_rd(order, -sheet.rd_on([order]))
    sheet.tonight.ups += 1
    sheet.tonight.converged += 1
    return copy
