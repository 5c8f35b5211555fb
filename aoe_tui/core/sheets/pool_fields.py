"""The fields of a pool of points with a maximum, such as MP."""

from collections.abc import Callable
from typing import Any

from aoe_tui.core.context import ActionContext
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import AMOUNT
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.fields import Field, attribute_name, for_anyone


def pool_fields(key: str, shown_for: Callable[[Character], bool] = for_anyone) -> list[Field[Any]]:
    """Return the fields of a pool and of its maximum. For `mp`, the sheet has `mp` and `max_mp`.

    Setting the pool above its maximum raises the maximum. Setting the maximum below the pool
    lowers the pool.
    """
    current = Argument(key, AMOUNT)
    maximum = Argument(f"max-{key}", AMOUNT)
    current_name = attribute_name(current)
    maximum_name = attribute_name(maximum)

    def get_current(who: Character) -> Any:
        return getattr(who.sheet, current_name)

    def get_maximum(who: Character) -> Any:
        return getattr(who.sheet, maximum_name)

    def put_current(ctx: ActionContext, who: Character, value: int) -> None:
        setattr(who.sheet, current_name, value)
        setattr(who.sheet, maximum_name, max(value, get_maximum(who)))

    def put_maximum(ctx: ActionContext, who: Character, value: int) -> None:
        setattr(who.sheet, maximum_name, value)
        setattr(who.sheet, current_name, min(value, get_current(who)))

    def shows_maximum(who: Character) -> bool:
        # The form of `add` asks only for the pool. Its character has no name yet.
        return who.name != "" and shown_for(who)

    return [
        Field(current, get_current, put_current, shown_for),
        Field(maximum, get_maximum, put_maximum, shows_maximum),
    ]
