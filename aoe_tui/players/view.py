"""All that the players' screen shows. It is given nothing else of a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from aoe_tui.core.context import View
from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import order
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.core.sheets.common_panels import out_of
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.players.log import PlayersFilter
from aoe_tui.session.history import LogItem, newest_first
from aoe_tui.session.table import Table

_MAX_ENTRIES = 300


@dataclass(frozen=True)
class PlayersView:
    """The players' screen as data."""

    heading: Message
    sides: Sequence[Panel]
    sheets: Sequence[Event]
    log: Sequence[LogItem]
    """Newest first."""


def build_players_view(table: Table) -> PlayersView:
    """Return what the players see now. A fight shows only if they can see a foe in it."""
    players = PlayersFilter(table)
    view = players.view
    seen = [who for who in view.state.roster if players.sees(who.ref) and not who.away]
    fight = table.state.running
    fighters = _in_turn_order(seen, fight) if fight else []
    if fight and any(who.side == "foes" for who in fighters):
        heading = message("combat.prep")
        if fight.round:
            heading = message("watch.round", round=fight.round)
        sides = _sides(view, fighters, fight)
    else:
        heading = message("screen.session", session=view.state.session)
        sides = _sides(view, [who for who in seen if who.side == "party"], None)
    log = list(players.log(islice(newest_first(table.store), _MAX_ENTRIES)))
    return PlayersView(heading, sides, players.events(session_summary(view)), log)


def _in_turn_order(people: list[Character], fight: Fight) -> list[Character]:
    places = {turn: index for index, turn in enumerate(fight.order)}
    fighters = [who for who in people if who.id in fight.members]
    return sorted(fighters, key=lambda who: places.get(who.id, 0))


def _sides(view: View, people: list[Character], fight: Fight | None) -> list[Panel]:
    """Return the party's panel, and the foes' if there are any."""
    party = []
    foes = []
    for place, who in enumerate(people, 1):
        turn = _turn_cell(view, who, place, fight)
        if who.side == "party":
            columns = view.game.panels.columns(who)
            statuses = message("list.plain", items=status_labels(view, who))
            party.append(Row([who.name, turn, out_of(who.hp, who.max_hp), *columns, statuses]))
        else:
            foes.append(Row([who.name, turn, label("watch", _health(who))]))
    common = [message("combat.turn"), message("column.hp")]
    party_columns = [*common, *view.game.panels.headings("party"), message("combat.statuses")]
    sides = [Panel([message("group.party"), *party_columns], party)]
    if foes:
        sides.append(Panel([message("group.foes"), *common], foes))
    return sides


def _turn_cell(view: View, who: Character, place: int, fight: Fight | None) -> Message:
    """Return their place in an individual order, and a word such as "now" or "down"."""
    number = f"{place} " if fight and fight.individual and fight.order else ""
    status = order.turn_status(view, who) if fight or not who.up else None
    return message("watch.turn", place=number, word=label("turn-word", status) if status else "")


def _health(who: Character) -> str:
    if not who.up:
        return "down"
    return "hurt" if who.hp < who.max_hp else "unhurt"
