"""What the roster lists, and how each kind of thing looks in the list and beside it."""

from collections.abc import Iterable, Sequence
from itertools import islice

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.messages import label, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.skills.sentences import describe_with_text
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.tables import table_text
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import Entry, newest_first
from aoe_tui.session.table import Table
from widgets import styles

Listed = Character | Encounter | NamedEffects | RandomTable | Entry
"""Something that the roster lists. A note is listed as its log entry, and a status as what
defines it."""
ListKey = tuple[str, int | str]
"""The kind of a listed thing, with its id, name or number."""

_LIST_WIDTH = 26
_NAME_WIDTH = 11
"""The widths of the list and of a name in it, in a window of 80 columns."""
_MAX_NOTES = 8
_MAX_ENTRIES_SEARCHED_FOR_NOTES = 200


def listed_groups(table: Table) -> dict[str, Sequence[Listed]]:
    """Return all that the roster lists, by the name of its group, in the order shown."""
    state = table.state
    return {
        "party": [who for who in state.roster if who.side == "party"],
        "foes": [who for who in state.roster if who.side == "foes"],
        "bestiary": state.bestiary,
        "encounters": state.encounters,
        "defined": state.definitions,
        "tables": [state.library.table(name) for name in state.library.table_names],
        "notes": _recent_notes(table),
    }


def list_key(listed: Listed) -> ListKey:
    """Return a key that stays the same for a thing when the state changes."""
    if isinstance(listed, Character):
        return "character", listed.id
    if isinstance(listed, Encounter):
        return "encounter", listed.name
    if isinstance(listed, NamedEffects):
        return "defined", listed.name
    if isinstance(listed, RandomTable):
        return "table", listed.name
    return "note", listed.number


def list_widths(everything: Iterable[Listed], window_width: int) -> tuple[int, int]:
    """Return the widths of the list and of a name in it. Long names get a share of spare room."""
    spare = max(0, window_width - 80) // 4
    names = [listed.name for listed in everything if isinstance(listed, Character | Encounter)]
    longest = max(map(cell_len, names), default=0)
    return _LIST_WIDTH + spare, max(_NAME_WIDTH, min(longest, _NAME_WIDTH + spare))


def list_cells(translator: Translator, listed: Listed, name_width: int) -> list[Text]:
    """Return the cells of a thing's row in the list."""
    if isinstance(listed, Character):
        return [styles.fitted_name(listed.name, name_width), _health_cell(translator, listed)]
    if isinstance(listed, Encounter):
        played = translator.text("roster-screen.played") if listed.played else ""
        return [styles.fitted_name(listed.name, name_width), Text(played, styles.QUIET)]
    if isinstance(listed, NamedEffects | RandomTable):
        return [Text(listed.name)]
    note = listed.note or ""
    if listed.secret:
        note = translator.text("roster-screen.secret", text=note)
    return [Text(note)]


def known_as_cells(translator: Translator, listed: Listed) -> list[Text]:
    """Return the cells of a row under a character's, if the players know them by another name."""
    if isinstance(listed, Character) and listed.known_as:
        known_as = translator.text("extra.known-as", value=listed.known_as)
        return [Text(f" {known_as}", styles.QUIET)]
    return []


def sheet_panels(table: Table, listed: Listed | None) -> Sequence[Panel]:
    """Return what is shown beside the list for a thing. With none, say how to add one."""
    if listed is None:
        return [Panel([""], [Row([message("roster-screen.empty")])])]
    if isinstance(listed, Character):
        return table.game.panels.sheet(table, listed)
    if isinstance(listed, Encounter):
        rows = []
        for member_id, count in sorted(listed.members.items()):
            who = table.state.characters[member_id]
            rows.append(Row([message("encounter.member", who=who, count=count)]))
        return [Panel([listed.name], rows)]
    if isinstance(listed, NamedEffects):
        return [Panel([listed.name], [Row([describe_with_text(table, listed)])])]
    if isinstance(listed, RandomTable):
        lines_after_title = table_text(listed).splitlines()[1:]
        return [Panel([listed.title], [Row([line]) for line in lines_after_title])]
    title = message("roster-screen.note", number=listed.number, session=listed.session)
    return [Panel([title], [Row([line]) for line in (listed.note or "").split("\n")])]


def _recent_notes(table: Table) -> list[Entry]:
    recent = islice(newest_first(table.store), _MAX_ENTRIES_SEARCHED_FOR_NOTES)
    notes = [logged.entry for logged in recent if logged.stands and logged.entry.note is not None]
    return notes[:_MAX_NOTES]


def _health_cell(translator: Translator, who: Character) -> Text:
    """Return their HP, then why they are out of play, or else their kind if it is unusual."""
    hp = f"{who.hp:>2}/{who.max_hp:<2}"
    condition = "away" if who.away else who.condition
    if condition != "up":
        return Text(f"{hp} {translator(label('state', condition))}", styles.QUIET)
    kind = "" if who.kind in ("pc", "enemy") else translator(label("kind", who.kind))
    return Text(f"{hp} {kind}")
