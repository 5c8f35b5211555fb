"""What the roster lists, and how each kind of thing looks in the list and beside it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Message, label, message
from aoe_tui.core.model.abilities import NamedEffects
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.rules.skills.sentences import describe_with_text
from aoe_tui.core.rules.story import current_story
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.tables import table_text
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.history import Entry
from aoe_tui.session.table import Table
from screens.gm.roster_notes import OlderNotes
from widgets import styles

Listed = Character | Encounter | NamedEffects | RandomTable | Entry | OlderNotes
"""Something that the roster lists. A note is listed as its log entry, and a status as what
defines it."""
ListKey = tuple[str, int | str]
"""The kind of a listed thing, with its id, name or number."""

_LIST_WIDTH = 26
_NAME_WIDTH = 11
"""The widths of the list and of a name in it, in a window of 80 columns."""
_COLUMN_GAP = 2
_HEALTH_WIDTH = _LIST_WIDTH - len("> ") - _NAME_WIDTH - _COLUMN_GAP


def listed_groups(table: Table) -> dict[str, Sequence[Listed]]:
    """Return all that the roster lists but the notes, by its group's name, in the order shown."""
    state = table.state
    return {
        "party": [who for who in state.roster if who.side == "party"],
        "npcs": [who for who in state.roster if who.kind == "npc"],
        "foes": [who for who in state.roster if who.side == "foes" and who.kind != "npc"],
        "bestiary": state.bestiary,
        "encounters": state.encounters,
        "defined": state.definitions,
        "tables": [state.library.table(name) for name in state.library.table_names],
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
    if isinstance(listed, OlderNotes):
        return "older-notes", 0
    return "note", listed.number


def list_widths(everything: Iterable[Listed], window_width: int) -> tuple[int, int]:
    """Return the widths of the list and of a name in it. Long names get a share of spare room."""
    spare = max(0, window_width - 80) // 4
    names = [listed.name for listed in everything if isinstance(listed, Character)]
    longest = max(map(cell_len, names), default=0)
    return _LIST_WIDTH + spare, max(_NAME_WIDTH, min(longest, _NAME_WIDTH + spare))


def list_cells(
    translator: Translator, listed: Listed, list_width: int, name_width: int
) -> list[Text]:
    """Return the cells of a thing's row in the list."""
    if isinstance(listed, Character):
        return [styles.fitted_name(listed.name, name_width), _health_cell(translator, listed)]
    if isinstance(listed, Encounter):
        return _encounter_cells(translator, listed, list_width)
    if isinstance(listed, NamedEffects | RandomTable):
        return [Text(listed.name)]
    if isinstance(listed, OlderNotes):
        return [Text(translator.text("roster-screen.older-notes"), styles.QUIET)]
    note = listed.note or ""
    if listed.secret:
        note = translator.text("roster-screen.secret", text=note)
    return [Text(note)]


def _encounter_cells(translator: Translator, encounter: Encounter, list_width: int) -> list[Text]:
    """Return its name, in all the room that the cursor and any mark of being played leave."""
    room = list_width - len("> ")
    marks = []
    if encounter.played:
        marks.append(Text(translator.text("roster-screen.played"), styles.QUIET))
        room -= _COLUMN_GAP + marks[0].cell_len
    return [styles.fitted_name(encounter.name, min(room, cell_len(encounter.name))), *marks]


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
        return _character_panels(table, listed)
    if isinstance(listed, OlderNotes):
        return [
            Panel([label("group", "notes")], [Row([message("roster-screen.older-notes-about")])])
        ]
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


def _character_panels(table: Table, who: Character) -> list[Panel]:
    """Return a sheet. An NPC's starts with what is known of them, and what the scenario says."""
    main, *others = table.game.panels.sheet(table, who)
    edit = Command("set", {"who": (who.name,)})
    rows = []
    for key, text in (("about", who.about), ("gm-note", who.gm_note)):
        if text or who.kind == "npc":
            rows += _text_rows(label("word", f"{key}.label"), text or "-", edit, key)
    if who.kind != "npc":
        return [replace(main, rows=[*rows, *main.rows]), *others]
    return [Panel([who.name], rows), *_scenario_panels(table, who), main, *others]


def _scenario_panels(table: Table, who: Character) -> list[Panel]:
    """Return what the scenario says of someone, as far as their sheet does not say it too."""
    story = current_story(table)
    if story is None:
        return []
    rows = []
    for block in story.scenario.blocks():
        if block.kind == "npc" and story.person(table, block) is who:
            for caption, text in (("introduction", block.text), ("gm-only", block.notes.strip())):
                if text not in who.about and text not in who.gm_note:
                    rows += _text_rows(label("scenario-text", caption), text)
    title = message("roster-screen.in-scenario", title=story.scenario.title)
    return [Panel([title], rows)] if rows else []


def _text_rows(
    caption: Message, text: str, edit: Command | None = None, key: str = ""
) -> list[Row]:
    """Return a row for each line of a text. Only the first has its caption."""
    return [
        Row(["" if index else caption, line], edit, opens_on=[key])
        for index, line in enumerate(text.split("\n"))
    ]


def _health_cell(translator: Translator, who: Character) -> Text:
    """Return their HP, then why they are out of play, or else their kind if it is unusual."""
    hp = f"{who.hp:>2}/{who.max_hp:<2}"
    condition = "away" if who.away else who.condition
    if condition != "up":
        word = translator(label("state", condition))
        has_room = cell_len(f"{hp} {word}") <= _HEALTH_WIDTH
        return Text(f"{hp} {word}" if has_room else word, styles.QUIET)
    kind = "" if who.kind in ("pc", "npc", "enemy") else translator(label("kind", who.kind))
    return Text(f"{hp} {kind}")
