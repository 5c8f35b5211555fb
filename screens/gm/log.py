"""The log screen: every session's entries, to search, amend, reveal and copy."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import islice

from rich.text import Text
from textual.app import ComposeResult

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.rules.story import current_story
from aoe_tui.i18n.translator import Translator
from aoe_tui.layout.entries import Fold
from aoe_tui.logs.entries import entry_text, log_matcher
from aoe_tui.session.history import LogItem, newest_first
from aoe_tui.session.table import ACTION, AMEND, REVEAL
from screens.gm.scenario_hits import ScenarioHits
from screens.gm.table_screen import OpenCampaign, TableScreen
from screens.keys import Key
from widgets import styles
from widgets.entry_details import EntryDetails
from widgets.errors import reporting_errors
from widgets.log_view import LogView
from widgets.prompt import PromptMode

_RECENT_ENTRIES = 400
"""While a search is being typed, only the newest so many entries are searched."""
_MIN_EVENTS_PER_STEP = 100
"""A step gets at least this far, so that a short log is searched at once on any machine."""
_SECONDS_PER_STEP = 0.005
"""How long a search goes on before it lets keys through."""
_SECONDS_BETWEEN_STEPS = 0.003
_SEARCH_GROUP = "search"


class LogScreen(TableScreen):
    """The whole log with a cursor, or those of its entries that match a search."""

    NAME = "log"
    SHOWS_LOG = True

    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(opened)
        self._full_translator = Translator(opened.table.game, opened.translator.language)
        """Words entries in full, where the other screens are brief."""
        self.entries = LogView(self._full_translator, cursor=True)
        self.details = EntryDetails(self._full_translator, self.shown_line, id="aside")
        self.scenario_hits = ScenarioHits(self._full_translator)
        self._search_text = ""
        self._searches_all = False
        """Whether the search has been accepted, and so goes through the whole log."""
        self._is_behind = False
        """Whether others' actions wait until the GM comes back to the newest entry."""

    def compose_panes(self) -> ComposeResult:
        yield from (self.entries, self.scenario_hits, self.details)

    def after_others(self) -> None:
        """Keep the list still while the GM reads further up, or searches."""
        if self.entries.is_at_newest and not self._search_text:
            self.redraw()
        else:
            self._is_behind = True
            super().redraw()

    def redraw(self) -> None:
        self._is_behind = False
        self._full_translator.language = self.translator.language
        self.workers.cancel_group(self, _SEARCH_GROUP)
        log = newest_first(self.table.store)
        if self._search_text:
            self._show_search(log)
        else:
            title = self.translator.text("key.log.label")
            self.entries.show(log, title, self.translator.text("log.empty"))
        story = current_story(self.table) if self._search_text else None
        self.scenario_hits.search(story.scenario if story else None, self._search_text)
        self._give_cursor(to_scenario=self.scenario_hits.display and not self.entries.selected)
        super().redraw()

    def move_cursor(self, rows: int) -> None:
        """Move in the log, or on from its newest entry into the scenario's hits under it."""
        hits = self.scenario_hits
        if hits.active and rows < 0 and hits.selected == 0 and self.entries.selected:
            self._give_cursor(to_scenario=False)
        elif hits.active:
            hits.move(rows)
        elif hits.display and rows > 0 and self.entries.is_at_newest:
            self._give_cursor(to_scenario=True)
        else:
            self.entries.move(rows)
        if self._is_behind and rows > 0:
            self.after_others()
        self.draw_status_and_footer()

    def _give_cursor(self, *, to_scenario: bool) -> None:
        self.scenario_hits.active = to_scenario
        self.scenario_hits.move(0)
        self.entries.show_cursor(not to_scenario)

    def draw_status_and_footer(self) -> None:
        """Draw the selected entry's details too, which follow the cursor as the status does."""
        self.details.show(self.entries.selected)
        super().draw_status_and_footer()

    def status_hint(self) -> Text:
        """Return the selected entry's session, time and command."""
        if self.scenario_hits.active:
            return Text(self.translator.text("scenario-search.hint"), styles.QUIET)
        logged = self.entries.selected
        if not logged:
            return super().status_hint()
        if isinstance(logged, Fold):
            return Text(self.translator.text("log-row.fold-selected"), styles.QUIET)
        entry = logged.entry
        made = entry.time[: len("YYYY-MM-DDThh:mm")].replace("T", " ")
        hint = self.translator.text(
            "log.selected", session=entry.session, time=made, line=self.shown_line(entry.headline)
        )
        return Text(hint, styles.QUIET)

    def footer_keys(self) -> list[Key]:
        also_shown = ["search", "note", "undo", "redo", "help"]
        if self._search_text:
            also_shown.append("clear")
        return [key for key in self.screen_keys if key.in_footer or key.name in also_shown]

    async def action_search(self) -> None:
        """Open the search prompt."""
        self.prompt.open(PromptMode("/", submit=self._search_all, change=self._search_recent))

    async def action_unfold(self) -> None:
        """Open the selected fold, or the scenario at the selected hit."""
        from screens.gm.scenario import ScenarioScreen  # It would slow every start.

        if hit := self.scenario_hits.chosen:
            screen = await self.opened.switch_to("scenario")
            assert isinstance(screen, ScenarioScreen)
            screen.show_hit(hit)
        else:
            self._open_fold()

    def _open_fold(self) -> None:
        self.entries.open_fold()
        self.draw_status_and_footer()

    def action_mend(self) -> None:
        """Start to amend the selected action, from its own line if it has only one."""
        if logged := self._entry_to_work_on():
            entry = logged.entry
            line = self.shown_line(entry.line) if entry.headline == entry.line else ""
            amend = Command(AMEND.name, {ACTION.key: entry.number})
            self.action_prompt(
                f"{self.table.shown_command(amend, self.translator.language)} {line}"
            )

    def action_publish(self) -> None:
        """Reveal the selected secret action to the players."""
        if logged := self._entry_to_work_on():
            command = Command(REVEAL.name, {ACTION.key: logged.entry.number})
            self.show_reply(self.table.do(command))

    def action_copy(self) -> None:
        """Copy the selected entry to the terminal's clipboard."""
        if hit := self.scenario_hits.chosen:
            self.app.copy_to_clipboard(hit.line)
            self.show_notice([self.translator.text("log.copied")])
        elif selected := self.entries.selected:
            items = selected.oldest_first if isinstance(selected, Fold) else [selected]
            texts = [entry_text(self._full_translator, logged) for logged in items]
            self.app.copy_to_clipboard("\n".join(texts))
            self.show_notice([self.translator.text("log.copied")])

    def action_clear(self) -> None:
        """End the search, and show the whole log."""
        self._search_recent("")

    def _entry_to_work_on(self) -> LogItem | None:
        """Return the selected entry. A fold is opened instead, for the GM to choose from."""
        selected = None if self.scenario_hits.active else self.entries.selected
        if isinstance(selected, Fold):
            self._open_fold()
            return None
        return selected

    def _search_recent(self, text: str) -> None:
        """Search only the newest entries, so that typing never waits for a long log."""
        self._search_text = text.strip()
        self._searches_all = False
        self.redraw()

    def _search_all(self, text: str) -> None:
        """Extend the search that has been typed to the whole log."""
        self.prompt.close()
        self._searches_all = True
        self.redraw()

    def _show_search(self, log: Iterator[LogItem]) -> None:
        """Show the first matches at once, and look for the rest between keys."""
        text = self._search_text
        if not self._searches_all:
            log = islice(log, _RECENT_ENTRIES)
        matches = log_matcher(self._full_translator, text)
        found, is_done = _search_step(log, matches)
        self.entries.show(iter(found), *self._search_captions(is_done), highlight=text)
        if not is_done:
            search: Callable[[], Awaitable[None]] = partial(self._search_older, log, matches)
            self.run_worker(search, group=_SEARCH_GROUP)

    async def _search_older(
        self, log: Iterator[LogItem], matches: Callable[[LogItem], bool]
    ) -> None:
        """Search the rest of the log, and let keys through before each step."""
        is_done = False
        with reporting_errors(self):
            while not is_done:
                await asyncio.sleep(_SECONDS_BETWEEN_STEPS)
                found, is_done = _search_step(log, matches)
                if found:
                    self.entries.extend(found, *self._search_captions(is_done=False))
        self.entries.extend([], *self._search_captions(is_done=True))
        self.draw_status_and_footer()

    def _search_captions(self, is_done: bool) -> tuple[str, str]:
        """Return the title of the search, and what to say while it has found nothing."""
        text = self._search_text
        if self._searches_all and not is_done:
            return self.translator.text("log.searching", text=text), ""
        empty_text = self.translator.text("log.no-match") if is_done else ""
        return self.translator.text("log.found", text=text), empty_text


def _search_step(
    log: Iterator[LogItem], matches: Callable[[LogItem], bool]
) -> tuple[list[LogItem], bool]:
    """Search for a moment. Return the entries that match, and whether the log is at its end."""
    found: list[LogItem] = []
    deadline = time.monotonic() + _SECONDS_PER_STEP
    events_searched = 0
    for logged in log:
        if matches(logged):
            found.append(logged)
        events_searched += max(1, len(logged.entry.events))
        if events_searched >= _MIN_EVENTS_PER_STEP and time.monotonic() > deadline:
            return found, False
    return found, True
