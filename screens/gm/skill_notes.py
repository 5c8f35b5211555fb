"""The rows that say what a fighter's timed and passive skills do, and give the GM's own texts."""

from rich.text import Text

from aoe_tui.core.context import View
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.rules.skills.sentences import describe_skill
from aoe_tui.i18n.translator import Translator
from widgets import styles
from widgets.grid import Item


def note_rows(translator: Translator, view: View, who: Character) -> list[Item[int]]:
    """Return a row for each skill, item or defined status that is timed, passive or has a text."""
    unchosen: list[Item[int]] = []
    chosen: list[Item[int]] = []
    for held in view.held_by(who):
        ability = held.ability
        name = Text(ability.name)
        if ability.at_hand and (ability.when or ability.passive):
            unchosen.append(Item([name, _description(translator, view, ability)]))
        elif ability.text:
            chosen.append(Item([name, Text(ability.text, styles.QUIET)]))
    return unchosen + chosen


def _description(translator: Translator, view: View, ability: NamedEffects) -> Text:
    parts = [
        Text(translator(describe_skill(view, ability))),
        Text(ability.text, styles.QUIET),
    ]
    if ability.uses_left == 0:
        parts.insert(0, Text(translator.text("combat.spent"), styles.WARNING))
    return Text(" ").join(part for part in parts if part)
