"""Messages and refusals: a catalogue key and typed fields, which are put into words later."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from aoe_tui.core.model.roll import Roll, Term
from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import FrozenStored


class Message(FrozenStored, frozen=True, tag="message"):
    """Something to say, in no language yet: the key of a template, and the values for it."""

    key: str
    fields: dict[str, Displayable | list[Displayable]] = {}


class Someone(Protocol):
    """A character, or anything else that a message can refer to as one."""

    @property
    def ref(self) -> Who:
        """What a message keeps of them."""


Displayable: TypeAlias = bool | int | str | Who | Term | Roll | Message
"""A value that a message can hold, and a translator can put into words."""

MessageField: TypeAlias = Displayable | Someone | Sequence[Displayable | Someone]
"""A value that `message` takes for a field."""


class Refusal(Exception):
    """The reason why a line is not carried out. Whatever it had changed is dropped."""

    def __init__(self, key: str, /, **fields: MessageField) -> None:
        super().__init__(key, fields)
        self.message = message(key, **fields)


def message(key: str, /, **fields: MessageField) -> Message:
    """Make a message. A character among its fields is kept as a `Who`."""
    return Message(key, {name: _displayable(value) for name, value in fields.items()})


def label(group: str, name: str) -> Message:
    """Return the catalogue's name for one of a fixed set, such as a status or a side."""
    return Message(f"{group}.{name}")


def typeable(word: str, shown: Message) -> Message:
    """Return a word of the command language: as it is in English commands, or else by its label."""
    return Message("typeable", {"word": word, "label": shown})


def logged_line(line: str) -> Message:
    """Return a line of the log as it is shown: in Japanese, in labels that can be typed back."""
    return Message("logged-line", {"line": line})


def percent(chance: float) -> str:
    """Write a chance as a whole percentage. Only the impossible is 0%, and the certain 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def percent_at_least(chance: float) -> str:
    """Write the low end of an interval as a whole percentage, which is never 100%."""
    return f"{min(chance, 0.99):.0%}"


def percent_at_most(chance: float) -> str:
    """Write the high end of an interval as a whole percentage, which is never 0%."""
    return f"{max(chance, 0.01):.0%}"


def _displayable(value: MessageField) -> Displayable | list[Displayable]:
    """Return a field's value with each character in it replaced by a `Who`."""
    if isinstance(value, Displayable):
        return value
    if isinstance(value, Sequence):
        return [item if isinstance(item, Displayable) else item.ref for item in value]
    return value.ref
