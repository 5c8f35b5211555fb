"""What players may be told. An event that is not listed here, or by its game, is hidden from them."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Shown:
    """The fields of an event that players see, and the wording to use if it is not the event's own."""

    fields: str = ""
    wording: str = ""
    because: str = ""
    """The status that causes it. It is not told while that is a secret."""
    otherwise: str = ""
    """The event to tell in its place if it would name a secret skill or item."""


@dataclass(frozen=True)
class Public:
    """An event whose `who` is a foe is looked up in `foes`, and its rolls shrink to their totals."""

    party: Mapping[str, Shown]
    foes: Mapping[str, Shown]

    def __or__(self, other: "Public") -> "Public":
        return Public({**self.party, **other.party}, {**self.foes, **other.foes})


_EITHER = {
    "attack.made": Shown("who targets roll"),
    "attack.missed": Shown("who"),
    "attack.draw": Shown("who"),
    "attack.hit": Shown("who damage", "told.hit"),
    "hp.damaged": Shown("who amount"),
    "hp.damaged-by": Shown("who amount", "hp.damaged"),
    "hp.becomes": Shown("who state"),
    "fight.joins": Shown("who"),
    "contest.won": Shown("who"),
    "finish.dealt": Shown("who target"),
    "one-more.earned": Shown("who"),
    "move.passes": Shown("who"),
    "move.guards": Shown("who amount"),
    "move.flees": Shown("who"),
    "move.stays": Shown("who"),
    "turn.lost": Shown("who"),
    "turn.cuts-in": Shown("who"),
}
COMMON = Public(
    party={
        **_EITHER,
        "attack.made-with": Shown("who targets means roll", otherwise="attack.made"),
        "bcdice.drawn-as": Shown("who roll"),
        "bcdice.rolled": Shown("roll"),
        "bcdice.rolled-as": Shown("who roll"),
        "boost.gained": Shown("who stat amount"),
        "condition.given": Shown("who status"),
        "condition.ended": Shown("who status"),
        "condition.shed": Shown("who statuses"),
        "fight.opens": Shown("party foes"),
        "fight.awaits": Shown("party"),
        "fight.over": Shown(),
        "fight.resumes": Shown(),
        "fight.won": Shown("side"),
        "hp.healed": Shown("who amount hp most"),
        "hp.levels": Shown("levels"),
        "hp.now": Shown("who hp most"),
        "initiative.declared": Shown("total"),
        "initiative.order": Shown("order"),
        "initiative.rolled": Shown("who roll"),
        "note.made": Shown("text"),
        "note.why": Shown("text"),
        "session.ends": Shown("session"),
        "summary.row": Shown("who cells"),
        "summary.who": Shown("who state"),
        "table.rolled": Shown("title dice result text"),
        "contest.open": Shown(),
        "points.spent": Shown("who amount pool left"),
        "use.made": Shown("who name targets"),
        "use.text": Shown("who name text"),
        "turn.round": Shown("round"),
    },
    foes={
        **_EITHER,
        "attack.made-with": Shown("who targets roll", "attack.made"),
        "bcdice.rolled-as": Shown("who outcomes", "bcdice.told"),
        "use.made": Shown("who targets", "told.use"),
    },
)
