"""The table's own business: its rules, notes, and the next session."""

from collections.abc import Sequence
from typing import Any, get_args, get_type_hints

from aoe_tui.core.context import Play, View
from aoe_tui.core.grammar.arguments import Command, Offer, Result, Verb, Word
from aoe_tui.core.grammar.value_types import AMOUNT, TEXT, Kind, OneOf
from aoe_tui.core.messages import Atom, Phrase, Refusal, label, say
from aoe_tui.core.model.state import TableRules
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.fight import course
from aoe_tui.core.sheets.fields import attribute
from aoe_tui.core.verbs.roster import remove


def _rule_word(name: str, hint: object) -> Word[Any]:
    kind: Kind[Any] = AMOUNT if hint is int else OneOf(get_args(hint), "setting")
    key = name.replace("_", "-")
    return Word(key, kind, topic=f"rule-{key}", offer=lambda view, _: Offer(getattr(view.state.rules, name)))


RULES = tuple(_rule_word(name, hint) for name, hint in get_type_hints(TableRules).items())
NOTE = Word("text", TEXT, "rest", required=True, topic="note")
NEXT = Word("step", OneOf(("next",)), "slot", required=True, offer=lambda *_: Offer("next"))


def rule_words(rules: TableRules) -> list[str]:
    return [f"{word.key}={getattr(rules, attribute(word))}" for word in RULES]


def set_rules(p: Play, command: Command) -> None:
    if not any(word in command for word in RULES):
        raise Refusal("rules.nothing", rules=rule_words(p.state.rules))
    for word in RULES:
        if word in command:
            setattr(p.state.rules, attribute(word), command[word])
    if p.state.rules.counterattack == "off":
        counterattack.erase_marks(p)
    p.emit("rules.set", rules=rule_words(p.state.rules))


def _note(p: Play, command: Command) -> None:
    p.emit("note.made", text=command[NOTE])


def summary(view: View) -> list[Phrase]:
    """How each PC's session ended, and their sheet."""
    told, closing = [], view.game.panels.closing(view).steps
    for who in view.state.roster:
        if who.kind == "pc":
            told.append(
                say("summary.who", who=who, state=label("state", "away" if who.away else who.condition))
            )
            rows: list[Sequence[Atom]] = [
                [row.note] for row in closing.rows if row.cells[0] == who.name and row.note
            ]
            rows += [row.cells for panel in view.game.panels.sheet(view, who) for row in panel.rows]
            told += [
                say("summary.row", who=who, cells=[cell for cell in cells if cell != ""]) for cells in rows
            ]
    return told


def _next_session(p: Play, command: Command) -> Result:
    if p.state.running:
        p.object("session.fight-on")
        course.conclude(p, None)
    if unfinished := p.game.unfinished(p):
        p.object("session.unfinished", steps=unfinished)
    p.summary = summary(p)
    p.emit("session.ends", session=p.state.session)
    p.game.session_ends(p)
    p.state.session += 1
    p.state.fight = p.state.attack = None
    counterattack.erase_marks(p)
    for who in p.state.roster:
        if who.kind == "enemy" and who.gone:
            remove(p, who)
        elif not who.gone:
            who.boosts = []
            p.game.session_starts(p, who)
    return {"session": p.state.session}


RULE = Verb("rule", RULES, set_rules)
VERBS = (
    Verb("note", (NOTE,), _note),
    RULE,
    Verb("session", (NEXT,), _next_session),
)
