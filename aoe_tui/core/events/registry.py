"""Finding an event's type by its tag."""

from collections.abc import Iterator
from functools import cache

from aoe_tui.core.events import (
    actions,
    clashes,
    fight,
    health,
    rolls,
    roster,
    session,
    skills,
    story,
    values,
)
from aoe_tui.core.events.base import Event, Retelling

_SHARED_MODULES = {
    module.__name__
    for module in (actions, clashes, fight, health, rolls, roster, session, skills, story, values)
}


@cache
def event_types(game_package: str) -> dict[str, type[Event]]:
    """Return the events that a game's log can hold, by tag: the shared ones, and its own."""
    by_tag: dict[str, type[Event]] = {}
    for event_type in _subclasses(Event):
        module = event_type.__module__
        belongs = module in _SHARED_MODULES or module.startswith(f"{game_package}.")
        if not belongs or issubclass(event_type, Retelling):
            continue
        tag = event_type.tag()
        if tag in by_tag:
            raise TypeError(f"two events have the tag {tag}")
        by_tag[tag] = event_type
    return by_tag


def _subclasses(parent: type[Event]) -> Iterator[type[Event]]:
    """Yield every class that derives from this one, at any depth."""
    for child in parent.__subclasses__():
        yield child
        yield from _subclasses(child)
