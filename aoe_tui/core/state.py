"""All that a campaign is at one moment."""

from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct
from typing_extensions import TypeVar

from aoe_tui.core.character import Character, S, Side
from aoe_tui.core.fight.blows import Attack

B = TypeVar("B", default=Any)
"""What a game keeps of the table as a whole."""

Turn: TypeAlias = Side | int
"""A side's turn, or one character's by id."""


class TableRules(Struct, rename="kebab"):
    initiative: Literal["sides", "individual"] = "sides"
    one_more: Literal["off", "miss", "critical", "weakness"] = "off"
    counterattack: Literal["on", "off"] = "off"
    guard: int = 2


class OneMore(Struct):
    holder: int
    barred: list[str]


class Encounter(Struct):
    name: str
    members: dict[int, int] = {}
    """How many of each bestiary entry or character."""
    played: bool = False


class TableRow(Struct, array_like=True):
    low: int
    high: int
    text: str


class RandomTable(Struct):
    name: str
    title: str
    dice: str
    rows: list[TableRow]


class Fight(Struct):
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


class State(Struct, Generic[S, B]):
    rules: TableRules
    board: B
    session: int = 1
    characters: dict[int, Character[S]] = {}
    next_id: int = 1
    fight: Fight | None = None
    """The fight that is on, or else the session's last."""
    attack: Attack | None = None
    """The attack that waits for an answer."""
    encounters: list[Encounter] = []
    tables: list[RandomTable] = []
    revealed: list[int] = []
    """The secret actions that have since been made public."""

    @property
    def everyone(self) -> list[Character[S]]:
        return [self.characters[each] for each in sorted(self.characters)]

    @property
    def roster(self) -> list[Character[S]]:
        return [who for who in self.everyone if not who.template]

    @property
    def bestiary(self) -> list[Character[S]]:
        return [who for who in self.everyone if who.template]

    @property
    def running(self) -> Fight | None:
        return self.fight if self.fight and self.fight.phase != "over" else None

    def present(self, side: Side | None = None) -> list[Character[S]]:
        """Those in the fight who have not fled; with no fight on, everyone who is not away."""
        if fight := self.running:
            ids = sorted(set(fight.members).difference(fight.fled) if fight.fled else fight.members)
        else:
            ids = sorted(self.characters)
        there = [who for each in ids if not ((who := self.characters[each]).away or who.template)]
        return [who for who in there if who.side == side] if side else there

    def standing(self, side: Side | None = None) -> list[Character[S]]:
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
