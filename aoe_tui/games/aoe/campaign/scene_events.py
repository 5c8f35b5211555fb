"""The events of scenes, and of the crafting and romance that happen in them."""

from aoe_tui.api import (
    HIDDEN,
    PARTY_ONLY,
    PARTY_OUTCOME,
    PUBLIC_OUTCOME,
    Displayable,
    Event,
    Retelling,
    Roll,
    Term,
    Visibility,
    Who,
)
from aoe_tui.games.aoe.character.kit import Rank
from aoe_tui.games.aoe.character.orders import Order


class SceneSealed(Event, frozen=True, tag="scene.sealed"):
    """Nobody can leave the scene."""

    players = PARTY_OUTCOME


class SceneLeft(Event, frozen=True, tag="scene.leaves"):
    """Someone left the scene."""

    who: Who

    players = PUBLIC_OUTCOME


class NarrativePointsChanged(Event, frozen=True, tag="narrative.changed"):
    """The GM gave or took narrative points."""

    who: Who
    change: int
    left: int

    players = PARTY_ONLY


class CraftRolled(Event, frozen=True, tag="craft.rolled"):
    """Someone rolled for an item's quality (3.14-4)."""

    who: Who
    name: str
    rank: Rank
    roll: Roll

    players = PARTY_OUTCOME


class CraftFailed(Event, frozen=True, tag="craft.lost"):
    """Crafting failed, and what went into it is lost."""

    who: Who

    players = PARTY_OUTCOME


class CraftFellShort(Event, frozen=True, tag="craft.short"):
    """Crafting failed, as it did not reach the quality `needed`."""

    who: Who
    needed: int

    players = Visibility(party=CraftFailed, outcome=True)


class RankBonusAdded(Event, frozen=True, tag="craft.bonus"):
    """The quality made an item better or worse than it is at its own rank (3.14-4)."""

    who: Who
    bonus: int

    players = HIDDEN


class CraftSeen(Retelling, frozen=True, tag="told.crafted"):
    """What players see of `EffectItemCrafted` if a secret bears on it: no effects."""

    who: Who
    name: str
    rank: str


class EffectItemCrafted(Event, frozen=True, tag="craft.made-effect"):
    """Crafting gave an item whose rank shows in its effects, and not in a value."""

    who: Who
    name: str
    rank: str
    effects: Displayable

    players = Visibility(party=True, outcome=CraftSeen)


class ItemCrafted(Event, frozen=True, tag="craft.made"):
    """Crafting gave an item."""

    who: Who
    name: str
    rank: str
    value: int

    players = PARTY_OUTCOME


class MaterialConsumed(Event, frozen=True, tag="craft.consumed"):
    """An item was used up to pay for crafting."""

    who: Who
    item: str

    players = HIDDEN


class CraftPaid(Event, frozen=True, tag="craft.paid"):
    """RD of one order were spent to pay for crafting."""

    who: Who
    count: int
    order: Order

    players = HIDDEN


class Courted(Event, frozen=True, tag="romance.courts"):
    """Someone courted another by a romance check (3.14-5)."""

    who: Who
    target: Who

    players = PUBLIC_OUTCOME


class Negotiated(Event, frozen=True, tag="romance.talks"):
    """Someone negotiated by a romance check (3.14-5)."""

    who: Who
    target: Who

    players = PUBLIC_OUTCOME


class DifficultySummed(Event, frozen=True, tag="romance.difficulty"):
    """The number that a romance check has to reach was added up from the sheets (3.14-5)."""

    terms: list[Term]

    players = HIDDEN


class AnswerBarred(Event, frozen=True, tag="romance.no-answer"):
    """The one who was courted could not answer, as they were down or berserk (3.10)."""

    who: Who
    status: str

    players = HIDDEN


class SuitAnswered(Event, frozen=True, tag="romance.answers"):
    """The one who was courted rolled in answer."""

    who: Who
    roll: Roll

    players = PUBLIC_OUTCOME


class BondFormed(Event, frozen=True, tag="romance.mutual"):
    """The answer reached the suitor's total, and they have a bond."""

    who: Who
    target: Who

    players = PUBLIC_OUTCOME
    is_recalled = True


class Submitted(Event, frozen=True, tag="romance.obeys"):
    """The one who was courted fell short or could not answer, and obeys the suitor."""

    who: Who
    suitor: Who

    players = PUBLIC_OUTCOME


class TruceOffered(Event, frozen=True, tag="romance.truce"):
    """The last opponent has a bond or obeys, so the fight may end."""

    who: Who

    players = HIDDEN


class GiftSeen(Retelling, frozen=True, tag="told.gift"):
    """What players see of `BondGiftDue`, which leaves out the partner."""

    who: Who


class BondGiftDue(Event, frozen=True, tag="bond.gift"):
    """A bond from an earlier session brings a personnel item."""

    who: Who
    partner: str

    players = Visibility(party=GiftSeen)
