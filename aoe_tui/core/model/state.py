"""The state of a campaign at one moment: its table rules, its characters and its fight."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, Literal, TypeAlias

import msgspec
from typing_extensions import TypeVar

from aoe_tui.core.model.attack import Attack
from aoe_tui.core.model.character import PARTY_KINDS, Character, S, Side
from aoe_tui.core.model.library import Characters, Library, folded_entry_names
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.offer import Pending
from aoe_tui.core.model.scenario import Scene
from aoe_tui.core.stored import Json, Stored
from aoe_tui.core.text import fold

B = TypeVar("B", default=Any)
"""What a game keeps of the table as a whole."""

K = TypeVar("K", default=Any)
"""A game's skills."""

Turn: TypeAlias = Side | int
"""A side's turn, or one character's by id."""


_ENCODER = msgspec.json.Encoder(enc_hook=lambda part: None)
"""Encodes a state without its library or a lazy roster, which have saved forms of their own."""


class TableRules(Stored, rename="kebab"):
    """The optional rules that this table plays with, which `rule` sets."""

    initiative: Literal["sides", "individual"] = "sides"
    one_more: Literal["off", "miss", "critical", "weakness"] = "off"
    """What earns a One More."""
    counterattack: Literal["on", "off"] = "off"
    """Whether a foe goes for whoever last hurt it."""
    guard: int = 2
    """How much guarding protects."""


class OneMore(Stored):
    """An extra action that someone has earned, and not yet taken."""

    holder: int
    barred: list[str]
    """The skills that earned it, which may not be used in it."""


class Encounter(Stored):
    """A group of foes that the GM has prepared."""

    name: str
    members: dict[int, int] = {}
    """How many there are of each bestiary entry or character, by id."""
    played: bool = False
    then: str | None = None
    """The name of the encounter that joins once this one's foes are all out."""


class Wave(Stored):
    """An encounter that waits for some foes to be out."""

    after: list[int]
    """The ids of those foes."""
    encounter: str


class Fight(Stored):
    """How far a fight has got. It refers to characters by id."""

    individual: bool
    """Whether each character has a turn of their own, rather than each side."""
    members: list[int] = []
    hold: bool = False
    """Whether it goes on when the foes run out."""
    phase: Literal["prep", "turns", "over"] = "prep"
    """`prep` lasts until the order of turns is set."""
    fled: list[int] = []
    winner: Side | None = None
    initiative: dict[int, int] = {}
    """Each member's initiative total."""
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
    postponed: list[Turn] = []
    """The turns that started and were put back. Their skills do not fire a second time."""
    waves: list[Wave] = []
    summoned: list[int] = []
    """Who leaves the roster when it ends."""


