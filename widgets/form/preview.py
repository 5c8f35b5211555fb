"""The text under a form's fields: what the active field means, and what the command would do."""

from rich.text import Text

from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.forms.model import FormField
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Preview
from widgets import styles

_READ_ALOUD = styles.WARNING + styles.SELECTED


def field_help(translator: Translator, field: FormField) -> Text:
    """Return the note on the field's current choice, or else what its argument is for."""
    if field.chosen and field.chosen.note:
        return Text(translator(field.chosen.note), styles.QUIET)
    return Text(translator(Message(f"{field.argument.entry}.about")), styles.QUIET)


def preview_text(translator: Translator, preview: Preview, refusal: Refusal | None) -> Text:
    """Return the rules' hints, what the command would do, and why it cannot be done.

    `refusal` is what came of pressing Enter. It replaces the preview's own, which is a warning.
    """
    sentences = []
    for hint in preview.hints:
        sentences.append(Text(translator(hint.message), _READ_ALOUD if hint.aloud else styles.GOOD))
    if not refusal:  # A long note would push it out of view.
        sentences += [Text(translator(event), styles.GOOD) for event in preview.events]
    separator = Text(translator.templates["join.sentences"])
    text = separator.join(sentence for sentence in sentences if sentence)

    space = " " if text else ""
    if refusal:
        text.append(space + translator(refusal.message), styles.BAD)
    elif isinstance(preview.refusal, DiceOwed):
        text.append(f" {translator.text('screen.owed')}", styles.QUIET)
    elif preview.refusal:
        text.append(space + translator(preview.refusal.message), styles.WARNING)
    return text
