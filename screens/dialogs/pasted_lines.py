"""The dialog that shows the lines pasted at the prompt, before they are carried out."""

from textual.binding import Binding

from screens.dialogs.text_editor import TextEditor


class PastedLines(TextEditor):
    """An editor in which Enter accepts the text, as it does at the prompt."""

    BINDINGS = [Binding("enter", "save", priority=True)]
    KEYS_HINT = "paste.keys"
