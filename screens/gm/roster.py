"""The roster: everyone and all that is prepared on the left, the selected one on the right."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from aoe_tui.core.dice.random_tables import table_lines
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import label, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.library import RandomTable
from aoe_tui.core.model.state import Encounter
from aoe_tui.core.sheets.panels import Panel, Row
from aoe_tui.core.verbs.tables import save_table_command, table_text
from aoe_tui.forms.model import FormModel
from aoe_tui.forms.sheet_text import commands_from_text, sheet_text
from aoe_tui.session.history import Entry, newest_first
from screens.gm.table_screen import OpenCampaign, TableScreen
from widgets import styles
from widgets.grid import Grid, Item, Section
from widgets.lines import Lines

Thing = Character | Encounter | RandomTable | Entry
Listed = tuple[str, int | str]
"""A row of the list: a character's id, an encounter's name, or a note's number."""
Place = tuple[int, int]
"""A row of the sheet: which panel, and which row of it."""

_NAME_WIDTH = 11
_RECENT = 200
"""How far back in the log the list looks for notes."""


class RosterScreen(TableScreen):
    NAME = "roster"

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.people: Grid[Listed] = Grid(id="people")
        self.sheet: Grid[Place] = Grid(id="sheet", wrap=True)
        self.sheet.active = False
        self.remark = Lines(id="remark")
        self._things: dict[Listed, Thing] = {}
        self._rows: dict[Place, Row] = {}

    def panes(self) -> ComposeResult:
        with Horizontal():
            yield from (self.people, self.sheet)
        yield self.remark

    @property
    def subject(self) -> Character | None:
        return self._selected if isinstance(self._selected, Character) else None

    @property
    def _selected(self) -> Thing | None:
        return self._things.get(self.people.selected) if self.people.selected else None

    @property
    def _selected_row(self) -> Row | None:
        return (
            self._rows.get(self.sheet.selected)
            if self.sheet.active and self.sheet.selected
            else None
        )

    def acted(self) -> None:
        """What was just added is selected."""
        known = set(self._things)
        self.redraw()
        if new := [key for key in self._things if key not in known and key[0] != "note"]:
            self.people.show(self._list(), new[0])
            self._draw_sheet()

    def redraw(self) -> None:
        self.people.show(self._list())
        self._draw_sheet()
        super().redraw()

    def move(self, rows: int) -> None:
        (self.sheet if self.sheet.active else self.people).move(rows)
        self._draw_sheet()

    def about_subject(self, name: str) -> Command:
        thing = self._selected
        if isinstance(thing, Encounter):
            commands = {
                "fight": Command("fight", {"encounter": thing.name}),
                "forecast": Command("forecast", {"encounter": thing.name}),
                "join": Command("join", {"names": (thing.name,)}),
                "set": Command("encounter", {"name": thing.name}),
                "remove": Command("encounter", {"name": thing.name, "drop": True}),
            }
            return commands.get(name, Command(name))
        if isinstance(thing, RandomTable) and name in ("set", "remove"):
            return Command(
                "table", {"name": thing.name, **({"drop": True} if name == "remove" else {})}
            )
        if (
            isinstance(thing, Character)
            and name == "join"
            and not self.table.state.is_present(thing)
        ):
            return Command(name, {"names": (thing.name,)})
        return super().about_subject(name)

    async def accept(self, model: FormModel) -> None:
        await super().accept(model)
        if model.verb.name in ("fight", "join"):
            await self.opened.go("combat")

    def action_pane(self) -> None:
        self.sheet.active = not self.sheet.active and self.subject is not None
        self.people.active = not self.sheet.active
        self.redraw()

    def action_edit(self) -> None:
        row, thing = self._selected_row, self._selected
        if isinstance(thing, Entry):
            self.action_prompt(f"amend {thing.number} {thing.line}")
        else:
            self.open_form(
                row.command
                if row and row.command
                else self.about_subject("set" if thing else "add")
            )

    def action_away(self) -> None:
        if who := self.subject:
            self.finish(self.table.do(Command("set", {"who": (who.name,), "away": not who.away})))

    async def action_import(self) -> None:
        from screens.dialogs.importing import ImportScreen  # Its readers would slow every start.

        await self.app.push_screen(ImportScreen(self.translator, self.table, self.finish))

    async def action_new_table(self) -> None:
        await self._edit_table(None, "")

    async def _edit_table(self, name: str | None, text: str) -> None:
        def save(text: str) -> None:
            self.finish(
                self.table.run(
                    self.table.format_command(
                        save_table_command(name or table_lines(text)[0], text)
                    )
                )
            )

        await self._edit(self.translator.text("roster-screen.table"), text, save)

    async def _edit(self, title: str, text: str, save: Callable[[str], None]) -> None:
        from screens.dialogs.sheet_editor import (
            SheetEditor,  # Its text area would slow every start.
        )

        await self.app.push_screen(SheetEditor(self.translator, title, text, save))

    async def action_text(self) -> None:
        if isinstance(table := self._selected, RandomTable):
            await self._edit_table(table.name, table_text(table))
        elif who := self.subject:
            title, text = (
                self.translator.text("roster-screen.text-title", who=who),
                sheet_text(self.table, who),
            )
            await self._edit(title, text, partial(self._save, who))

    def _save(self, who: Character, text: str) -> None:
        if commands := commands_from_text(self.table, who, text):
            self.finish(self.table.do_all(commands))
        else:
            self.tell([self.translator.text("roster-screen.unchanged")])

    def _list(self) -> list[Section[Listed]]:
        state = self.table.state
        recent = islice(newest_first(self.table.store), _RECENT)
        groups: dict[str, Sequence[Thing]] = {
            "party": [who for who in state.roster if who.side == "party"],
            "foes": [who for who in state.roster if who.side == "foes"],
            "bestiary": state.bestiary,
            "encounters": state.encounters,
            "tables": [state.library.table(name) for name in state.library.table_names],
            "notes": [each.entry for each in recent if each.stands and each.entry.note is not None][
                :8
            ],
        }
        self._things = {_key(thing): thing for things in groups.values() for thing in things}
        return [
            Section(
                [self.translator(label("group", name))],
                [Item(self._cells(thing), _key(thing)) for thing in things],
            )
            for name, things in groups.items()
            if things or name == "party"
        ]

    def _cells(self, thing: Thing) -> list[Text]:
        translator = self.translator
        if isinstance(thing, Entry):
            note = thing.note or ""
            return [
                Text(translator.text("roster-screen.secret", text=note) if thing.secret else note)
            ]
        if isinstance(thing, RandomTable):
            return [Text(thing.name)]
        name = styles.name_in(thing.name, _NAME_WIDTH)
        if isinstance(thing, Encounter):
            return [
                name,
                Text(translator.text("roster-screen.played") if thing.played else "", styles.QUIET),
            ]
        state = "away" if thing.away else thing.condition
        kind = "" if thing.kind in ("pc", "enemy") else label("kind", thing.kind)
        tag = translator(kind if state == "up" else label("state", state))
        return [
            name,
            Text(f"{thing.hp:>2}/{thing.max_hp:<2} {tag}", "" if state == "up" else styles.QUIET),
        ]

    def _panels(self) -> Iterator[Panel]:
        table, thing = self.table, self._selected
        if isinstance(thing, Character):
            yield from table.game.panels.sheet(table, thing)
        elif isinstance(thing, Encounter):
            members = [
                (table.state.characters[who], count) for who, count in sorted(thing.members.items())
            ]
            yield Panel(
                [thing.name],
                [
                    Row([message("encounter.member", who=who, count=count)])
                    for who, count in members
                ],
            )
        elif isinstance(thing, RandomTable):
            yield Panel([thing.title], [Row([line]) for line in table_text(thing).splitlines()[1:]])
        elif thing:
            title = message("roster-screen.note", number=thing.number, session=thing.session)
            yield Panel([title], [Row([thing.note or ""])])
        else:
            yield Panel([""], [Row([message("roster-screen.empty")])])

    def _draw_sheet(self) -> None:
        sections = []
        self._rows = {}
        for number, panel in enumerate(self._panels()):
            rows = list(panel.rows)
            if panel.new and (self.sheet.active or not rows):
                rows.append(Row([message("roster-screen.new-row")], panel.new))
            self._rows |= {(number, at): row for at, row in enumerate(rows)}
            items = [
                Item(
                    [Text(self.translator(cell)) for cell in row.cells],
                    (number, at) if self.sheet.active else None,
                )
                for at, row in enumerate(rows)
            ]
            sections.append(
                Section([self.translator(heading) for heading in panel.headings], items)
            )
        self.sheet.show(sections)
        row = self._selected_row
        remark = Text(self.translator(row.note) if row else "", styles.GOOD)
        self.remark.draw(
            lambda width: [Text(" ") + line for line in self.remark.wrapped(remark, width - 2)]
        )


def _key(thing: Thing) -> Listed:
    if isinstance(thing, Character):
        return "character", thing.id
    return (
        ("note", thing.number) if isinstance(thing, Entry) else (type(thing).__name__, thing.name)
    )
