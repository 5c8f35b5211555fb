"""Sizing fighters up: what each can do, and how that fares against another.

The same few situations come up in fight after fight, so all of it is kept by content.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.msgpack import encode

from aoe_tui.core.context import View
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.boosts import standing_boosts
from aoe_tui.core.rules.fight import one_more
from aoe_tui.core.rules.fight.moves import AttackMove, Move, Moves, Prospect, Usable

SHORTLIST = 4
"""How many of a side are looked at for one decision, so that a crowd takes no longer."""
_MAX_KEPT = 3000
_LIKELY_AT_ALL = 0.02
"""The chance below which an attack is no threat to plan for."""


class AttackOdds(NamedTuple):
    """How one way to attack fares against one opponent."""

    move: AttackMove
    chance: float
    damage: float
    """What all its hits deal, if they land."""
    meets_weakness: bool = False


class Matchup(NamedTuple):
    """How one fighter's attacks fare against another's usual defence."""

    options: list[AttackOdds]
    """Those that no cheaper one matches."""
    chance: float
    damage: float
    """These two are of the best attack that they make unhesitatingly: with no UP, for a PC."""
    is_area: bool
    most: float
    """The most that such an attack is at all likely to deal."""

    @property
    def output(self) -> float:
        """The damage of one turn, on average."""
        return self.chance * self.damage


class Fighter:
    """What someone can do as they now stand. All who stand alike share one."""

    def __init__(
        self, view: View, moves: Moves[Any, Any], who: Character, barred: Sequence[str]
    ) -> None:
        circumstances = moves.circumstances(view, who)
        self._moves = moves
        self._saves_ups = who.kind == "pc"
        self._matchups: dict[Fighter, Matchup] = {}
        self.attacks: Sequence[AttackMove] = moves.attacks(view, who, barred, circumstances)
        self.defences: Sequence[Move] = moves.defences(view, who, circumstances)
        self.usable: Sequence[Usable] = [
            usable for usable in moves.usable(view, who, barred) if not usable.ability.does_nothing
        ]

    def against(self, other: "Fighter") -> Matchup:
        """Return how their attacks fare against another."""
        matchup = self._matchups.get(other)
        if matchup is None:
            matchup = self._matchups[other] = self._match(other)
        return matchup

    def _match(self, other: "Fighter") -> Matchup:
        options: list[AttackOdds] = []
        usual = AttackOdds(AttackMove(), 0, 0)
        most = 0.0
        for move in sorted(self.attacks, key=attrgetter("is_up", "spent")):
            prospect: Prospect = self._moves.prospect(move, other.defences[0])
            option = AttackOdds(
                move, prospect.chance, prospect.damage * move.hits, prospect.meets_weakness
            )
            if not any(_matches(cheaper, option) for cheaper in options):
                options.append(option)
            if move.is_up and self._saves_ups:
                continue
            if option.chance * option.damage > usual.chance * usual.damage:
                usual = option
            if option.chance > _LIKELY_AT_ALL:
                most = max(most, prospect.most * move.hits)
        return Matchup(options, usual.chance, usual.damage, usual.move.area, most)


def _matches(cheaper: AttackOdds, option: AttackOdds) -> bool:
    """Return whether an option that costs no more does all that another does."""
    if cheaper.move.conditions or option.move.area or cheaper.move.spent > option.move.spent:
        return False
    if option.meets_weakness and not cheaper.meets_weakness:
        return False
    gives_as_much = set(cheaper.move.gives) >= set(option.move.gives)
    return gives_as_much and cheaper.chance >= option.chance and cheaper.damage >= option.damage


_fighters: dict[int, Fighter] = {}


def appraise(view: View, who: Character) -> Fighter:
    """Return what someone can do now. `who` may be a copy, with a boost that they might get."""
    moves = view.game.moves
    assert moves
    barred = one_more.barred(view, who)
    standing = standing_boosts(view, who)
    situation = (
        who.sheet,
        who.kind,
        who.statuses,
        who.boosts,
        standing,
        barred,
        moves.circumstances(view, who),
        _what_references_read(view, who) if "varying" in view.skills else None,
    )
    key = hash(encode(situation))
    fighter = _fighters.get(key)
    if fighter is None:
        if len(_fighters) >= _MAX_KEPT:
            _fighters.clear()
        fighter = _fighters[key] = Fighter(view, moves, who, barred)
    return fighter


def _what_references_read(view: View, who: Character) -> object:
    """Return what their skills' amounts and conditions may depend on, if they have any."""
    if not any(held.holder.id == who.id for held in view.skills["varying"]):
        return None
    fight = view.state.fight
    return who.hp, who.max_hp, who.extras, fight and fight.round, view.state.definitions


def weakest(people: list[Character]) -> list[Character]:
    """Return the few of these who have the least HP."""
    if len(people) <= SHORTLIST:
        return people
    return sorted(people, key=attrgetter("hp"))[:SHORTLIST]


def sample(people: list[Character]) -> list[Character]:
    """Return a few of these, evenly spaced, to stand for them all."""
    if len(people) <= SHORTLIST:
        return people
    return [people[place * len(people) // SHORTLIST] for place in range(SHORTLIST)]
