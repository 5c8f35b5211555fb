"""The GM's library: the bestiary, the random tables and the scenarios.

It can be large, and few actions touch it. So it stays in its saved form, which all copies of a
state share, and one entry or table at a time is decoded from it.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from aoe_tui.core.model.character import Character, S
from aoe_tui.core.model.scenario import Made, Progress, Scenario
from aoe_tui.core.stored import FrozenStored, Json, to_json
from aoe_tui.core.text import fold

EMPTY_LIBRARY: Json = {
    "bestiary": {},
    "tables": {},
    "table_order": [],
    "scenarios": {},
    "progress": {},
    "scenario_order": [],
}
"""The saved form of a library with nothing in it."""


class RandomTable(FrozenStored, frozen=True):
    """One of the GM's own tables. `rows` has a line for each row, such as `1-2:rain`."""

    name: str
    title: str
    dice: str
    rows: str


class Library(Generic[S]):
    """One state's view of the saved library. A change replaces `saved`, and never edits it."""

    def __init__(self, saved: Json, sheet: type[S]) -> None:
        self.saved = saved
        self._sheet: type = sheet

    @property
    def entries(self) -> Json:
        """The saved bestiary entries, by their ids as text."""
        entries: Json = self.saved["bestiary"]
        return entries

    def entry(self, number: int) -> Character[S]:
        """Decode a copy of one bestiary entry."""
        return self.decode(self.entries[str(number)])

    def decode(self, saved: Json) -> Character[S]:
        """Decode a copy of any saved character of this game."""
        who: Character[S] = msgspec.convert(saved, _character_type(self._sheet), str_keys=True)
        return who

    def entry_names(self) -> Iterator[tuple[str, int]]:
        """Yield each entry's name and alias with its id, without decoding any."""
        return saved_names(self.entries.values())

    def put_entry(self, entry: Json) -> None:
        """Add a bestiary entry in its saved form, or replace the one with its id."""
        key = str(entry["id"])
        if self.entries.get(key) != entry:
            self.saved = {**self.saved, "bestiary": {**self.entries, key: entry}}

    def drop_entry(self, number: int) -> None:
        """Remove a bestiary entry, if there is one with this id."""
        if str(number) in self.entries:
            self.saved = {**self.saved, "bestiary": _without(self.entries, str(number))}

    @property
    def table_names(self) -> list[str]:
        """The tables' names, in the order in which they were saved."""
        return list(self.saved["table_order"])

    def has_table(self, name: str) -> bool:
        """Return whether a table has exactly this name."""
        return name in self.saved["tables"]

    def table(self, name: str) -> RandomTable:
        """Decode the table with exactly this name."""
        return msgspec.convert(self.saved["tables"][name], RandomTable)

    def add_table(self, table: RandomTable) -> None:
        """Add a table whose name is not yet taken."""
        tables = {**self.saved["tables"], table.name: to_json(table)}
        order = [*self.table_names, table.name]
        self.saved = {**self.saved, "tables": tables, "table_order": order}

    def drop_table(self, name: str) -> None:
        """Remove the table with exactly this name, which has to exist."""
        order = self.table_names
        order.remove(name)
        tables = _without(self.saved["tables"], name)
        self.saved = {**self.saved, "tables": tables, "table_order": order}

    @property
    def scenario_titles(self) -> list[str]:
        """The scenarios' titles. The last is the one that is being played."""
        return list(self.saved["scenario_order"])

    def scenario(self, title: str) -> Scenario:
        """Decode the scenario with exactly this title."""
        return _decoded_scenario(_Same(self.saved["scenarios"][title]))

    def progress(self, title: str) -> Progress:
        """Decode a copy of how far the scenario with exactly this title has been played."""
        saved = self.saved["progress"][title]
        progress = msgspec.convert({**saved, "made": []}, Progress)
        progress.made = list(_decoded_made(_Same(saved["made"])))
        return progress

    def put_scenario(self, scenario: Scenario, progress: Progress) -> None:
        """Add a scenario or replace the one with its title, as the one that is being played."""
        scenarios = {**self.saved["scenarios"], scenario.title: to_json(scenario)}
        self.saved = {**self.saved, "scenarios": scenarios}
        self.put_progress(scenario.title, progress)
        self.choose_scenario(scenario.title)

    def put_progress(self, title: str, progress: Progress) -> None:
        """Keep how far a scenario has been played. What it made is long, and seldom changes."""
        old = self.saved["progress"].get(title)
        if old and tuple(progress.made) == _decoded_made(_Same(old["made"])):
            new = {**to_json(replace(progress, made=[])), "made": old["made"]}
        else:
            new = to_json(progress)
        self.saved = {**self.saved, "progress": {**self.saved["progress"], title: new}}

    def choose_scenario(self, title: str) -> None:
        """Make a scenario the one that is being played."""
        others = [other for other in self.scenario_titles if other != title]
        self.saved = {**self.saved, "scenario_order": [*others, title]}

    def drop_scenario(self, title: str) -> None:
        """Remove the scenario with exactly this title, which has to exist."""
        self.saved = {
            **self.saved,
            "scenarios": _without(self.saved["scenarios"], title),
            "progress": _without(self.saved["progress"], title),
            "scenario_order": [other for other in self.scenario_titles if other != title],
        }


class Characters(dict[int, Character[S]]):
    """Everyone on the roster by id, and the bestiary entries that have been looked up so far."""

    def __init__(self, roster: dict[int, Character[S]], library: Library[S]) -> None:
        super().__init__(roster)
        self._library = library

    def __missing__(self, number: int) -> Character[S]:
        """Fetch a bestiary entry. Saving the state puts it back, with any changes."""
        entry = self._library.entry(number)
        self[number] = entry
        return entry


def saved_names(people: Iterable[Json]) -> Iterator[tuple[str, int]]:
    """Yield the name and alias of each of these saved characters, with their id."""
    for who in people:
        yield who["name"], who["id"]
        if who["alias"]:
            yield who["alias"], who["id"]


def folded_entry_names(library: Json) -> frozenset[str]:
    """Return the folded names and aliases in a saved library's bestiary."""
    return _folded_names(_Same(library["bestiary"]))


@cache
def _character_type(sheet: Any) -> Any:
    """Return `Character` with this sheet filled in, for msgspec to decode."""
    return Character[sheet]


class _Same:
    """A saved value as a cache's key. Nothing saved is ever edited, so its identity is enough."""

    def __init__(self, saved: Any) -> None:
        self.saved = saved

    def __hash__(self) -> int:
        return id(self.saved)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.saved is self.saved


@lru_cache(4)
def _decoded_scenario(key: _Same) -> Scenario:
    return msgspec.convert(key.saved, Scenario)


@lru_cache(4)
def _decoded_made(key: _Same) -> tuple[Made, ...]:
    return msgspec.convert(key.saved, tuple[Made, ...])


@lru_cache(4)
def _folded_names(key: _Same) -> frozenset[str]:
    return frozenset(fold(name) for name, _ in saved_names(key.saved.values()))


def _without(saved: Json, key: str) -> Json:
    """Return a copy that lacks one key."""
    rest = dict(saved)
    del rest[key]
    return rest
