"""The balance dialog: the search's progress, and then the change as before and after."""

from collections.abc import Callable, Generator, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Message
from aoe_tui.i18n.translator import Translator
from aoe_tui.odds.balance import Balance
from screens.dialogs.progress import ProgressScreen
from widgets import styles
from widgets.errors import reporting_errors

_MAX_NAME_WIDTH = 20


class BalanceScreen(ProgressScreen[Balance]):
    """Shows the change that gives the wanted chance. Enter applies it."""

    def __init__(
        self,
        translator: Translator,
        title: str,
        stages: Generator[Balance],
        apply: Callable[[Sequence[Command]], None],
    ) -> None:
        super().__init__(translator, title, stages)
        self._apply = apply

    def share_done(self, stage: Balance) -> float:
        return stage.progress

    def keys_when_finished(self) -> str:
        has_changes = self.finished and self.finished.commands
        return self.translator.text("balance.keys" if has_changes else "forecast.keys-done")

    def press(self, key: str) -> bool:
        """Apply the answer on Enter. While the search goes on, Enter does nothing."""
        if key != "enter":
            return False
        if self.finished and self.finished.commands:
            with reporting_errors(self):
                self._apply(self.finished.commands)
                self.close()
            return True
        return any(worker.node is self and worker.is_running for worker in self.workers)

    def lines_for(self, stage: Balance, width: int) -> list[Text]:
        lines = self.body.paragraph(Text(self.translator(stage.headline), styles.STRONG), width)
        if stage.changes:
            lines += [Text(), *self._changes(stage)]
        warnings = [Text(self.translator(warning), styles.WARNING) for warning in stage.warnings]
        return lines + self.body.spaced(warnings, width)

    def _changes(self, balance: Balance) -> list[Text]:
        """Return a row for each value that changes, under the name of its foe."""
        labels = {
            change.value.key: self.translator(Message(balance.game.field_labels[change.value.key]))
            for change in balance.changes
        }
        names = [change.value.who.name for change in balance.changes]
        name_width = min(_MAX_NAME_WIDTH, max(map(cell_len, names)))
        label_width = max(map(cell_len, labels.values()))
        before_width = max(len(str(change.value.written)) for change in balance.changes)
        rows = []
        for name, changes in groupby(balance.changes, key=lambda change: change.value.who.name):
            for place, (value, becomes) in enumerate(changes):
                row = Text.assemble(
                    " ",
                    styles.fitted_name("" if place else name, name_width, styles.STRONG),
                    "  ",
                    styles.fitted(Text(labels[value.key]), label_width),
                    (f"  {value.written!s:>{before_width}} -> ", styles.QUIET),
                    (str(becomes), styles.STRONG),
                )
                rows.append(row)
        return rows
