"""A skill or an item in a few words."""

from aoe_tui.core.context import View
from aoe_tui.core.messages import Atom, percent, say
from aoe_tui.core.rules.effects import described
from aoe_tui.games.aoe.character.costs import prices
from aoe_tui.games.aoe.character.risk import risk
from aoe_tui.games.aoe.character.sheet import Ability, Actor, Item, Sheet


def summary(view: View[Sheet], who: Actor, ability: Ability, *lead: Atom) -> Atom:
    traits = list(lead)
    if ability.area:
        traits.append(say("trait.area"))
    if ability.mod:
        traits.append(say("trait.mod", amount=ability.mod))
    if ability.extra_rd:
        traits.append(say("trait.extra-rd", amount=ability.extra_rd))
    if ability.power:
        traits.append(say("trait.power", amount=ability.power))
    if isinstance(ability, Item) and ability.offsets:
        traits.append(say("trait.offsets", count=ability.offsets))
    traits += [*described(view, ability), *prices(ability)]
    if ability.up and (danger := risk(view, who, 1)):
        traits.append(say("risk.after", chance=percent(danger)))
    return say("list.plain", items=traits) if traits else ""
