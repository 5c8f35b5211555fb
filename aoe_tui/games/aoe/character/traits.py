"""Describing a skill or an item in a few words, for forms and panels."""

from aoe_tui.api import Displayable, View, describe_effects, describe_timing, message, percent
from aoe_tui.games.aoe.character.costs import prices
from aoe_tui.games.aoe.character.kit import Ability, Item
from aoe_tui.games.aoe.character.risk import loss_chance
from aoe_tui.games.aoe.character.sheet import Actor, Sheet


def describe_ability(
    view: View[Sheet], who: Actor, ability: Ability, *lead: Displayable
) -> Displayable:
    """Return a list of what it does and what it costs, after any `lead` entries.

    For one that is marked UP, the list ends with the risk of the last check after one more use.
    """
    traits = [*lead, *describe_timing(view, ability)]
    if ability.area:
        traits.append(message("trait.area"))
    if ability.mod:
        traits.append(message("trait.mod", amount=ability.mod))
    if ability.extra_rd:
        traits.append(message("trait.extra-rd", amount=ability.extra_rd))
    if isinstance(ability, Item) and ability.offsets:
        traits.append(message("trait.offsets", count=ability.offsets))
    traits += describe_effects(view, ability)
    traits += prices(ability)
    traits += up_risk(view, who, ability)
    return message("list.plain", items=traits) if traits else ""


def up_risk(view: View[Sheet], who: Actor, ability: Ability) -> list[Displayable]:
    """Return the risk of the last check after one more use, if it is marked UP and there is any."""
    chance = loss_chance(view, who, more_ups=1) if ability.up else None
    return [message("risk.after", chance=percent(chance))] if chance else []
