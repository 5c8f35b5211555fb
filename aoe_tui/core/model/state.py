"""All that a campaign is at one moment."""

from collections.abc import Iterator
from typing import Any, Generic, Literal, TypeAlias

import msgspec
from typing_extensions import TypeVar

from aoe_tui.core.model.attack import Attack
from aoe_tui.core.model.character import Character, S, Side
from aoe_tui.core.model.library import Characters, Library
from aoe_tui.core.stored import Json, Stored
from aoe_tui.core.text import fold

B = TypeVar("B", default=Any)
"""What a game keeps of the table as a whole."""

Turn: TypeAlias = Side | int
"""A side's turn, or one character's by id."""


class TableRules(Stored, rename="kebab"):
    initiative: Literal["sides", "individual"] = "sides"
    one_more: Literal["off", "miss", "critical", "weakness"] = "off"
    counterattack: Literal["on", "off"] = "off"
    guard: int = 2


class OneMore(Stored):
    holder: int
    barred: list[str]


class Encounter(Stored):
    name: str
    members: dict[int, int] = {}
    """How many of each bestiary entry or character."""
    played: bool = False


class Fight(Stored):
    individual: bool
    members: list[int] = []
    hold: bool = False
    """Whether it goes on when the foes run out."""
    phase: Literal["prep", "turns", "over"] = "prep"
    fled: list[int] = []
    winner: Side | None = None
    initiative: dict[int, int] = {}
    order: list[Turn] = []
    round: int = 0
    taken: list[Turn] = []
    """The turns that have started in this round."""
    turn: Turn | None = None
    acted: list[int] = []
    """Who has no main action left in this turn."""
    one_more: OneMore | None = None
    cut_in: list[int] = []
    """Who has cut into this turn."""
    interrupted: bool = False
    """Whether someone has cut in since the turn's last own action."""
    exposed: bool = False
    """Whether every opponent may cut into this turn."""
    finishers: list[int] = []
    """Who has dealt a finishing blow in this turn."""


class State(Stored, Generic[S, B]):
    rules: TableRules
    board: B
    library: Library[S]
    session: int = 1
    characters: dict[int, Character[S]] = {}
    """The roster by id. Looking up a bestiary entry's id fetches that from the library."""
    next_id: int = 1
    fight: Fight | None = None
    """The fight that is on, or else the session's last."""
    attack: Attack | None = None
    """The attack that waits for an answer."""
    encounters: list[Encounter] = []
    revealed: list[int] = []
    """The secret actions that have since been made public."""

    def __post_init__(self) -> None:
        self.characters = Characters(self.characters, self.library)

    def saved(self) -> Json:
        """Return this state as it is saved. What is unchanged of the library is shared, not copied."""
        saved: Json = msgspec.json.decode(_ENCODER.encode(self))
        for number, who in self.characters.items():
            if who.template:
                self.library.put_entry(saved["characters"].pop(str(number)))
            else:
                self.library.drop_entry(number)
        saved["library"] = self.library.saved
        return saved

    @property
    def ids(self) -> set[int]:
        """Those of the roster and of the bestiary."""
        return {*self.characters, *map(int, self.library.entries)}

    def names(self) -> Iterator[tuple[str, int]]:
        """Yield every name and alias of the roster and the bestiary with its id, in no order."""
        loaded = self.characters
        for who in loaded.values():
            for name in who.names:
                yield name, who.id
        for name, number in self.library.entry_names():
            if number not in loaded:
                yield name, number

    def remove(self, who: Character[S]) -> None:
        del self.characters[who.id]
        self.library.drop_entry(who.id)

    @property
    def everyone(self) -> list[Character[S]]:
        """The roster and the whole bestiary, which this has to decode."""
        return [self.characters[number] for number in sorted(self.ids)]

    @property
    def roster(self) -> list[Character[S]]:
        return [who for _, who in sorted(self.characters.items()) if not who.template]

    @property
    def bestiary(self) -> list[Character[S]]:
        return [who for who in self.everyone if who.template]

    @property
    def running(self) -> Fight | None:
        return self.fight if self.fight and self.fight.phase != "over" else None

    def present(self, side: Side | None = None) -> list[Character[S]]:
        """Return those in the fight who have not fled, or with no fight on all who are not away."""
        fight = self.running
        ids = sorted(fight.members if fight else self.characters)
        fled = fight.fled if fight else ()
        people = []
        for number in ids:
            who = self.characters[number]
            if not (who.away or who.template or number in fled) and (not side or who.side == side):
                people.append(who)
        return people

    def standing(self, side: Side | None = None) -> list[Character[S]]:
        """Return those who are present and up."""
        return [who for who in self.present(side) if who.condition == "up"]

    def is_present(self, who: Character[S]) -> bool:
        fight = self.running
        return not (who.away or who.template) and (
            not fight or (who.id in fight.members and who.id not in fight.fled)
        )

    def is_standing(self, who: Character[S]) -> bool:
        return who.condition == "up" and self.is_present(who)

    def condition(self, who: Character[S]) -> str:
        fled = self.running and who.id in self.running.fled and not who.gone
        return "fled" if fled else who.condition


_ENCODER = msgspec.json.Encoder(enc_hook=lambda library: None)
"""Leaves out the library, which is in its saved form already."""


def saved_character(state: Json, number: int) -> Json | None:
    """Find a character or a bestiary entry in a saved state."""
    key = str(number)
    found: Json | None = state["characters"].get(key) or state["library"]["bestiary"].get(key)
    return found


class SavedNames:
    """The folded names and aliases of a saved state. They are searched only if the parser asks."""

    def __init__(self, state: Json) -> None:
        self._state = state

    def __contains__(self, folded: object) -> bool:
        everyone = [
            *self._state["characters"].values(),
            *self._state["library"]["bestiary"].values(),
        ]
        return any(
            folded in (fold(who["name"]), fold(who["alias"] or who["name"])) for who in everyone
        )
