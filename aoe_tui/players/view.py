"""All that the players' screen shows. It is given nothing else of a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from aoe_tui.core.events.base import Event
from aoe_tui.core.messages import Displayable, Message, label, message
from aoe_tui.core.model.character import Character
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
    heading: Message
    sides: Sequence[Panel]
    sheets: Sequence[Event]
    log: Sequence[LogItem]
    """Newest first."""


def build_players_view(table: Table) -> PlayersView:
    players = PlayersFilter(table)
    view, fight = players.view, table.state.running
    seen = [who for who in view.state.roster if players.sees(who.ref) and not who.away]
    if fight and any(who.side == "foes" and who.id in fight.members for who in seen):
        places = {turn: at for at, turn in enumerate(fight.order)}
        seen = sorted(
            (who for who in seen if who.id in fight.members), key=lambda who: places.get(who.id, 0)
        )
        heading = (
            message("watch.round", round=fight.round) if fight.round else message("combat.prep")
        )
    else:
        seen, fight = [who for who in seen if who.side == "party"], None
        heading = message("screen.session", session=view.state.session)
    ranks = {
        who.id: f"{at} " if fight and fight.individual and fight.order else ""
        for at, who in enumerate(seen, 1)
    }

    def turn(who: Character) -> Displayable:
        word = order.turn_status(view, who) if fight or not who.up else None
        return message(
            "watch.turn", place=ranks[who.id], word=label("turn-word", word) if word else ""
        )

    party = [
        Row(
            [
                who.name,
                turn(who),
                out_of(who.hp, who.max_hp),
                *view.game.panels.columns(who),
                message("list.plain", items=status_labels(view, who)),
            ]
        )
        for who in seen
        if who.side == "party"
    ]
    foes = [
        Row([who.name, turn(who), label("watch", _health(who))])
        for who in seen
        if who.side == "foes"
    ]
    own = [message("combat.turn"), message("column.hp")]
    sides = [
        Panel(
            [
                message("group.party"),
                *own,
                *view.game.panels.headings("party"),
                message("combat.statuses"),
            ],
            party,
        )
    ]
    sides += [Panel([message("group.foes"), *own], foes)] * bool(foes)
    log = list(players.log(islice(newest_first(table.store), _MAX_ENTRIES)))
    return PlayersView(heading, sides, players.events(session_summary(view)), log)


def _health(who: Character) -> str:
    return "down" if not who.up else "hurt" if who.hp < who.max_hp else "unhurt"
