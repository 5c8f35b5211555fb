"""`give`: handing items from one character to another. It uses no turn.

A game has it if it has a collection called `item`, whose things have a `count`. If they also have
`equipped` or `used`, an item arrives unequipped, and with no more uses left than it had.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from aoe_tui.core.context import ActionContext, View
from aoe_tui.core.events.roster import ItemGiven
from aoe_tui.core.game import Game
from aoe_tui.core.grammar.arguments import Argument, Choice, Command, Prefill, Result
from aoe_tui.core.grammar.common import WHO, name_choices, prefill_roster
from aoe_tui.core.grammar.value_types import MAX_NUMBER, NAME, Number
from aoe_tui.core.grammar.verb import Verb
from aoe_tui.core.messages import Refusal, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.health import require_alive
from aoe_tui.core.rules.skills.validation import require_fit_for
from aoe_tui.core.sheets.collections import SheetCollection

_HOLDERS_KEYS = ("count", "equipped", "used")
"""The values in which two characters' stacks of the same item may differ."""


def _prefill_receiver(view: View, command: Command) -> Prefill:
    """List the living, with the giver's own side first."""
    giver = view.who(command[GIVER])
    others = [who for who in view.state.roster if who is not giver and not who.gone]
    others.sort(key=lambda who: who.side != giver.side)
    return Prefill(choices=name_choices(others))


GIVER = Argument(WHO.key, NAME, "slot", required=True, topic="giver", prefill=prefill_roster)
ITEM = Argument("item", NAME, "slot", required=True, topic="gift")
RECEIVER = Argument("to", NAME, "slot", required=True, topic="receiver", prefill=_prefill_receiver)
COUNT = Argument("count", Number(1), topic="gift-count", prefill=lambda view, command: Prefill(1))


def verbs(game: Game) -> list[Verb]:
    """Return `give`, or nothing if the game has no items that are counted."""
    for collection in game.collections:
        keys = [argument.key for argument in collection.arguments]
        if collection.name == "item" and "count" in keys:
            return [_Giving(collection).verb]
    return []


class _Giving(Struct, frozen=True):
    """The verb `give`, for one game's items."""

    items: SheetCollection[Any]

    @property
    def verb(self) -> Verb:
        item = ITEM.with_prefill(self._prefill_item)
        return Verb("give", (GIVER, item, RECEIVER, COUNT), self._give)

    def _prefill_item(self, view: View, command: Command) -> Prefill:
        """List what the giver has left, and start on the first."""
        choices = [
            Choice(item.name, message("trait.count", count=item.count))
            for item in self.items.of(view.who(command[GIVER]))
            if item.count
        ]
        return Prefill(choices[0].text if choices else None, choices)

    def _give(self, ctx: ActionContext, command: Command) -> Result:
        """Hand over some of a stack. The giver may be down or dead, so that they can be looted."""
        giver = ctx.who(command[GIVER])
        item = self.items.find(giver, command[ITEM])
        receiver = ctx.who(command[RECEIVER])
        count = command.get(COUNT, 1)
        if receiver is giver:
            raise Refusal("give.self", who=giver, item=item.name)
        require_alive(receiver)
        if item.count == 0:
            raise Refusal("shelved.none-left", who=giver, item=item.name)
        if item.count < count:
            raise Refusal("give.too-few", who=giver, item=item.name, has=item.count, count=count)

        left = item.count - count
        ctx.emit(ItemGiven(giver.ref, receiver.ref, name=item.name, count=count))
        rest = self.items.changed(item, {"count": left}) if left else None
        self.items.put(ctx, giver, item, rest)
        self._receive(ctx, receiver, item, count)
        ctx.game.validate(giver)
        ctx.game.validate(receiver)
        return {"target": receiver.name, "item": item.name, "count": count, "left": left}

    def _receive(self, ctx: ActionContext, who: Character, item: NamedEffects, count: int) -> None:
        """Put so many of an item on their sheet, in their own stack of it if they have one."""
        own = self.items.called(who, item.name)
        if own is None:
            stack = self.items.changed(item, {"count": count, "equipped": False})
            self.items.put(ctx, who, None, stack)
            require_fit_for(ctx, who, stack)
            return
        given = self.items.values(item)
        held = self.items.values(own)
        if keys := _differing_keys(given, held):
            raise Refusal("give.differs", who=who, item=own.name, keys=keys)
        total = own.count + count
        if total > MAX_NUMBER:
            raise Refusal("give.too-many", who=who, item=own.name, most=MAX_NUMBER)
        used = max(given.get("used", 0), held.get("used", 0))
        self.items.put(ctx, who, own, self.items.changed(own, {"count": total, "used": used}))


def _differing_keys(one: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    """Return the keys of the values that make two items of one name different things."""
    return [key for key in one if key not in _HOLDERS_KEYS and one[key] != other[key]]
