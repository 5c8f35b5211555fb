"""The scenario screen: its outline beside the selected part's text. Enter plays that part."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.events.base import Event
from aoe_tui.core.events.story import Given, ReadAloud
from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.core.model.character import Character
from aoe_tui.core.model.scenario import MARKS
from aoe_tui.forms.model import FormModel
from aoe_tui.scenario.commands import save_command
from aoe_tui.scenario.search import Hit
from screens.gm.encounter_commands import encounter_command
from screens.gm.scenario_outline import Part
from screens.gm.scenario_panes import ScenarioPanes
from screens.gm.scenario_rows import clue_check, enter_hint, part_command
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets import styles
from widgets.reader import PAGE_STEPS

_FOOTER_WITHOUT_SCENARIO = ("edit-scenario", "import", "show-recap", "help")
_FOOTER_BY_KIND = {"scene": ("skip",), "clue": ("check", "share"), "encounter": ("forecast",)}
_FIGHTING_VERBS = ("fight", "join")


class ScenarioScreen(TableScreen):
    """Runs a scenario. The cursor follows play, and the status line says what Enter does."""

    NAME = "scenario"

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self.panes = ScenarioPanes(self.translator, self.table)

    def compose_panes(self) -> ComposeResult:
        yield self.panes

    @property
    def selected_character(self) -> Character | None:
        outline, part = self.panes.outline, self.panes.selected
        if outline and part and part.kind == "npc":
            return outline.story.person(self.table, part.blocks[0])
        return None

    # Playing.

    async def action_play(self) -> None:
        """Play the selected part, or go on from one that has been played."""
        outline, part = self.panes.outline, self.panes.selected
        if outline is None or part is None:
            await self.action_import()
        elif self.app.type_ahead.is_blind:
            self.show_notice([self.translator.text("scenario-screen.typed-ahead")], styles.WARNING)
        elif command := part_command(self.table, outline, part):
            await self._play(command)
        elif part.kind == "end":
            ending = await self.opened.switch_to("ending")
            ending.action_show_recap()
        elif part.kind == "aloud" and not part.is_finished:
            self._select(outline.heading_of(part))
        else:
            self._select(outline.after(part))

    async def _play(self, command: Command) -> None:
        """Carry out a command at once, unless it needs a roll or a decision of the GM's."""
        if command.verb in ("check", "join") or self.table.preview(command).refusal:
            self.open_form(command, opens_on=["to"] if command.verb == "share" else [])
            return
        self.show_reply(self.table.do(command))
        if command.verb in _FIGHTING_VERBS:
            await self.opened.switch_to("combat")

    async def accept_form(self, model: FormModel) -> None:
        """Carry out a form. A fight is then shown, and a clue is left even if nobody found it."""
        part = self.panes.selected
        await super().accept_form(model)
        outline = self.panes.outline
        if model.verb.name in _FIGHTING_VERBS:
            await self.opened.switch_to("combat")
        elif outline and part and model.command.values.get("clue") == part.title:
            self._select(outline.after(outline.by_key[part.key]))

    def command_for(self, verb: str) -> Command:
        """Apply a verb to the selected encounter, mark or scene."""
        part = self.panes.selected
        if part and part.encounter:
            return encounter_command(self.table.grammar[verb], part.encounter)
        if part and part.kind == "clue" and verb == "check":
            return clue_check(self.table, part)
        if part and part.kind in MARKS and verb == "share":
            return Command(verb, {"title": part.title})
        if part and part.kind == "scene" and verb == "scene" and not part.progress:
            return Command(verb, {"title": part.title})
        return super().command_for(verb)

    def action_skip(self) -> None:
        """Leave out the scene that the cursor is in."""
        part = self.panes.selected
        if part is None or not part.chapter.title:
            raise Refusal("scenario-screen.no-scene")
        command = Command("scene", {"title": part.chapter.title, "skip": True})
        self.show_reply(self.table.do(command))

    # Editing.

    async def action_edit_scenario(self) -> None:
        """Edit the scenario's Markdown at the selected part. With none, start from a template."""
        from screens.dialogs.scenario_editor import ScenarioEditor  # It would slow every start.

        outline, part = self.panes.outline, self.panes.selected
        text = outline.story.scenario.source if outline else self._template()
        blocks = (part.blocks or part.chapter.blocks) if part else ()
        line = blocks[0].line if blocks else 1
        await self.app.push_screen(ScenarioEditor(self.translator, text, line, self._save))

    def _template(self) -> str:
        """Return a short scenario to write over. Only a game that rolls over has clues' targets."""
        has_targets = "check" in self.table.grammar and "vs" in self.table.grammar["check"].keys
        return self.translator.text("scenario-screen.template", vs=" vs=10" if has_targets else "")

    def _save(self, text: str, force: bool) -> None:
        """Save the edited scenario in the place of the old one, even under a new title."""
        old = self.panes.outline.story.scenario if self.panes.outline else None
        if old and text == old.source:
            self.show_notice([self.translator.text("roster-screen.unchanged")])
            return
        command = save_command(text, old.title if old else self.opened.campaign.name)
        if old:
            command = command.with_values(title=old.title)
        if force:
            command = command.with_values(force=True)
        self.show_reply(self.table.do(command))

    # Moving.

    def show_hit(self, hit: Hit) -> None:
        """Go to what a search has found: its own part if it is one, or else its scene."""
        outline = self.panes.outline
        assert outline
        in_chapter = [part for part in outline.parts if part.chapter == hit.chapter]
        own = [part for part in in_chapter if hit.block in part.blocks]
        self._select((own or in_chapter)[0])
        self.call_after_refresh(self.panes.scroll_to_text, hit.line)

    def action_read_on(self) -> None:
        """Give the arrows to the next pane."""
        self.panes.next_pane()

    def step(self, name: str) -> None:
        """Turn the text's pages, wherever the cursor is."""
        if name in PAGE_STEPS:
            self.panes.turn_page(PAGE_STEPS[name])
        else:
            super().step(name)

    def move_cursor(self, rows: int) -> None:
        self.panes.move(rows)
        self.draw_status_and_footer()

    def _select(self, part: Part) -> None:
        self.panes.select(part)
        self.draw_status_and_footer()

    # Drawing.

    def redraw(self) -> None:
        self.panes.follow_table()
        super().redraw()

    def subject(self) -> str:
        outline = self.panes.outline
        return outline.story.scenario.title if outline else super().subject()

    def heading(self) -> Text:
        """Return which of the scenario's scenes is open, or the title of an improvised one."""
        outline = self.panes.outline
        scene = self.table.state.scene
        if outline and outline.open_scene:
            scenes = outline.story.scenario.scenes
            number = scenes.index(outline.open_scene) + 1
            heading = message("scenario-screen.scene", number=number, count=len(scenes))
            return Text(self.translator(heading), styles.STRONG)
        if outline and scene and scene.title:
            return Text(scene.title, styles.STRONG)
        return super().heading()

    def status_hint(self) -> Text:
        """Return what Enter does."""
        outline, part = self.panes.outline, self.panes.selected
        if outline is None or part is None:
            return super().status_hint()
        sentences = [enter_hint(self.table, outline, part)]
        if self.table.state.running:
            sentences.insert(0, message("scenario-screen.fight-on"))
        return Text(self.translator.sentences(sentences))

    def footer_keys(self) -> list[Key]:
        """Return Enter, the keys for the selected kind of part, and those that always apply."""
        part = self.panes.selected
        if part is None:
            return [key for key in self.screen_keys if key.name in _FOOTER_WITHOUT_SCENARIO]
        enter, *others = super().footer_keys()
        names = _FOOTER_BY_KIND.get(part.kind, ())
        return [enter, *(key for key in self.screen_keys if key.name in names), *others]

    def notice_of(self, events: Sequence[Event | Message]) -> str:
        """Leave out the texts that were given, which would hide what is to be given next."""
        return super().notice_of([_without_text(event) for event in events])


def _without_text(event: Event | Message) -> Event | Message:
    if isinstance(event, ReadAloud):
        return message("scenario-screen.was-read")
    if isinstance(event, Given) and event.kind != "clue":  # The cursor does not say how deep it is.
        to = message("audience.some", who=event.to) if event.to else message("audience.table")
        return message(f"scenario-screen.gave-{event.kind}", title=event.title, to=to)
    return event
