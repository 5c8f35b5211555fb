"""Which skills and items can be used by themselves, and when that takes the main action."""

from collections.abc import Sequence

from aoe_tui.api import ActionContext, ActionSlot, Choice, Refusal, UseRules, View
from aoe_tui.games.aoe.character import costs
from aoe_tui.games.aoe.character.sheet import Actor, Item, Sheet, Skill
from aoe_tui.games.aoe.character.traits import summary


def usable(who: Actor) -> list[Skill | Item]:
    """What is worth offering: skills of their own timing, and items that do something."""
    skills = [skill for skill in who.sheet.skills if _stands_alone(skill)]
    items = [item for item in who.sheet.items if item.count and not (item.weapon or item.equipped)]
    return [
        *skills,
        *(
            each
            for each in items
            if each.heal or each.gives or each.cures or each.boost or each.text
        ),
    ]


def _stands_alone(skill: Skill) -> bool:
    acts = skill.heal or skill.gives or skill.cures or skill.boost
    timed = not skill.for_ or {"prep", "action", "free"} & set(skill.for_)
    return not skill.passive and bool(timed or (skill.support and acts))


def _require_usable(who: Actor, thing: Skill | Item) -> None:
    if isinstance(thing, Item):
        if not thing.awake:
            raise Refusal("item.dormant", item=thing.name, rank=thing.dormant or "")
        if not thing.count:
            raise Refusal("shelved.none-left", who=who, item=thing.name)
    elif thing.passive:
        raise Refusal("skill.passive", skill=thing.name)
    elif not (_stands_alone(thing) or thing.support):
        raise Refusal("skill.joins-check", skill=thing.name, purposes=thing.for_)
    elif thing.for_ == ("prep",) and not (who.up or thing.support):
        raise Refusal("who.down", who=who)


class AoeUseRules(UseRules[Skill | Item]):
    def owned(self, who: Actor) -> Sequence[Skill | Item]:
        return [*who.sheet.skills, *who.sheet.items]

    def choices(self, view: View[Sheet], who: Actor) -> Sequence[Choice]:
        return [Choice(each.name, summary(view, who, each)) for each in usable(who)]

    def takes_action(self, ctx: ActionContext[Sheet], who: Actor, thing: Skill | Item) -> bool:
        _require_usable(who, thing)
        fight = ctx.state.running
        if "free" in thing.for_ or ("prep" in thing.for_ and (not fight or fight.phase == "prep")):
            return False
        if "prep" in thing.for_ and "action" not in thing.for_:
            ctx.refuse_unless_forced("skill.prep-only", skill=thing.name)
            return False
        return not thing.support if isinstance(thing, Skill) else who.up

    def pay(
        self, ctx: ActionContext[Sheet], who: Actor, thing: Skill | Item, slot: ActionSlot | None
    ) -> None:
        costs.pay(ctx, who, thing, slot)
