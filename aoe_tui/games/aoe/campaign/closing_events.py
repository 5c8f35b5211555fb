"""The events of a session's end: the last check, growth, inheritance and World HP."""

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    Displayable,
    Event,
    Message,
    Retelling,
    Roll,
    Visibility,
    Who,
)


class LastCheckSeen(Retelling, frozen=True, tag="told.last-check"):
    """What players see of `LastCheckMade` if a secret bears on it: no release total."""

    who: Who
    roll: Roll
    tier: int


class LastCheckMade(Event, frozen=True, tag="last-check.made"):
    """A PC made their last check (3.14-9-1)."""

    who: Who
    roll: Roll
    release: int
    tier: int

    players = Visibility(party=True, outcome=LastCheckSeen)


class RampageDue(Event, frozen=True, tag="last-check.rampage"):
    """A last check calls for a rampage table that the GM has not entered."""

    who: Who
    tier: int

    players = PARTY_OUTCOME


class EndingDue(Event, frozen=True, tag="last-check.ending"):
    """A last check calls for the ending table, which the GM has not entered."""

    who: Who

    players = PARTY_OUTCOME


class RampageRecorded(Event, frozen=True, tag="last-check.result"):
    """The GM recorded what the rampage or ending table said."""

    who: Who
    text: str

    players = PARTY_OUTCOME
    is_recalled = True


class RampageLeftBlank(Event, frozen=True, tag="last-check.no-result"):
    """The GM left the result of the rampage or ending table blank."""

    who: Who

    players = HIDDEN


class ExperienceAwarded(Event, frozen=True, tag="growth.experience"):
    """Someone gained experience."""

    who: Who
    amount: int
    exp: int
    """Their new total."""

    players = PARTY_ONLY
    is_recalled = True


class GrowthRolled(Event, frozen=True, tag="growth.rolled"):
    """A PC rolled their growth points (3.14-9-2)."""

    who: Who
    roll: Roll

    players = PARTY_OUTCOME


class GrowthSpent(Event, frozen=True, tag="growth.grown"):
    """A PC spent their growth points (3.14-9-2)."""

    who: Who
    points: int
    changes: list[Message]

    players = PARTY_ONLY


class LimitOverTaken(Event, frozen=True, tag="limit.over"):
    """A PC took LimitOver, and four of their stats rose by `gain` (3.14-9-4)."""

    who: Who
    gain: int

    players = PARTY_ONLY
    is_recalled = True


class DealTaken(Event, frozen=True, tag="limit.deal"):
    """A PC took the devil's deal (3.14-9-4)."""

    who: Who
    roll: Roll
    release: int

    players = PARTY_ONLY
    is_recalled = True


class HeirNamed(Event, frozen=True, tag="inherit.made"):
    """A new PC inherits from a lost one (3.14-9-3)."""

    who: Who
    old: Who
    """The lost PC."""

    players = PARTY_OUTCOME


class InheritanceConditionMet(Event, frozen=True, tag="inherit.met"):
    """An heir meets one of the nine conditions (3.14-9-3)."""

    who: Who
    condition: int
    """Its number in the book."""

    players = PARTY_ONLY


class InheritanceReceived(Event, frozen=True, tag="inherit.gains"):
    """What the benefits put on an heir's sheet (3.14-9-3)."""

    who: Who
    gains: list[Displayable]

    players = HIDDEN


class WorldHpSet(Event, frozen=True, tag="world.set"):
    """The GM set World HP's running sum (`world`) or its limit (3.14-12)."""

    world: int
    limit: int

    players = HIDDEN


class WorldHpTurnedOff(Event, frozen=True, tag="world.off"):
    """The campaign no longer plays with World HP."""

    players = HIDDEN


class WorldHpGrew(Event, frozen=True, tag="world.grows"):
    """A session ended, and its PCs' release totals were added to World HP."""

    added: int
    world: int
    limit: int
    book: int
    """The running sum that the book expects by this session."""

    players = HIDDEN


class WorldLimitReached(Event, frozen=True, tag="world.reached"):
    """World HP reached its limit."""

    players = HIDDEN


class WorldLimitNear(Event, frozen=True, tag="world.last"):
    """One more session like this one would take World HP to its limit."""

    players = HIDDEN


class RetirementSeen(Retelling, frozen=True, tag="told.retires"):
    """What players see of `Retired`, which leaves out World HP."""

    who: Who

    is_recalled = True


class Retired(Event, frozen=True, tag="world.retires"):
    """A PC chose to retire after a god's fall."""

    who: Who
    release: int
    world: int

    players = Visibility(party=RetirementSeen, outcome=True)
    is_recalled = True


class ExtensionSeen(Retelling, frozen=True, tag="told.extends"):
    """What players see of `WorldExtended`, which leaves out the new limit."""

    who: Who
    release: int


class WorldExtended(Event, frozen=True, tag="world.extends"):
    """A PC chose to raise World HP's limit by their release total, after a god's fall."""

    who: Who
    release: int
    limit: int

    players = Visibility(party=ExtensionSeen)


class ClosingOpened(Event, frozen=True, tag="closing.opened"):
    """The GM opened the end of the session to the players' seats."""

    players = PARTY_ONLY
    emphasis = "milestone"
