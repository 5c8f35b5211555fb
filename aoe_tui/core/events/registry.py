"""Finding an event's type by its tag."""

from collections.abc import Iterator
from functools import cache

from aoe_tui.core.events import actions, fight, health, rolls, roster, session
from aoe_tui.core.events.base import Event, Retelling

_SHARED = tuple(module.__name__ for module in (actions, fight, health, rolls, roster, session))


@cache
def event_types(game_package: str) -> dict[str, type[Event]]:
    """Return the events that a game's log can hold: the shared ones, and those that it defines."""
    types: dict[str, type[Event]] = {}
    for event_type in _subclasses(Event):
        module = event_type.__module__
        belongs = module in _SHARED or module.startswith(f"{game_package}.")
        if not belongs or issubclass(event_type, Retelling):
            continue
        if event_type.tag() in types:
            raise TypeError(f"two events have the tag {event_type.tag()}")
        types[event_type.tag()] = event_type
    return types


def _subclasses(parent: type[Event]) -> Iterator[type[Event]]:
    for child in parent.__subclasses__():
        yield child
        yield from _subclasses(child)
