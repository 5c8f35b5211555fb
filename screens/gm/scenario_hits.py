"""The pane under the log that lists what a search finds in the scenario."""

from rich.text import Text

from aoe_tui.core.model.scenario import Scenario
from aoe_tui.core.text import fold
from aoe_tui.i18n.translator import Translator
from aoe_tui.scenario.search import Hit, search_scenario
from widgets import styles
from widgets.grid import Grid, Item, Section

_MAX_HITS = 200
_MAX_PLACE_WIDTH = 30
_CHARACTERS_BEFORE_WORD = 12
_MAX_EXCERPT_LENGTH = 200


class ScenarioHits(Grid[int]):
    """A row for each part of the scenario that has a search's words. With none, it is not shown."""

    def __init__(self, translator: Translator) -> None:
        super().__init__(id="scenario-hits", pin_headings=True)
        self._translator = translator
        self._hits: list[Hit] = []
        self.active = False
        self.display = False

    @property
    def chosen(self) -> Hit | None:
        """The hit under the cursor, if the cursor is in this pane."""
        return self._hits[self.selected] if self.active and self.selected is not None else None

    def search(self, scenario: Scenario | None, query: str) -> None:
        """List the first hits of a query."""
        hits = list(search_scenario(scenario, query)) if scenario else []
        self._hits = hits[:_MAX_HITS]
        self.display = bool(hits)
        words = query.split()
        items = [
            Item([self._place(hit), _excerpt(hit.line, words)], number)
            for number, hit in enumerate(self._hits)
        ]
        title = self._translator.text("scenario-search.title", count=len(hits))
        self.show([Section([title], items)], select=0)

    def _place(self, hit: Hit) -> Text:
        place = hit.chapter.title or self._translator.text("scenario-search.overview")
        if hit.block and hit.block.title:
            place = hit.block.title
        text = Text(place, styles.STRONG)
        text.truncate(_MAX_PLACE_WIDTH, overflow="ellipsis")
        return text


def _excerpt(line: str, words: list[str]) -> Text:
    """Return a line from just before the first of the words, with each of them marked."""
    folded = fold(line)
    first = min((folded.index(fold(word)) for word in words if fold(word) in folded), default=0)
    start = first - _CHARACTERS_BEFORE_WORD if first > 2 * _CHARACTERS_BEFORE_WORD else 0
    text = Text(("..." if start else "") + line[start : start + _MAX_EXCERPT_LENGTH])
    text.highlight_words(words, styles.FOUND, case_sensitive=False)
    return text
