"""The last line of a screen: the keys that can be pressed, or the prompt's completions."""

from collections.abc import Iterable

from rich.text import Text

from aoe_tui.i18n.translator import Translator
from screens import keys
from screens.keys import Key
from widgets import styles
from widgets.prompt import Prompt

_MAX_COMPLETIONS = 40
_COMPLETIONS_BEFORE_CURRENT = 3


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
