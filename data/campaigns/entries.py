"""Decoding a log entry, whose events depend on the game."""

from typing import Any

import msgspec

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.registry import event_types
from aoe_tui.core.game import Game
from aoe_tui.session.history import Entry


def decode_entry(game: Game, encoded: bytes) -> Entry:
    """Decode an entry, or raise `msgspec.ValidationError`.

    Its events are decoded one by one. Preparing a decoder for every type would slow each start.
    """
    entry = msgspec.json.decode(encoded, type=Entry[Any])
    types = event_types(game.package)
    for part in (entry, *entry.revised):
        part.events = [_event(types, saved) for saved in part.events]
        part.summary = [_event(types, saved) for saved in part.summary]
        if part.veil:
            part.veil.events = [_event(types, saved) for saved in part.veil.events]
    return entry


def _event(types: dict[str, type[Event]], saved: Any) -> Event:
    tag = saved.get("event") if isinstance(saved, dict) else None
    if tag not in types:
        raise msgspec.ValidationError(f"no event has the tag {tag!r}")
    return msgspec.convert(saved, types[tag])
