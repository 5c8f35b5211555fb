"""The panes of the scenario screen: the outline, the selected part, and the open scene."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from aoe_tui.core.rules.story import current_story
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from screens.gm.scenario_outline import Outline, Part, PartKey
from screens.gm.scenario_rows import part_cell, part_title
from screens.gm.scenario_text import ScenarioText
from screens.terminal import WIDE
from widgets.grid import Grid, Item, Section
from widgets.lines import Lines
from widgets.reader import Paragraph, Reader

_MIN_OUTLINE_WIDTH = 28
_MAX_OUTLINE_WIDTH = 44


class ScenarioPanes(Vertical):
    """Shows the scenario that is being played. The arrows move in one pane at a time."""

    def __init__(self, translator: Translator, table: Table) -> None:
        super().__init__()
        self._translator = translator
        self._table = table
        self.outline: Outline | None = None
        self._list: Grid[PartKey] = Grid(id="outline")
        self._text = Reader(id="part-text")
        self._scene_text = Reader(id="scene-text")
        self._points = Lines(id="scene-points")
        self._reading: Reader | None = None
        """The text that the arrows scroll, or None while they move the cursor."""

    def compose(self) -> ComposeResult:
        yield Horizontal(self._list, self._text, self._scene_text)
        yield self._points

    def on_resize(self) -> None:
        """Share out a new width among the panes."""
        self._draw()

    @property
    def selected(self) -> Part | None:
        """The part under the cursor."""
        if self.outline is None or self._list.selected is None:
            return None
        return self.outline.by_key[self._list.selected]

    def follow_table(self) -> None:
        """Draw the scenario as it now stands, with the cursor on what comes next."""
        earlier = self.outline
        story = current_story(self._table)
        self.outline = Outline(self._table, story) if story else None
        if self.outline and (part := self.outline.follow(earlier)):
            self.select(part)
        else:
            self._draw()

    def select(self, part: Part) -> None:
        """Put the cursor on a part, and give it the arrows."""
        self._reading = None
        self._draw(part.key)

    def move(self, rows: int) -> None:
        """Move the cursor, or scroll the text that has the arrows."""
        if self._reading:
            self._reading.move(rows)
        else:
            self._list.move(rows)
            self._draw_texts()

    def turn_page(self, pages: int) -> None:
        """Scroll the text that has the arrows, or else the selected part's."""
        (self._reading or self._text).turn_page(pages)

    def scroll_to_text(self, text: str) -> None:
        """Bring a line of the selected part's text into view."""
        self._text.scroll_to_text(text)

    def next_pane(self) -> None:
        """Give the arrows to the next pane in view."""
        if self._reading is None:
            self._reading = self._text
        elif self._reading is self._text and self._scene_text.display:
            self._reading = self._scene_text
        else:
            self._reading = None
        self._draw()

    def _draw(self, select: PartKey | None = None) -> None:
        width = max(_MIN_OUTLINE_WIDTH, min(self.app.size.width // 4, _MAX_OUTLINE_WIDTH))
        items = []
        if outline := self.outline:
            for part in outline.shown(select or self._list.selected):
                cell = part_cell(self._translator, self._table, outline, part, width - len("> "))
                items.append(Item([cell], part.key))
        self._list.styles.width = width
        self._list.display = bool(items)
        self._list.active = self._reading is None
        self._list.show([Section([self._translator.text("scenario-screen.scenes")], items)], select)
        self._draw_texts()
        self._draw_points()

    def _draw_texts(self) -> None:
        """Draw the selected part. The open scene stands beside it if there is room, or under it."""
        translator = self._translator
        outline, part = self.outline, self.selected
        scene = outline.open_scene if outline else None
        is_selected = part is not None and part.kind == "scene" and part.chapter is scene
        self._scene_text.display = bool(scene and not is_selected and self.app.size.width >= WIDE)
        for reader in (self._text, self._scene_text):
            reader.active = reader is self._reading
        if outline is None or part is None:
            advice = Paragraph(Text(translator.text("scenario-screen.empty")))
            self._text.show(translator.text("key.scenario.label"), [advice])
            return
        texts = ScenarioText(translator, self._table, outline.story)
        paragraphs = texts.of_part(part)
        if scene and self._scene_text.display:
            title = translator.text("scenario-screen.now", title=scene.title)
            self._scene_text.show(title, texts.of_chapter(scene))
        elif scene and part.chapter is scene and not part.is_heading:
            paragraphs += texts.around(part)
        self._text.show(translator(part_title(part)), paragraphs)

    def _draw_points(self) -> None:
        """Draw what the game counts for each scene."""
        lines = self._table.game.panels.scene(self._table) if self._table.state.scene else ()
        text = Text("\n".join(map(self._translator, lines)))
        self._points.display = bool(lines)
        self._points.draw(partial(self._points.paragraph, text))
