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


def update_card(ctx: ActionContext[Sheet], who: Psychic) -> None:
    """Keep a monster's card as it is captured, so that it outlasts `remove`, or else drop it."""
    board: Board = ctx.state.board
    if _is_captured(who) and not who.template:
        board.cards[who.id] = who.name
    else:
        board.cards.pop(who.id, None)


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
