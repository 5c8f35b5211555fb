"""The fields of a pool of points with a maximum, such as MP."""

from collections.abc import Callable
from typing import Any

from aoe_tui.core.context import Play
from aoe_tui.core.grammar.arguments import Word
from aoe_tui.core.grammar.value_types import AMOUNT
from aoe_tui.core.model.character import Character
from aoe_tui.core.sheets.fields import Field, attribute, everyone


def pool_fields(key: str, suits: Callable[[Character], bool] = everyone) -> list[Field[Any]]:
    """The sheet has `key` and `max_key`. Setting the pool above its maximum raises that too."""
    now, most = Word(key, AMOUNT), Word(f"max-{key}", AMOUNT)

    def put_now(p: Play, who: Character, value: int) -> None:
        setattr(who.sheet, attribute(now), value)
        setattr(who.sheet, attribute(most), max(value, getattr(who.sheet, attribute(most))))

    def put_most(p: Play, who: Character, value: int) -> None:
        setattr(who.sheet, attribute(most), value)
        setattr(who.sheet, attribute(now), min(value, getattr(who.sheet, attribute(now))))

    return [
        Field(now, lambda who: getattr(who.sheet, attribute(now)), put_now, suits),
        Field(
            most,
            lambda who: getattr(who.sheet, attribute(most)),
            put_most,
            lambda who: bool(who.name) and suits(who),
        ),
    ]
