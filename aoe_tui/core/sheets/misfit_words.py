"""Refusing, by its word, what makes no sense in one game's skill or item as it is entered."""

from collections.abc import Iterable, Sequence
from typing import Any

from aoe_tui.core.messages import message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.rules.amounts import is_of_damage
from aoe_tui.core.sheets.collections import SheetCollection


def refuse_words(
    collection: SheetCollection[Any], thing: NamedEffects, keys: Iterable[str], reason: str
) -> None:
    """Refuse the first of these keys that is set on a thing. `reason` is a key under `misfit`."""
    values = collection.values(thing)
    for key in keys:
        if values.get(key):
            collection.refuse_word(thing, key, message(f"misfit.{reason}"))


def refuse_damage_references(
    collection: SheetCollection[Any], thing: NamedEffects, keys: Sequence[str]
) -> None:
    """Refuse `{amount}` in these keys, which are where the damage in question comes from."""
    circular = [key for key, text in thing.expressions if key in keys and is_of_damage(text)]
    refuse_words(collection, thing, circular, "no-damage")


def refuse_idle_words(collection: SheetCollection[Any], thing: NamedEffects) -> None:
    """Refuse the words that need a check to come with, in a game whose checks bring no effects."""
    if thing.when:
        return
    refuse_words(collection, thing, ["for"], "for-failed")
    if thing.passive:
        refuse_words(collection, thing, ["heal", "gives", "cures"], "always-on")
