"""A skill or an item in a few words."""

from aoe_tui.api import Displayable, View, describe_effects, message, percent
from aoe_tui.games.aoe.character.costs import prices
from aoe_tui.games.aoe.character.risk import risk
from aoe_tui.games.aoe.character.sheet import Ability, Actor, Item, Sheet


def summary(view: View[Sheet], who: Actor, ability: Ability, *lead: Displayable) -> Displayable:
    traits = list(lead)
    if ability.area:
        traits.append(message("trait.area"))
    if ability.mod:
        traits.append(message("trait.mod", amount=ability.mod))
    if ability.extra_rd:
        traits.append(message("trait.extra-rd", amount=ability.extra_rd))
    if ability.power:
        traits.append(message("trait.power", amount=ability.power))
    if isinstance(ability, Item) and ability.offsets:
        traits.append(message("trait.offsets", count=ability.offsets))
    traits += [*describe_effects(view, ability), *prices(ability)]
    if ability.up and (danger := risk(view, who, 1)):
        traits.append(message("risk.after", chance=percent(danger)))
    return message("list.plain", items=traits) if traits else ""
