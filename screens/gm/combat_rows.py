"""The rows of the combat screen: each side's fighters, and what one of them can do."""

from collections import Counter
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.messages import Displayable, label, message
from aoe_tui.core.model.character import Character, Side
from aoe_tui.core.rules import counterattack
from aoe_tui.core.rules.boosts import GUARD_STAT
from aoe_tui.core.rules.fight import one_more, order
from aoe_tui.core.rules.skills.sentences import status_effect
from aoe_tui.core.rules.statuses import counted_label, status_labels
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from screens.gm.last_hits import last_hits
from screens.gm.skill_notes import note_rows
from widgets import styles
from widgets.grid import Item, Section, text_cells

_SIDES: tuple[Side, ...] = ("party", "foes")
_MAX_NAME_WIDTH = 14
_MARK_WIDTH = 8
_HP_NOTE_WIDTH = len("######!!")


def side_sections(translator: Translator, table: Table, spare: int = 0) -> list[Section[int]]:
    """Return a section for each side, with a row for each living fighter, keyed by their id.

    `spare` is the width that a large window adds, which long names may take.
    """
    hits = last_hits(table)
    acting = [who.id for who in order.ready(table)] if table.state.running else []
    fighters = _fighters(table)
    living = [who for who in fighters if who.condition != "dead"]
    names = [translator(label("group", side)) for side in _SIDES]
    names += [who.name for who in living]
    name_width = min(_MAX_NAME_WIDTH + spare, max(cell_len(name) for name in names))
    hp_width = max([2, *(len(str(who.max_hp)) for who in living)])
    sections = []
    for side in _SIDES:
        items = []
        for who in living:
            if who.side == side:
                style = styles.HEADING if who.id in acting else ""
                name = styles.fitted_name(who.name, name_width, style)
                cells = _cells(translator, table, who, hp_width, hits[who.id], spare)
                items.append(_row(table, who, [name, *cells]))
        dead = [who for who in fighters if who.side == side and who.condition == "dead"]
        if dead:
            items.append(_dead_row(translator, dead, hits))
        if side == "foes":
            items += _wave_rows(translator, table)
        headings = _headings(translator, table, side)
        has_columns = any(who.side == side for who in living)
        sections.append(Section(headings if has_columns else headings[:1], items))
    return sections


def option_sections(translator: Translator, table: Table, who: Character) -> list[Section[int]]:
    """Return a section on what a fighter can do, or none if there is nothing to say."""
    items: list[Item[int]] = [
        Item(text_cells(translator, row.cells)) for row in table.game.panels.options(table, who)
    ]
    items += note_rows(translator, table, who)
    items += _status_rows(translator, table, who)
    if who is one_more.holder(table):
        if barred := one_more.barred(table, who):
            title = translator.text("combat.more-but", who=who, skills=barred)
        else:
            title = translator.text("combat.more", who=who)
        return [Section([title], items)]
    return [Section([who.name], items)] if items else []


def is_in_danger(who: Character) -> bool:
    """Return whether someone has at most a quarter of their HP."""
    return 4 * who.hp <= who.max_hp


def sheet_sections(translator: Translator, table: Table, who: Character) -> list[Section[int]]:
    """Return a fighter's sheet as the roster has it, without the panels that are empty."""
    sections: list[Section[int]] = []
    for panel in table.game.panels.sheet(table, who):
        items: list[Item[int]] = [Item(text_cells(translator, row.cells)) for row in panel.rows]
        headings = [translator(heading) for heading in panel.headings]
        if not sections:  # Their name already heads what they can do, just above.
            headings[0] = translator.text("side-pane.sheet", who=who)
        if items:
            sections.append(Section(headings, items))
    return sections


def _status_rows(translator: Translator, table: Table, who: Character) -> Iterator[Item[int]]:
    """Yield what each of the game's statuses does to them. `note_rows` has the table's own."""
    for status, count in sorted(who.statuses.items()):
        if status in table.game.statuses:
            name = Text(translator(counted_label(table, status, count)), styles.WARNING)
            yield Item([name, Text(translator(status_effect(table, status)))])


def _fighters(table: Table) -> list[Character]:
    """Return those in the running fight or, between fights, all but NPCs. Nobody away is listed."""
    present = [who for who in table.state.roster if not who.away]
    if fight := table.state.running:
        return [who for who in present if who.id in fight.members]
    return [who for who in present if who.kind != "npc"]


