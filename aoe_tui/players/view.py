"""All that the players' screen shows. It is given nothing else of a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from aoe_tui.core.messages import Atom, Phrase, label, say
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.fight import order
from aoe_tui.core.rules.statuses import held
from aoe_tui.core.sheets.common_panels import out_of
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.session import summary
from aoe_tui.players.log import Players
from aoe_tui.session.history import Logged, newest_first
from aoe_tui.session.table import Table

_MOST_ENTRIES = 300


@dataclass(frozen=True)
class Watched:
    heading: Phrase
    sides: Sequence[Panel]
    sheets: Sequence[Phrase]
    log: Sequence[Logged]
    """Newest first."""


def watched(table: Table) -> Watched:
    players = Players(table)
    view, fight = players.view, table.state.running
    seen = [who for who in view.state.roster if players.sees(who.ref) and not who.away]
    if fight and any(who.side == "foes" and who.id in fight.members for who in seen):
        places = {turn: at for at, turn in enumerate(fight.order)}
        seen = sorted((who for who in seen if who.id in fight.members), key=lambda who: places.get(who.id, 0))
        heading = say("watch.round", round=fight.round) if fight.round else say("combat.prep")
    else:
        seen, fight = [who for who in seen if who.side == "party"], None
        heading = say("screen.session", session=view.state.session)
    ranks = {
        who.id: f"{at} " if fight and fight.individual and fight.order else ""
        for at, who in enumerate(seen, 1)
    }

    def turn(who: Character) -> Atom:
        word = order.standing_in_turn(view, who) if fight or not who.up else None
        return say("watch.turn", place=ranks[who.id], word=label("turn-word", word) if word else "")

    party = [
        Row(
            [
                who.name,
                turn(who),
                out_of(who.hp, who.max_hp),
                *view.game.panels.columns(who),
                say("list.plain", items=held(view, who)),
            ]
        )
        for who in seen
        if who.side == "party"
    ]
    foes = [Row([who.name, turn(who), label("watch", _health(who))]) for who in seen if who.side == "foes"]
    own = [say("combat.turn"), say("column.hp")]
    sides = [
        Panel([say("group.party"), *own, *view.game.panels.headings("party"), say("combat.statuses")], party)
    ]
    sides += [Panel([say("group.foes"), *own], foes)] * bool(foes)
    log = list(players.log(islice(newest_first(table.store), _MOST_ENTRIES)))
    return Watched(heading, sides, players.told(summary(view)), log)


def _health(who: Character) -> str:
    return "down" if not who.up else "hurt" if who.hp < who.max_hp else "unhurt"
