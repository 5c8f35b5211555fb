"""The order of turns in a fight, as a strip of names."""

from rich.text import Text

from aoe_tui.core.context import View
from aoe_tui.core.messages import label
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.state import Fight
from aoe_tui.core.rules.fight import order
from aoe_tui.i18n.translator import Translator
from widgets import styles

_MAX_NAME_WIDTH = 14
_GAP = "  "
_COUNT_WIDTH = len("  +999")
_STYLES = {"now": styles.WARNING, "more": styles.WARNING, "done": styles.QUIET}


def order_strip(translator: Translator, view: View, width: int) -> list[Text]:
    """Return the strip, or no line until there is an order.

    Those who may act are in square brackets, and those who have acted in round ones. If the names
    do not all fit, the strip starts near the turn, and counts those that it leaves out.
    """
    fight = view.state.running
    if not fight or not fight.order:
        return []
    names, current = _names(translator, view, fight)
    title = Text.assemble(" ", (translator.text("combat.order"), styles.HEADING))
    room = width - title.cell_len - 1
    first = 0
    end = len(names)
    if _width(names) > room:
        room -= 2 * _COUNT_WIDTH
        while first < current - 1 and _width(names[first:]) > room:
            first += 1
        while end > current + 1 and _width(names[first:end]) > room:
            end -= 1
    parts = [title, *_left_out(first), *names[first:end], *_left_out(len(names) - end)]
    return [styles.fitted(Text(_GAP).join(parts), width)]


def _names(translator: Translator, view: View, fight: Fight) -> tuple[list[Text], int]:
    """Return the round's names in order, and the index of the first who may act.

    A side whose turn it is not is named as a whole.
    """
    ready = order.ready(view)
    names: list[Text] = []
    current = None
    taken = [turn for turn in fight.order if turn in fight.taken]
    if fight.individual:  # Someone who is slowed goes later than their place in the order.
        taken = list(dict.fromkeys(fight.taken))
    for turn in [*taken, *order.remaining_turns(view, fight)]:
        if isinstance(turn, str) and turn != fight.turn:
            status = "done" if turn in fight.taken else "next"
            names.append(_marked(translator, translator(label("group", turn)), status))
            continue
        for who in order.turn_holders(view, turn):
            if current is None and who in ready:
                current = len(names)
            if who.up:
                names.append(_name(translator, view, who))
    return names, current or 0


def _name(translator: Translator, view: View, who: Character) -> Text:
    name = styles.fitted_name(who.name, _MAX_NAME_WIDTH).plain.rstrip()
    return _marked(translator, name, order.turn_status(view, who) or "next")


def _marked(translator: Translator, name: str, status: str) -> Text:
    if status not in _STYLES:
        return Text(name)
    return Text(translator.text(f"order.{status}", name=name), _STYLES[status])


def _width(names: list[Text]) -> int:
    return sum(len(_GAP) + name.cell_len for name in names)


def _left_out(count: int) -> list[Text]:
    return [Text(f"+{count}", styles.QUIET)] if count else []
