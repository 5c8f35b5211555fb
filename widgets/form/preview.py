"""The text under a form's fields: what the active field means, and what the command would do."""

from contextlib import suppress

from rich.text import Text

from aoe_tui.core.execute import DiceOwed
from aoe_tui.core.grammar.common import WHO
from aoe_tui.core.messages import Message, Refusal, label
from aoe_tui.forms.fields import FormField
from aoe_tui.forms.model import PATTERN, FormModel
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.previews import Preview
from widgets import styles
from widgets.lines import Lines

_READ_ALOUD = styles.WARNING + styles.SELECTED
_GAP = 2
_MAX_HELP_LINES = 2
_MAX_PREVIEW_LINES = 4
_MAX_DETAIL_LINES = 4


def form_title(translator: Translator, model: FormModel) -> str:
    """Return a title such as "Rin attacks" if the verb has one, or else the verb's label."""
    key = f"form-title.{model.verb.name}"
    name = model.command.values.get(WHO.key)
    if key in translator.templates and isinstance(name, str):
        with suppress(Refusal):  # The name is half typed.
            return translator.text(key, who=model.table.who(name))
    return translator(model.verb.label)


def lines_below(
    translator: Translator,
    model: FormModel,
    active: int,
    refusal: Refusal | None,
    body: Lines,
    width: int,
) -> list[Text]:
    """Return the patterns, the active field's help, the details and the preview, for `body`."""
    field = model.fields[active]
    lines = pattern_list(translator, model, active, width)
    lines += body.wrapped(field_help(translator, field), width)[:_MAX_HELP_LINES]
    details = []
    for text in detail_texts(translator, model, field):
        details += body.wrapped(text, width)
    preview = body.wrapped(preview_text(translator, model.preview, refusal), width)
    if len(preview) + len(details) == 1 and not model.verb.odds_measure:
        preview.append(Text())  # So that the form does not jump when a second line comes.
    return [*lines, *details[:_MAX_DETAIL_LINES], *preview[:_MAX_PREVIEW_LINES]]


def field_help(translator: Translator, field: FormField) -> Text:
    """Return the note on the field's current choice, or else what its argument is for."""
    if field.chosen and field.chosen.note:
        return Text(translator(field.chosen.note), styles.QUIET)
    return Text(translator(Message(f"{field.argument.entry}.about")), styles.QUIET)


def detail_texts(translator: Translator, model: FormModel, active: FormField) -> list[Text]:
    """Return what is being entered in plain words, and the text of each skill that is chosen.

    The text of the choice under the cursor comes first, whether or not it is ticked.
    """
    details = [active.part.detail if active.part else active.detail]
    details += [field.detail for field in model.fields]
    texts = [translator(detail) for detail in (model.summary, *details)]
    return [Text(text, styles.STRONG) for text in dict.fromkeys(texts) if text]


def with_more(
    translator: Translator, model: FormModel, last_row: Text, rows_below: int, width: int
) -> list[Text]:
    """Return the last row and how to unfold or fold: beside it if that fits, or else under it.

    A line of its own also says how many rows are out of view.
    """
    text = translator(Message("form.fewer" if model.expanded else "form.more"))
    more = Text(f"{text} ", styles.QUIET)
    if rows_below <= 0 and last_row.cell_len + _GAP + more.cell_len <= width:
        return [styles.at_both_ends(last_row, more, width)]
    below = Text(f" v{rows_below}" if rows_below > 0 else "", styles.WARNING)
    return [last_row, styles.at_both_ends(below, more, width)]


def pattern_list(translator: Translator, model: FormModel, active: int, width: int) -> list[Text]:
    """Return the lines that list the patterns, until the cursor has gone past their field."""
    keys = [field.argument.key for field in model.fields]
    if PATTERN not in keys or active > keys.index(PATTERN):
        return []
    if model.expanded and keys[active] != PATTERN:
        return []
    lines = [Text()]
    for pattern in model.patterns:
        name = translator(label(PATTERN, pattern.name))
        if pattern == model.pattern:
            entry = Text(f"[{name}]", styles.HEADING)
        else:
            entry = Text(f" {name} ", styles.QUIET)
        if lines[-1].cell_len + entry.cell_len > width:
            lines.append(Text())
        lines[-1].append_text(entry)
    return lines


def preview_text(translator: Translator, preview: Preview, refusal: Refusal | None) -> Text:
    """Return the rules' hints, what the command would do, and why it cannot be done.

    `refusal` is what came of pressing Enter. It replaces the preview's own, which is a warning.
    """
    sentences = []
    for hint in preview.hints:
        style = styles.WARNING if hint.warns else styles.GOOD
        sentences.append(Text(translator(hint.message), _READ_ALOUD if hint.aloud else style))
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
