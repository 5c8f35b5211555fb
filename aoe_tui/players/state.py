"""The state for a viewer. It starts empty, and gets only what is listed here."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from aoe_tui.core.context import View
from aoe_tui.core.execute import load_state
from aoe_tui.core.game import Game
from aoe_tui.core.model.attack import Attack, Strike
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.mask import Mask
from aoe_tui.core.model.offer import Offer, Pending
from aoe_tui.core.model.roll import Roll
from aoe_tui.core.model.skill_index import held_by
from aoe_tui.core.model.state import Fight, OneMore, State, Turn
from aoe_tui.core.model.who import Who
from aoe_tui.core.stored import Json, to_json
from aoe_tui.players.viewer import Numbering, Viewer
from aoe_tui.session.masks import with_masks

_FOE_MAX_HP = 2
"""All that a foe's HP tells is whether they are unhurt (2), hurt (1) or down (0)."""

_UNKNOWN_NAME = "???"


def state_for(
    viewer: Viewer, game: Game, stored: Json, masks: list[Mask], numbering: Numbering
) -> View:
    """Return what a viewer knows of a saved state on which these masks are active."""
    believed = load_state(game, with_masks(game, stored, masks))
    return View(game, _Builder(viewer, game, believed, numbering).state())


class _Builder:
    """Copies what a viewer may know out of the state that the players believe in."""

    def __init__(self, viewer: Viewer, game: Game, believed: State, numbering: Numbering) -> None:
        self._viewer = viewer
        self._game = game
        self._believed = believed
        self._numbering = numbering
        self._seen = {who.id: who for who in believed.roster if who.ref.seen != "unseen"}
        self._ids = {number: numbering.of(number) for number in self._seen}
        self._party = [who for who in self._seen.values() if who.side == "party"]

    def state(self) -> State:
        state = self._game.new_state()
        state.session = self._believed.session
        state.rules = self._believed.rules
        for who in self._seen.values():
            known = self._member(who) if who.side == "party" else self._foe(who)
            state.characters[known.id] = known
        state.next_id = max(state.characters, default=0) + 1
        state.fight = self._fight(self._believed.running)
        state.attack = self._attack(self._believed.attack)
        state.pending = self._pending(self._believed.pending)
        party = [who for who in state.roster if who.side == "party"]
        abilities = []
        for who in party:
            for attribute in self._game.collection_names:
                abilities += getattr(who.sheet, attribute)
        statuses = {status for who in party for status in who.statuses}
        statuses.update(status for ability in abilities for status in ability.gives)
        state.definitions = [one for one in self._believed.definitions if one.name in statuses]
        for ability in (*abilities, *state.definitions):
            ability.summon = self._entry_name(ability.summon)
            ability.becomes = self._entry_name(ability.becomes)
        return state

    def _entry_name(self, name: str | None) -> str | None:
        """Return what the players would call a copy of the bestiary entry that a skill names."""
        entry = View(self._game, self._believed).called(name) if name else None
        if entry is None:
            return name
        return _UNKNOWN_NAME if entry.hidden else _known_name(entry)

    def _member(self, who: Character) -> Character:
        """Return one of the party. Their palette and last target are for their own player alone."""
        sheet = msgspec.convert(
            self._sheet_part(to_json(who.sheet)), self._game.sheet, str_keys=True
        )
        known = Character(
            id=self._ids[who.id],
            name=_known_name(who),
            kind=who.kind,
            sheet=sheet,
            hp=self._known_hp(who),
            max_hp=who.max_hp,
            condition=who.condition,
            statuses=who.statuses,
            status_uses={name: used for name, used in who.status_uses.items() if who.has(name)},
            boosts=[replace(boost, source="") for boost in who.boosts],
            alias=None if who.known_as else who.alias,
            rolls=who.rolls,
            away=who.away,
            extras=who.extras,
            about=who.about,
        )
        if who.id == self._viewer.pc:
            known.palette = who.palette
            known.last_target = self._id_if_seen(who.last_target)
        return known

    def _known_hp(self, who: Character) -> int:
        """Return a member's HP. Whoever is up has at least 1, unless an offer may yet save them."""
        pending = self._believed.pending
        offers = pending.offers if pending and not pending.secret else []
        is_falling = any(offer.moment == "down" and offer.about == who.id for offer in offers)
        lowest = 1 if who.up and not is_falling else 0
        return min(max(who.hp, lowest), who.max_hp)

    def _foe(self, who: Character) -> Character:
        """Return a foe with a blank sheet: how hurt they look, their mark and known statuses."""
        hp = 1 if who.hp < who.max_hp else _FOE_MAX_HP
        return Character(
            id=self._ids[who.id],
            name=_known_name(who),
            kind="enemy",
            sheet=self._game.sheet(),
            hp=hp if who.up else 0,
            max_hp=_FOE_MAX_HP,
            condition=who.condition,
            statuses={status: None for status in who.inflicted if who.has(status)},
            mark=self._id_if_seen(who.mark),
            away=who.away,
            met=True,
            about=who.about,
        )

    def _sheet_part(self, part: Any) -> Any:
        """Return part of a saved sheet, with rolls as totals and people as the viewer knows them.

        Someone unknown is left out of a list, and is None anywhere else.
        """
        if isinstance(part, list):
            pairs = [(item, self._sheet_part(item)) for item in part]
            return [known for item, known in pairs if known is not None or item is None]
        if not isinstance(part, dict):
            return part
        if part.get("type") == "roll":
            return to_json(msgspec.convert(part, Roll).total_only)
        if part.get("type") == "who":
            return to_json(self._reference(msgspec.convert(part, Who)))
        return {key: self._sheet_part(value) for key, value in part.items()}

    def _reference(self, who: Who) -> Who | None:
        """Return a reference to someone whom the viewer knows, or knew until they were removed."""
        if seen := self._seen.get(who.id):
            return Who(self._ids[who.id], _known_name(seen), seen.ref.seen)
        if who.id in self._believed.ids or who.seen == "unseen":
            return None
        return Who(self._numbering.of(who.id), who.name, who.seen)

    def _fight(self, fight: Fight | None) -> Fight | None:
        """Return the fight that is on, if the viewer can see a foe in it."""
        if fight is None:
            return None
        members = [self._seen[number] for number in fight.members if number in self._seen]
        if not any(who.side == "foes" and not who.away for who in members):
            return None
        turn = self._turns([] if fight.turn is None else [fight.turn])
        totals = fight.initiative
        return Fight(
            initiative={
                self._ids[who.id]: totals[who.id] for who in self._party if who.id in totals
            },
            individual=fight.individual,
            members=self._seen_ids(fight.members),
            phase=fight.phase,
            fled=self._seen_ids(fight.fled),
            order=self._turns(fight.order),
            round=fight.round,
            taken=self._turns(fight.taken),
            turn=turn[0] if turn else None,
            acted=self._seen_ids(fight.acted),
            one_more=self._one_more(fight.one_more),
            cut_in=self._seen_ids(fight.cut_in),
            interrupted=fight.interrupted,
            exposed=fight.exposed,
        )

    def _one_more(self, earned: OneMore | None) -> OneMore | None:
        """Return who has a One More. Only their own player gets the skills that it bars."""
        if earned is None or earned.holder not in self._seen:
            return None
        barred = []
        if earned.holder == self._viewer.pc:
            held = held_by(self._believed, self._game.collection_names, self._seen[earned.holder])
            barred = [one.ability.name for one in held if one.ability.name in earned.barred]
        return OneMore(self._ids[earned.holder], barred)

    def _attack(self, attack: Attack | None) -> Attack | None:
        """Return the open attack's total and who must answer it, if the viewer sees both sides."""
        if attack is None:
            return None
        by = self._id_if_seen(attack.strike.by)
        waiting = self._seen_ids(attack.waiting)
        if by is None or not waiting:
            return None
        return Attack(Strike(by, attack.strike.roll.total_only, power=0), waiting, may_earn=False)

    def _pending(self, pending: Pending | None) -> Pending | None:
        """Return that an open action waits, with the party's own offers and none of its workings.

        If it has no offers, all that the viewer knows is that the GM is deciding.
        """
        if pending is None or pending.secret:
            return None
        offers = []
        for offer in pending.told:
            holder = self._seen.get(offer.holder)
            if holder and holder.side == "party":
                about, other = self._id_if_seen(offer.about), self._id_if_seen(offer.other)
                number = self._ids[holder.id]
                offers.append(Offer(number, offer.name, offer.moment, about, other, amount=0))
        return Pending(offers, action=0, line="", secret=False, rollback=[], dice=[], answers=[])

    def _id_if_seen(self, number: int | None) -> int | None:
        return None if number is None else self._ids.get(number)

    def _seen_ids(self, numbers: Iterable[int]) -> list[int]:
        return [self._ids[number] for number in numbers if number in self._ids]

    def _turns(self, turns: Iterable[Turn]) -> list[Turn]:
        """Return the turns of the sides and of those who are seen."""
        known: list[Turn] = []
        for turn in turns:
            if isinstance(turn, str):
                known.append(turn)
            elif turn in self._ids:
                known.append(self._ids[turn])
        return known


def _known_name(who: Character) -> str:
    return who.known_as or who.name
