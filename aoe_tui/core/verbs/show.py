"""Asking how things stand."""

from collections.abc import Callable

import msgspec

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Choice, Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.common import naming
from aoe_tui.core.grammar.value_types import FLAG, NAME
from aoe_tui.core.messages import Atom, label
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight, Turn
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.sheets.to_commands import building
from aoe_tui.core.text import keyword
from aoe_tui.core.verbs.attack import awaited
from aoe_tui.core.verbs.roster import all_fields
from aoe_tui.core.verbs.session import rule_words


def turn_name(view: View, turn: Turn) -> str:
    return view.state.characters[turn].name if isinstance(turn, int) else turn


def turn_label(view: View, turn: Turn) -> Atom:
    return view.state.characters[turn].ref if isinstance(turn, int) else label("side", turn)


def _character(p: Play, who: Character) -> Result:
    p.emit("show.who", who=who, kind=label("kind", who.kind), state=label("state", p.state.condition(who)))
    for panel in p.game.panels.sheet(p, who):
        for row in panel.rows:
            p.emit("show.row", cells=[cell for cell in row.cells if cell != ""])
    mark = counterattack.marked(p, who)
    return {
        **{field.word.key: field.get(who) for field in all_fields(p.game)},
        **{f"{shelf.name}s": shelf.report(who) for shelf in p.game.shelves},
        **p.game.report(who),
        "state": p.state.condition(who),
        "statuses": sorted(who.statuses),
        "palette": who.palette,
        "extras": who.extras,
        "counts": who.statuses,
        "counter": mark and mark.name,
    }


def _fight(p: Play) -> Result:
    fight, holder = p.state.fight or Fight(individual=False), one_more.holder(p)
    if not p.state.running:
        p.emit("fight.none")
    elif fight.turn is None:
        p.emit("show.prep", who=p.state.present())
    else:
        p.emit("show.turn", round=fight.round, turn=turn_label(p, fight.turn), waiting=order.waiting(p))
    if p.state.attack:
        p.emit("attack.declared", total=p.state.attack.strike.roll.total, targets=awaited(p))
    return {
        "phase": p.state.fight and fight.phase,
        "round": fight.round,
        "turn": fight.turn and turn_name(p, fight.turn),
        "waiting": [who.name for who in order.waiting(p)],
        "order": [turn_name(p, turn) for turn in fight.order],
        "one-more": holder and holder.name,
        "winner": fight.winner,
        "open": next((who.name for who in awaited(p)), None),
    }


def _table(p: Play) -> Result:
    state = p.state
    p.emit(
        "show.table", game=label("games", p.game.name), session=state.session, rules=rule_words(state.rules)
    )
    if state.ids:
        p.emit("show.names", who=state.roster)
    return {
        "game": p.game.name,
        "session": state.session,
        "rules": msgspec.to_builtins(state.rules),
        "names": [who.name for who in state.roster],
        **p.game.table_report(p),
        "tables": state.library.table_names,
        "bestiary": [who.name for who in state.bestiary],
        "encounters": [encounter.name for encounter in state.encounters],
    }


SHOW = "show"
_TOPICS = {"fight": _fight, "table": _table}
NOTES = "notes"
"""Those are in the log, so the table shows them itself."""


def _offer(view: View, command: Command) -> Offer:
    return Offer(choices=[*map(Choice, (*_TOPICS, NOTES)), *naming(view.state.everyone)])


WHAT = Word("what", NAME, "slot", required=True, offer=_offer)
LINES = Word("lines", FLAG)


def show_verb(format_line: Callable[[Command], str]) -> Verb:
    """Return `show`. It needs the game's finished grammar to write a sheet as lines."""

    def show(p: Play, command: Command) -> Result:
        if topic := _TOPICS.get(keyword(command[WHAT])):
            return topic(p)
        who = p.sheet(command[WHAT])
        if not command.get(LINES):
            return _character(p, who)
        lines = [format_line(step) for step in building(p, who)]
        for line in lines:
            p.emit("show.row", cells=[line])
        return {"lines": lines}

    return Verb(SHOW, (WHAT, LINES), show, query=True)