class State(Stored, Generic[S, B, K]):
    """Everything that an action can read or change."""

    rules: TableRules
    board: B
    library: Library[S]
    session: int = 1
    characters: dict[int, Character[S]] = {}
    """The roster by id. Looking up a bestiary entry's id fetches that from the library."""
    next_id: int = 1
    scene: Scene | None = None
    fight: Fight | None = None
    """The fight that is on, or else the session's last."""
    attack: Attack | None = None
    """The attack that waits for an answer."""
    pending: Pending | None = None
    """The action that has stopped at an offer."""
    encounters: list[Encounter] = []
    definitions: list[K] = []
    """The statuses of the table's own. Each works as a passive skill of whoever has it."""
    masks: list[Mask] = []
    """What the players believe instead of the truth, oldest first."""
    revealed: list[int] = []
    """The numbers of the secret actions that have since been made public."""

    def __post_init__(self) -> None:
        self.characters = Characters(self.characters, self.library)

    def saved(self) -> Json:
        """Return this state as it is saved, with the bestiary's entries back in the library.

        The unchanged parts of the library are shared, not copied.
        """
        saved = self._as_json()
        for number, who in self._decoded().items():
            if who.template:
                self.library.put_entry(saved["characters"].pop(str(number)))
            else:
                self.library.drop_entry(number)
        saved["library"] = self.library.saved
        return saved

    def _as_json(self) -> Json:
        """Return all but the library in JSON's own types. Fetched entries are among the roster."""
        saved: Json = msgspec.json.decode(_ENCODER.encode(self))
        return saved

    def _decoded(self) -> dict[int, Character[S]]:
        """Return those who have been decoded, and so may have changed."""
        return self.characters

    @property
    def ids(self) -> set[int]:
        """The ids of everyone on the roster and of every bestiary entry."""
        return {*self.characters, *map(int, self.library.entries)}

    def names(self) -> Iterator[tuple[str, int]]:
        """Yield every name and alias of the roster and the bestiary with its id, in no order."""
        loaded = self._decoded()
        for who in loaded.values():
            for name in who.names:
                yield name, who.id
        for name, number in self.library.entry_names():
            if number not in loaded:
                yield name, number

    def named(self, name: str) -> Character[S] | None:
        """Return the one on the roster who has exactly this name, if there is one."""
        for who in self.characters.values():
            if who.name == name and not who.template:
                return who
        return None

    def holders(self, attributes: Sequence[str]) -> list[Character[S]]:
        """Return the roster. It may leave out those with no status and nothing in these lists."""
        return self.roster

    def remove(self, who: Character[S]) -> None:
        """Take someone off the roster, or an entry out of the bestiary."""
        del self.characters[who.id]
        self.library.drop_entry(who.id)

    @property
    def everyone(self) -> list[Character[S]]:
        """The roster and the whole bestiary, which this has to decode."""
        return [self.characters[number] for number in sorted(self.ids)]

    @property
    def roster(self) -> list[Character[S]]:
        """Everyone but the bestiary's entries, oldest first."""
        return [who for _, who in sorted(self.characters.items()) if not who.template]

    @property
    def bestiary(self) -> list[Character[S]]:
        """The bestiary's entries, oldest first. This has to decode them all."""
        return [who for who in self.everyone if who.template]

    @property
    def running(self) -> Fight | None:
        """The fight that is on, if there is one."""
        fight = self.fight
        return fight if fight is not None and fight.phase != "over" else None

    def present(self, side: Side | None = None) -> list[Character[S]]:
        """Return those who are present, of one side or of both, oldest first.

        This is `is_present` for everyone at once, written out because forecasts call it so often.
        """
        fight = self.running
        ids = sorted(fight.members if fight else self.characters)
        fled = fight.fled if fight else ()
        wants_party = side == "party"
        people = []
        for number in ids:
            who = self.characters[number]
            if who.away or who.template or number in fled:
                continue
            if side is None or (who.kind in PARTY_KINDS) == wants_party:
                people.append(who)
        return people

    def standing(self, side: Side | None = None) -> list[Character[S]]:
        """Return those who are present and up."""
        return [who for who in self.present(side) if who.condition == "up"]

    def is_present(self, who: Character[S]) -> bool:
        """Return whether they are not away and, if a fight is on, are in it and have not fled."""
        if who.away or who.template:
            return False
        fight = self.fight
        if fight is None or fight.phase == "over":
            return True
        return who.id in fight.members and who.id not in fight.fled

    def is_standing(self, who: Character[S]) -> bool:
        """Return whether they are present and up."""
        return who.condition == "up" and self.is_present(who)

    def condition(self, who: Character[S]) -> str:
        """Return their condition, or `fled` if they got away alive from the fight that is on."""
        fight = self.running
        if fight and who.id in fight.fled and not who.gone:
            return "fled"
        return who.condition


def saved_character(state: Json, number: int) -> Json | None:
    """Find a character or a bestiary entry in a saved state."""
    key = str(number)
    found: Json | None = state["characters"].get(key)
    if found is None:
        found = state["library"]["bestiary"].get(key)
    return found


class SavedNames:
    """The folded names and aliases of a saved state, searched only if the parser asks for one."""

    def __init__(self, state: Json) -> None:
        self._state = state

    def __contains__(self, folded: object) -> bool:
        for who in self._state["characters"].values():
            if fold(who["name"]) == folded:
                return True
            if who["alias"] and fold(who["alias"]) == folded:
                return True
        return folded in folded_entry_names(self._state["library"])
