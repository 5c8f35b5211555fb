"""The foot of a screen: its keys, the prompt's completions, or a dialog's line of news."""

from collections.abc import Iterable

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from aoe_tui.session.overtaking import news_of
from data.campaigns.campaign import Campaign
from data.campaigns.saved import SavedCampaign
from screens import keys
from screens.keys import Key
from widgets import styles
from widgets.lines import Lines
from widgets.prompt import Prompt

_MAX_COMPLETIONS = 40
_COMPLETIONS_BEFORE_CURRENT = 3


class NewsLine(Lines):
    """Names the last action that someone else has taken while a dialog is open.

    The GM's table does not catch up, so the dialog and the screen under it stay as the GM saw them.
    """

    def __init__(self) -> None:
        super().__init__(id="news")
        self._last_read: SavedCampaign | None = None

    def follow(self, campaign: Campaign, translator: Translator) -> None:
        """Show the newest entry, if it is one that the GM's campaign has yet to read."""
        if not (self._last_read or campaign).is_stale:
            return
        self._last_read = ahead = campaign.read_ahead()
        if ahead.head.count > campaign.head.count:
            news = Text(f" {translator(news_of(ahead.entry(ahead.head.count)))}", styles.WARNING)
            self.draw(lambda width: [styles.fitted(news, width)])


def key_hints(
    translator: Translator, shown: Iterable[Key], width: int, *, in_form: bool = False
) -> Text:
    """List keys with their labels, leaving out those at the end that do not fit.

    The very last always stays: it is usually help, which leads to all the others.
    """
    hints = []
    for key in shown:
        # In a form `?` is typed into the field, so help is on its other key.
        cap = key.caps[-1] if in_form and key is keys.HELP else key.caps[0]
        hints.append(Text.assemble((cap, styles.KEY), " ", translator(key.label)))
    while len(hints) > 1 and _joined(hints).cell_len > width:
        del hints[-2]
    return _joined(hints)


def completion_hints(translator: Translator, prompt: Prompt) -> Text:
    """List the prompt's completions around the current one, or its keys if there are none."""
    if not prompt.completions:
        return Text(f" {translator.text('screen.prompt-keys')}", styles.QUIET)
    current = prompt.completion_index
    first = max(0, (current or 0) - _COMPLETIONS_BEFORE_CURRENT)
    shown = prompt.completions[first : first + _MAX_COMPLETIONS]
    words = []
    for index, completion in enumerate(shown, first):
        words.append(Text(completion.word, styles.SELECTED if index == current else ""))
    return Text.assemble((" Tab ", styles.KEY), Text("  ").join(words))


def _joined(hints: Iterable[Text]) -> Text:
    return Text(" ") + Text("  ").join(hints)
