"""What a rank's bonus does to an item (3.14-4).

It moves the value of a weapon or of armour. The value of any other item does nothing, so there it
moves the main effect: the first that it has of healing, damage, a boost, a modifier, power,
extra RD, protection, a change of the release total and a status's turns.
"""

from copy import copy

from aoe_tui.api import Amount, is_penalty, plus, statuses
from aoe_tui.games.aoe.character.kit import Item
from aoe_tui.games.aoe.character.statuses import Status


def add_rank_bonus(item: Item, bonus: int) -> None:
    """Make an item better or worse by a rank's bonus."""
    if not _move_main_effect(item, bonus):
        item.value = plus(item.value, bonus)
    if not item.reaches_someone:  # A poor rank has left it nothing to hand out.
        item.on = None


def rank_moves_value(item: Item) -> bool:
    """Return whether a rank's bonus goes to an item's value, and not to an effect."""
    return not _move_main_effect(copy(item), 0)


def _move_main_effect(item: Item, bonus: int) -> bool:
    """Add a bonus to the item's main effect, and return whether it has one that takes it."""
    if item.weapon or item.category == "armour":
        return False
    if item.heal:
        item.heal = _strengthened(item.heal, bonus)
    elif item.deals:
        item.deals = _strengthened(item.deals, bonus)
    elif stat := _main_boost(item):
        item.boost = {**item.boost, stat: _strengthened(item.boost[stat], bonus)}
    elif item.mod:
        item.mod = _strengthened(item.mod, bonus)
    elif item.power:
        item.power = _strengthened(item.power, bonus)
    elif item.extra_rd:
        item.extra_rd = _strengthened(item.extra_rd, bonus)
    elif item.protection:
        item.protection = _strengthened(item.protection, bonus)
    elif item.release:
        item.release = _strengthened(item.release, bonus)
    else:
        return _move_turns(item, bonus)
    return True


def _main_boost(item: Item) -> str | None:
    """Return the first stat that it raises, or else the first that it lowers."""
    raised = [stat for stat, amount in item.boost.items() if amount and not is_penalty(amount)]
    lowered = [stat for stat, amount in item.boost.items() if is_penalty(amount)]
    return next(iter(raised + lowered), None)


def _move_turns(item: Item, bonus: int) -> bool:
    """Lengthen the first status that it gives for some turns, and return whether there is one."""
    for status, turns in item.gives.items():
        if turns and status != Status.MAIMED:  # Maimed counts limbs.
            item.gives = {**item.gives, status: min(statuses.MAX_TURNS, max(1, turns + bonus))}
            return True
    return False


def _strengthened(amount: Amount, bonus: int) -> Amount:
    """Return an effect's amount with a bonus. A penalty grows downwards, and neither passes 0."""
    if isinstance(amount, str):
        return plus(amount, -bonus if is_penalty(amount) else bonus)
    strength = max(0, abs(amount) + bonus)
    return strength if amount > 0 else -strength
