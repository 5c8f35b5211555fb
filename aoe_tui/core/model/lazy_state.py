"""A state that decodes each character, and the encounters, only when a rule asks for them.

An action then pays for those whom it looks at, and not for the whole roster. No rule has to report
a change: whoever was decoded is encoded again, and nobody else can have been changed.
"""

from collections.abc import Iterator, MutableMapping, Sequence
from functools import cached_property
from typing import Any, Generic

import msgspec
from msgspec.json import encode

from aoe_tui.core.model.character import Character, S
from aoe_tui.core.model.library import Library, saved_names
from aoe_tui.core.model.state import B, Encounter, K, State
from aoe_tui.core.stored import Json, to_json

LAZY_PARTS: Json = {"characters": {}, "encounters": []}
"""The parts of a saved state that are read on demand, each with its empty value."""


class LazyCharacters(MutableMapping[int, Character[S]]):
    """Works as `Characters` does, on a roster that is still in its saved form.

    Several threads may read one, so each loop is over a copy of `decoded`.
    """

    def __init__(self, roster: Json, library: Library[S]) -> None:
        self._library = library
        self.saved = dict(roster)
        """The saved roster that this began with, less anyone who has been removed."""
        self.decoded: dict[int, Character[S]] = {}
        """Those who have been looked up or added, bestiary entries too."""

    def unread(self) -> list[Json]:
        """Return the saved form of each one who has not been decoded."""
        return [who for who in self.saved.values() if who["id"] not in self.decoded]

    def __getitem__(self, number: int) -> Character[S]:
        if number in self.decoded:
            return self.decoded[number]
        saved = self.saved.get(str(number))
        who = self._library.decode(saved) if saved else self._library.entry(number)
        return self.decoded.setdefault(number, who)

    def __setitem__(self, number: int, who: Character[S]) -> None:
        self.decoded[number] = who

    def __delitem__(self, number: int) -> None:
        if number not in self:
            raise KeyError(number)
        self.decoded.pop(number, None)
        self.saved.pop(str(number), None)

    def __contains__(self, number: object) -> bool:
        return number in self.decoded or str(number) in self.saved

    def __iter__(self) -> Iterator[int]:
        return iter(self._ids())

    def __len__(self) -> int:
        return len(self._ids())

    def _ids(self) -> dict[int, object]:
        return dict.fromkeys(map(int, self.saved)) | self.decoded

    def get(self, number: int, default: Any = None) -> Any:
        """Return someone, without fetching an entry from the bestiary."""
        if number not in self:
            return default
        return self[number]


class LazyState(State[S, B, K], Generic[S, B, K], dict=True):
    """A state that is decoded without `LAZY_PARTS`, and reads those as they are asked for."""

    def read_lazily(self, stored: Json) -> None:
        """Take the roster and the encounters of a saved state as this one's."""
        self._people = LazyCharacters(stored["characters"], self.library)
        self.characters = self._people  # type: ignore[assignment]
        self._saved_encounters = stored["encounters"]

    def read_changed(self, before: Json) -> None:
        """Decode now whoever is not as in an earlier saved state, so that a bad one fails now."""
        for key, saved in self._people.saved.items():
            if saved is not before["characters"].get(key):
                _ = self.characters[int(key)]

    @cached_property  # type: ignore[misc]
    def encounters(self) -> list[Encounter]:  # type: ignore[override]
        """Stands in for the field, which stays empty."""
        return msgspec.convert(self._saved_encounters, list[Encounter], str_keys=True)

    def _as_json(self) -> Json:
        """Share the saved form of what is unchanged, so that a diff and a save skip it."""
        saved = super()._as_json()
        saved["characters"] = roster = dict(self._people.saved)
        for number, who in self._decoded().items():
            encoded = encode(who)
            if encoded != encode(roster.get(str(number))):
                roster[str(number)] = msgspec.json.decode(encoded)
        was_read = "encounters" in vars(self)
        saved["encounters"] = to_json(self.encounters) if was_read else self._saved_encounters
        return saved

    def _decoded(self) -> dict[int, Character[S]]:
        return self._people.decoded.copy()

    def names(self) -> Iterator[tuple[str, int]]:
        yield from saved_names(self._people.unread())
        yield from super().names()

    def named(self, name: str) -> Character[S] | None:
        listed = [saved["id"] for saved in self._people.saved.values() if saved["name"] == name]
        for number in (*listed, *self._people.decoded):
            who = self.characters[number]
            if who.name == name and not who.template:
                return who
        return None

    def holders(self, attributes: Sequence[str]) -> list[Character[S]]:
        numbers = [who["id"] for who in self._people.unread() if _holds_any(who, attributes)]
        people = [self.characters[number] for number in sorted({*numbers, *self._decoded()})]
        return [who for who in people if not who.template]


def _holds_any(saved: Json, attributes: Sequence[str]) -> bool:
    """Return whether a saved character has a status, or anything in these lists of their sheet."""
    for attribute in attributes:
        if saved["sheet"].get(attribute) != []:
            return True
    return bool(saved["statuses"])
