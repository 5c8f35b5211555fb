"""Which skills and items can be used by themselves, and when that takes the main action."""

from collections.abc import Sequence

from aoe_tui.api import (
    ActionContext,
    ActionSlot,
    Choice,
    Refusal,
    UseRules,
    View,
    holds,
    one_more,
    scope_of,
)
from aoe_tui.games.aoe.character import costs
from aoe_tui.games.aoe.character.kit import Item, Skill
from aoe_tui.games.aoe.character.sheet import Actor, Sheet
from aoe_tui.games.aoe.character.traits import describe_ability

_TIMINGS_OUTSIDE_CHECKS = frozenset({"prep", "action", "free"})


def usable(who: Actor) -> list[Skill | Item]:
    """Return what is worth listing for `use`.

    That is the skills that stand alone, then the carried items that have an effect or a text.
    """
    abilities: list[Skill | Item] = [skill for skill in who.sheet.skills if _stands_alone(skill)]
    for item in who.sheet.items:
        carried = item.count and not item.weapon and not item.equipped
        if carried and not item.when and (item.text or not item.does_nothing):
            abilities.append(item)
    return abilities


def _stands_alone(skill: Skill) -> bool:
    """Return whether a skill does something without joining a check."""
    if skill.passive or skill.when:
        return False
    if not skill.for_ or _TIMINGS_OUTSIDE_CHECKS.intersection(skill.for_):
        return True
    return skill.support and skill.reaches_someone


def _in_preparation(view: View[Sheet]) -> bool:
    fight = view.state.running
    return fight is not None and fight.phase == "prep"


def _can_use_now(view: View[Sheet], who: Actor, ability: Skill | Item) -> bool:
    """Return whether they can pay for it, its condition holds, and this is a time for it."""
    if not costs.can_pay(who, ability) or (isinstance(ability, Item) and not ability.awake):
        return False
    if ability.if_ and not _holds_against_anyone(view, who, ability.if_):
        return False
    if "free" in ability.for_ or view.state.running is None:
        return True
    is_support = isinstance(ability, Skill) and ability.support
    if _in_preparation(view):
        return "prep" in ability.for_ or is_support or not who.up
    if "prep" in ability.for_ and "action" not in ability.for_:
        return False
    return isinstance(ability, Item) or ability.name not in one_more.barred(view, who)


def _holds_against_anyone(view: View[Sheet], who: Actor, condition: str) -> bool:
    """Judge a condition as `use` does, which counts boosts even for a passive item."""
    return any(holds(view, condition, scope_of(who, other)) for other in view.state.present())


def _require_usable_item(who: Actor, item: Item) -> None:
    if not item.awake:
        raise Refusal("item.dormant", item=item.name, rank=item.dormant or "")
    if not item.count:
        raise Refusal("shelved.none-left", who=who, item=item.name)


def _require_usable_skill(who: Actor, skill: Skill) -> None:
    if skill.passive:
        raise Refusal("skill.passive", skill=skill.name)
    if skill.support:
        return
    if not _stands_alone(skill):
        raise Refusal("skill.joins-check", skill=skill.name, purposes=skill.for_)
    if skill.for_ == ("prep",) and not who.up:
        raise Refusal("who.down", who=who)


class AoeUseRules(UseRules[Skill | Item]):
    """This game's rules for the `use` verb."""

    def owned(self, who: Actor) -> Sequence[Skill | Item]:
        """Return all their skills and items, whether or not they can be used."""
        return [*who.sheet.skills, *who.sheet.items]

    def choices(self, view: View[Sheet], who: Actor) -> Sequence[Choice]:
        """Return what they can use now, each with a summary.

        In preparation, what is for that comes first. Then what costs nothing comes before the rest.
        """
        preparing = _in_preparation(view)

        def rank(ability: Skill | Item) -> tuple[bool, bool]:
            return preparing and "prep" not in ability.for_, not ability.costs_nothing

        abilities = [ability for ability in usable(who) if _can_use_now(view, who, ability)]
        return [
            Choice(ability.name, describe_ability(view, who, ability), ability.text)
            for ability in sorted(abilities, key=rank)
        ]

    def is_likely(self, view: View[Sheet], who: Actor, ability: Skill | Item) -> bool:
        """In preparation, never start on something that has a cost and is not for that time."""
        if _in_preparation(view) and "prep" not in ability.for_ and not ability.costs_nothing:
            return False
        return super().is_likely(view, who, ability)

    def takes_action(self, ctx: ActionContext[Sheet], who: Actor, ability: Skill | Item) -> bool:
        """Return whether using it takes the main action, and refuse what cannot be used now."""
        if isinstance(ability, Item):
            _require_usable_item(who, ability)
        else:
            _require_usable_skill(who, ability)

        if "free" in ability.for_:
            return False
        if "prep" in ability.for_:
            fight = ctx.state.running
            if fight is None or fight.phase == "prep":
                return False
            if "action" not in ability.for_:
                ctx.refuse_unless_forced("skill.prep-only", skill=ability.name)
                return False
        if isinstance(ability, Skill):
            return not ability.support
        return who.up  # Someone who is down has no main action, but can still use items (3.10).

    def pay(
        self, ctx: ActionContext[Sheet], who: Actor, ability: Skill | Item, slot: ActionSlot | None
    ) -> None:
        """Pay its cost, as for a skill or an item in a check."""
        costs.pay(ctx, who, ability, slot)
