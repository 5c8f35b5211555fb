"""The rows of the combat screen: each side's fighters, and what one of them can do."""

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.messages import label, message
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.boosts import GUARD_STAT
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.rules.statuses import status_labels
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from widgets import styles
from widgets.grid import Item, Section, text_cells

_SIDES: tuple[Side, ...] = ("party", "foes")
_MAX_NAME_WIDTH = 14
_MIN_TURN_WIDTH = 6
_MARK_WIDTH = 8
_TURN_STYLES = {"now": styles.WARNING, "more": styles.WARNING, "next": styles.STRONG}


def side_sections(translator: Translator, table: Table) -> list[Section[int]]:
    """Return a section for each side, with a row for each fighter, keyed by their id."""
    fighters = _fighters(table)
    names = [translator(label("group", side)) for side in _SIDES]
    names += [who.name for who in fighters]
    name_width = min(_MAX_NAME_WIDTH, max(cell_len(name) for name in names))
    sections = []
    for side in _SIDES:
        items = [_row(translator, table, who, name_width) for who in fighters if who.side == side]
        sections.append(Section(_headings(translator, table, side), items))
    return sections


def option_sections(translator: Translator, table: Table, who: Character) -> list[Section[int]]:
    """Return a section on what a fighter can do, or none if there is nothing to say."""
    items: list[Item[int]] = [
        Item(text_cells(translator, row.cells)) for row in table.game.panels.options(table, who)
    ]
    if len(who.statuses) > 1:  # Their own row may be too short for them all.
        heading = Text(translator.text("combat.statuses"))
        items.append(Item([heading, _statuses_cell(translator, table, who)]))
    if who is one_more.holder(table):
        if barred := one_more.barred(table, who):
            title = translator.text("combat.more-but", who=who, skills=barred)
        else:
            title = translator.text("combat.more", who=who)
        return [Section([title], items)]
    return [Section([who.name], items)] if items else []


def _fighters(table: Table) -> list[Character]:
    """Return those in the running fight or, between fights, everyone. Nobody away is listed."""
    present = [who for who in table.state.roster if not who.away]
    if fight := table.state.running:
        return [who for who in present if who.id in fight.members]
    return present


def _shows_marks(table: Table, side: Side) -> bool:
    """Whether a side has a column for whom each fighter will counterattack."""
    return side == "foes" and table.state.rules.counterattack == "on"


def _headings(translator: Translator, table: Table, side: Side) -> list[str]:
    headings = [label("group", side), message("combat.turn"), message("combat.hp")]
    headings += table.game.panels.headings(side)
    if _shows_marks(table, side):
        headings.append(message("combat.mark"))
    headings.append(message("combat.statuses"))
    return [translator(heading) for heading in headings]


def _row(translator: Translator, table: Table, who: Character, name_width: int) -> Item[int]:
    """Return a fighter's row, which is dimmed once they are out of the fight."""
    cells = [
        styles.fitted_name(who.name, name_width),
        _turn_cell(translator, table, who),
        Text.assemble(f"{who.hp:>2}/{who.max_hp:<2} ", styles.meter(who.hp, who.max_hp)),
        *text_cells(translator, table.game.panels.columns(table, who)),
    ]
    if _shows_marks(table, who.side):
        cells.append(_mark_cell(translator, table, who))
    cells.append(_statuses_cell(translator, table, who))
    if not table.state.is_standing(who):
        for cell in cells:
            cell.stylize(styles.QUIET)
    return Item(cells, who.id)


def _turn_cell(translator: Translator, table: Table, who: Character) -> Text:
    """Return their place in an individual order, then a word for their turn, not just a colour."""
    cell = Text()
    fight = table.state.running
    if fight and who.id in fight.order:
        cell.append(f"{fight.order.index(who.id) + 1} ")
    if status := order.turn_status(table, who):
        cell.append(translator(label("turn-word", status)))
        cell.style = _TURN_STYLES.get(status, "")
    return styles.fitted(cell, max(_MIN_TURN_WIDTH, cell.cell_len))


def _mark_cell(translator: Translator, table: Table, who: Character) -> Text:
    if marked := counterattack.mark_of(table, who):
        return styles.fitted_name(marked.name, _MARK_WIDTH, styles.WARNING)
    return Text(translator.text("combat.anyone") if who.up else "", styles.QUIET)


def _statuses_cell(translator: Translator, table: Table, who: Character) -> Text:
    labels = list(status_labels(table, who))
    if who.boost(GUARD_STAT):
        labels.append(message("combat.guarding"))
    if who.hidden:
        labels.append(message("combat.hidden"))
    if who.known_as:
        labels.append(message("extra.known-as", value=who.known_as))
    return Text(translator.text("list.plain", items=labels), styles.WARNING)
