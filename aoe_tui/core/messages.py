"""Events, refusals and labels: a catalogue key and typed fields, put into words later."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from aoe_tui.core.model.roll import Roll, Term
from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import FrozenStored


class Message(FrozenStored, frozen=True, tag="message"):
    key: str
    fields: dict[str, Displayable | list[Displayable]] = {}


class Someone(Protocol):
    @property
    def ref(self) -> Who: ...


Displayable: TypeAlias = bool | int | str | Who | Term | Roll | Message
MessageField: TypeAlias = Displayable | Someone | Sequence[Displayable | Someone]


def message(key: str, /, **fields: MessageField) -> Message:
    return Message(key, {name: _field(value) for name, value in fields.items()})


def label(group: str, name: str) -> Message:
    """The catalogue's name for one of a fixed set, such as a status or a side."""
    return Message(f"{group}.{name}")


def percent(chance: float) -> str:
    """Only what is impossible or certain is rounded to 0% or 100%."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


class Refusal(Exception):
    """Why a line cannot stand. Whatever it had changed is dropped."""

    def __init__(self, key: str, /, **fields: MessageField) -> None:
        super().__init__(key, fields)
        self.message = message(key, **fields)


def _field(value: MessageField) -> Displayable | list[Displayable]:
    if isinstance(value, Displayable):
        return value
    if isinstance(value, Sequence):
        return [each if isinstance(each, Displayable) else each.ref for each in value]
    return value.ref
