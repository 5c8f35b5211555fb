"""The fields of a pool of points with a maximum, such as MP."""

from collections.abc import Callable
from typing import Any

from aoe_tui.core.context import ActionContext
from aoe_tui.core.grammar.arguments import Argument
from aoe_tui.core.grammar.value_types import AMOUNT
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.fields import Field, attribute_name, for_anyone


def pool_fields(key: str, suits: Callable[[Character], bool] = for_anyone) -> list[Field[Any]]:
    """The sheet has `key` and `max_key`. Setting the pool above its maximum raises that too."""
    now, most = Argument(key, AMOUNT), Argument(f"max-{key}", AMOUNT)

    def put_now(ctx: ActionContext, who: Character, value: int) -> None:
        setattr(who.sheet, attribute_name(now), value)
        setattr(
            who.sheet, attribute_name(most), max(value, getattr(who.sheet, attribute_name(most)))
        )

    def put_most(ctx: ActionContext, who: Character, value: int) -> None:
        setattr(who.sheet, attribute_name(most), value)
        setattr(who.sheet, attribute_name(now), min(value, getattr(who.sheet, attribute_name(now))))

    return [
        Field(now, lambda who: getattr(who.sheet, attribute_name(now)), put_now, suits),
        Field(
            most,
            lambda who: getattr(who.sheet, attribute_name(most)),
            put_most,
            lambda who: bool(who.name) and suits(who),
        ),
    ]
