"""Finding and changing the references to people in an event."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Message
from aoe_tui.core.model.who import Who


def people_in(value: object) -> Iterator[Who]:
    """Yield everyone whom a value refers to, at any depth."""
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Event):
        yield from people_in(list(asdict(value).values()))
    elif isinstance(value, Message):
        yield from people_in(list(value.fields.values()))
    elif isinstance(value, list):
        for item in value:
            yield from people_in(item)


def with_people(value: Any, change: Callable[[Who], Who]) -> Any:
    """Return a value with each reference to someone changed, at any depth."""
    if isinstance(value, Who):
        return change(value)
    if isinstance(value, Event):
        fields = {name: with_people(field, change) for name, field in asdict(value).items()}
        return replace(value, **fields)
    if isinstance(value, Message):
        fields = {name: with_people(field, change) for name, field in value.fields.items()}
        return Message(value.key, fields)
    if isinstance(value, list):
        return [with_people(item, change) for item in value]
    return value
