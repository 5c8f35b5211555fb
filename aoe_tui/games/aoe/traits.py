"""A skill or an item in a few words."""

from aoe_tui.core.effects import described
from aoe_tui.core.game import Game
from aoe_tui.core.phrase import Atom, say
from aoe_tui.games.aoe.costs import prices
from aoe_tui.games.aoe.sheet import Ability, Item


def summary(game: Game, ability: Ability, *lead: Atom) -> Atom:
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
    traits += [*described(game, ability), *prices(ability)]
    return say("list.plain", items=traits) if traits else ""