def _dead_row(translator: Translator, dead: list[Character], hits: Counter[int]) -> Item[int]:
    """Return the one row of a side's dead, with the hits that have just killed any of them."""
    parts = [Text(translator.text("combat.dead", count=len(dead), who=dead), styles.QUIET)]
    for who in dead:
        if hits[who.id]:
            took = translator.text("side-pane.took", amount=hits[who.id])
            parts.append(Text.assemble(f"{who.name} ", (took, styles.HIT)))
    return Item([Text("  ").join(parts)], wraps=False)


def _wave_rows(translator: Translator, table: Table) -> Iterator[Item[int]]:
    """Yield a row for each encounter that waits for some foes to be out."""
    state = table.state
    encounters = {encounter.name: encounter for encounter in state.encounters}
    for wave in state.running.waves if state.running else ():
        if encounter := encounters.get(wave.encounter):
            members = [
                message("combat.copies", who=state.characters[number], count=count)
                for number, count in encounter.members.items()
            ]
            text = translator.text("combat.wave", name=encounter.name, members=members)
            yield Item([Text(text, styles.WARNING)], wraps=False)


def _shows_marks(table: Table, side: Side) -> bool:
    """Whether a side has a column for whom each fighter will counterattack."""
    return side == "foes" and table.state.rules.counterattack == "on"


def _headings(translator: Translator, table: Table, side: Side) -> list[str]:
    headings = [label("group", side), message("combat.hp")]
    headings += table.game.panels.headings(side)
    if _shows_marks(table, side):
        headings.append(message("combat.mark"))
    headings.append(message("combat.statuses"))
    return [translator(heading) for heading in headings]


def _cells(
    translator: Translator, table: Table, who: Character, hp_width: int, taken: int, spare: int
) -> list[Text]:
    """Return the cells after a fighter's name. `taken` is the damage that they have just taken."""
    hp = f"{who.hp:>{hp_width}}/{who.max_hp:<{hp_width}} "
    cells = [
        Text.assemble(hp, _hp_note(translator, table, who)),
        *text_cells(translator, table.game.panels.columns(table, who)),
    ]
    if _shows_marks(table, who.side):
        cells.append(_mark_cell(translator, table, who, _MARK_WIDTH + spare // 3))
    notes = [_statuses_cell(translator, table, who)]
    if taken:
        notes.insert(0, Text(translator.text("side-pane.took", amount=taken), styles.HIT))
    return [*cells, Text(" ").join(note for note in notes if note)]


def _row(table: Table, who: Character, cells: list[Text]) -> Item[int]:
    """Return a fighter's row, which is dimmed once they are out of the fight."""
    if not table.state.is_standing(who):
        for cell in cells:
            cell.stylize(styles.QUIET)
    return Item(cells, who.id)


def _hp_note(translator: Translator, table: Table, who: Character) -> Text:
    """Return a meter, with `!` at half HP and `!!` at a quarter, or what keeps them out."""
    condition = table.state.condition(who)
    if condition != "up":
        note = Text(translator(label("state", condition)))
    else:
        note = styles.meter(who.hp, who.max_hp)
        if is_in_danger(who):
            note.append("!!", styles.BAD)
        elif 2 * who.hp <= who.max_hp:
            note.append("!", styles.WARNING)
    note.pad_right(max(0, _HP_NOTE_WIDTH - note.cell_len))
    return note


def _mark_cell(translator: Translator, table: Table, who: Character, max_width: int) -> Text:
    if marked := counterattack.mark_of(table, who):
        width = max(_MARK_WIDTH, min(cell_len(marked.name), max_width))
        return styles.fitted_name(marked.name, width, styles.WARNING)
    return Text(translator.text("combat.anyone") if who.up else "", styles.QUIET)


def _statuses_cell(translator: Translator, table: Table, who: Character) -> Text:
    labels = [*status_labels(table, who), *_boost_labels(who)]
    if who.hidden:
        labels.append(message("combat.hidden"))
    if who.known_as:
        labels.append(message("extra.known-as", value=who.known_as))
    return Text(translator.text("list.plain", items=labels), styles.WARNING)


def _boost_labels(who: Character) -> Iterator[Displayable]:
    """Yield each boost that they were given, with the turns that it has left if it is timed."""
    for boost in who.boosts:
        if boost.stat == GUARD_STAT:
            continue
        text = message("combat.boost", stat=boost.stat, amount=boost.amount)
        if boost.turns is None:
            yield text
        elif boost.turns:
            yield message("list.noted", name=text, note=boost.turns)
        else:
            yield message("count.last", status=text)
    if who.boost(GUARD_STAT):
        yield message("combat.guarding")
