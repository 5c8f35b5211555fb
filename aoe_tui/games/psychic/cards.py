"""Capturing monsters in cards (combat rules 2). A captured monster's condition is `dead`."""

from aoe_tui.api import ActionContext, ConditionChanged, Event, View
from aoe_tui.games.psychic.events import Captured
from aoe_tui.games.psychic.sheet import Board, Psychic, Sheet


def is_monster(who: Psychic) -> bool:
    """Return whether they are an enemy or a boss, who is captured at 0 HP and never down."""
    return who.kind in ("enemy", "boss")


def death_event(who: Psychic) -> Event:
    """Return the event that a monster is captured, or that anyone else is dead."""
    if is_monster(who):
        return Captured(who.ref)
    return ConditionChanged(who.ref, state="dead")


def keep_card(ctx: ActionContext[Sheet], who: Psychic, damage: int) -> None:
    """Keep the card of a monster that damage has brought to 0 HP, so that it outlasts `remove`."""
    if who.hp == 0 and is_monster(who):
        board: Board = ctx.state.board
        board.cards[who.id] = who.name


def session_cards(view: View[Sheet]) -> list[str]:
    """Return the names of the monsters captured in this session, in roster order.

    One that is still on the roster goes by its present name, and has no card once it is up again.
    """
    board: Board = view.state.board
    names = dict(board.cards)
    for who in view.state.roster:
        if not _is_captured(who):
            names.pop(who.id, None)
        elif who.id in board.cards or who.id not in board.captured_earlier:
            names[who.id] = who.name
    return [names[number] for number in sorted(names)]


def put_cards_away(ctx: ActionContext[Sheet]) -> None:
    """Start the next session with no cards, though captured bosses stay on the roster."""
    board: Board = ctx.state.board
    board.cards = {}
    board.captured_earlier = [who.id for who in ctx.state.roster if _is_captured(who)]


def _is_captured(who: Psychic) -> bool:
    return is_monster(who) and who.condition == "dead"
