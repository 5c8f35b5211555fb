"""The frame of the GM's screens, and how a key press reaches what it does."""

from collections.abc import Sequence
from inspect import isawaitable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from aoe_tui.core.messages import Refusal
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from data.crash_reports import as_refusal
from screens import keys
from screens.footer import completion_hints, key_hints
from screens.keys import Key
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors
from widgets.form.panel import Form
from widgets.grid import cursor_step
from widgets.lines import Lines
from widgets.prompt import Prompt

_MIN_WIDTH = 80
_MIN_HEIGHT = 24
_WORK_WHILE_TYPING = ("help", "quit")
_GIVE_WAY_TO_FORM = "#offers, #row-note, #fighters, #options, LogView"
"""The widgets that have the class `-form-open` while a form is open. On the screen itself, that
class would make Textual style every widget anew."""


class _Panes(Widget):
    """Holds a screen's own widgets."""

    BLANK = True


class KeyedScreen(Screen[None], inherit_bindings=False):
    """A screen that is driven by a list of `Key`s.

    From the top it has a title line, its own panes, a form, a notice, a status line (or the prompt
    in its place) and a footer. A key that is not a verb's calls the method `action_<name>`.
    """

    AUTO_FOCUS = ""
    BLANK = True  # Spares Textual from drawing a background, line by line, under the widgets.

    def __init__(self, translator: Translator, screen_keys: Sequence[Key]) -> None:
        super().__init__()
        self.screen_keys = screen_keys
        self.translator = translator
        self.form = Form(translator)
        self.prompt = Prompt()
        self.size_warning = Lines(id="too-small")
        self.title_line = Lines(id="title")
        self.notice = Lines(id="notice")
        self.status_line = Lines(id="status")
        self.footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield from (self.size_warning, self.title_line)
        with _Panes(id="panes"):
            yield from self.compose_panes()
        yield from self.compose_below_panes()
        yield from (self.form, self.notice, self.status_line, self.prompt, self.footer)

    # What a screen overrides.

    def compose_panes(self) -> ComposeResult:
        """Yield the screen's own widgets."""
        return ()

    def compose_below_panes(self) -> ComposeResult:
        """Yield any widgets that go between the panes and the form."""
        return ()

    def redraw(self) -> None:
        """Draw everything from the current state. An override ends by calling this."""
        self.draw_status_and_footer()

    def resumed(self) -> None:
        """Catch up when the screen comes into view."""
        self.redraw()

    def move_cursor(self, rows: int) -> None:
        """Move the cursor down, or up if `rows` is negative."""

    async def accept_form(self, model: FormModel) -> None:
        """Carry out a form's command, or raise its refusal."""

    def status(self, width: int) -> Text:
        """Return the status line."""
        return Text()

    def key_called(self, name: str) -> Key | None:
        """Return what a key on the keyboard does at present, if anything."""
        return keys.find_key(self.screen_keys, name)

    def step(self, name: str) -> None:
        """Handle a key that is not declared, by moving the cursor if it is a movement key."""
        if rows := cursor_step(name):
            self.move_cursor(rows)

    def keys_in_footer(self) -> list[Key]:
        """Return the keys that the footer lists at present. They are usually `footer_keys`."""
        return self.footer_keys()

    def footer_keys(self) -> list[Key]:
        """Return the keys to list in the footer while no form or prompt is open."""
        return [key for key in self.screen_keys if key.in_footer]

    # Keys.

    @property
    def is_typing(self) -> bool:
        """Whether a form or the prompt is open."""
        return bool(self.form.model or self.prompt.mode)

    async def on_key(self, event: events.Key) -> None:
        """Clear the notice and do what the key is for, unless a form or the prompt is open."""
        name = keys.key_name(event)
        key = self.key_called(name)
        if self.is_typing and (key is None or key.name not in _WORK_WHILE_TYPING):
            return
        event.stop()
        event.prevent_default()
        self.show_notice([])
        if key:
            await self.press(key)
        else:
            with reporting_errors(self):
                self.step(name)

    async def press(self, key: Key) -> None:
        """Do what a key is for, to its end, and show any error."""
        with reporting_errors(self):
            result = self.perform(key)
            if isawaitable(result):
                await result

    def perform(self, key: Key) -> object:
        """Call a key's action. If that is asynchronous, return what has to be awaited."""
        action = getattr(self, "action_" + key.name.replace("-", "_"))
        return action()

    def action_quit(self) -> None:
        """Leave the app."""
        self.app.exit()

    def action_language(self) -> None:
        """Switch between English and Japanese."""
        self.translator.switch_language()
        self.redraw()

    # Messages, which Textual routes to these methods by their names.

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Call `resumed`, and show any error."""
        event.refresh_styles = False  # No style depends on anything outside the screen.
        with reporting_errors(self):
            self.resumed()

    def on_paste(self) -> None:
        """Say that a paste which no input has taken went nowhere."""
        self.show_notice([self.translator.text("paste.nowhere")], styles.WARNING)

    def on_resize(self, event: events.Resize) -> None:
        """Fit the form to the window, and warn if the window is too small."""
        width, height = event.size
        self.set_class(width < _MIN_WIDTH or height < _MIN_HEIGHT, "-too-small")
        warning = self.translator.text("screen.too-small", width=width, height=height)
        text = Text(warning, styles.WARNING)
        self.size_warning.draw(lambda width: self.size_warning.wrapped(text, width))
        self.form.redraw()

    def on_error_raised(self, event: ErrorRaised) -> None:
        """Show a refusal in the open form, which keeps what was typed, or else as a notice."""
        refusal = as_refusal(event.error)
        if self.form.model and isinstance(event.error, Refusal):
            self.form.refuse(refusal)
        else:
            self.show_notice([self.translator(refusal.message)], styles.BAD)

    def on_form_changed(self) -> None:
        """Show the form's command and keys."""
        self.draw_status_and_footer()

    def on_prompt_changed(self) -> None:
        """Show the prompt's completions, or the screen's keys once it has closed."""
        self.draw_status_and_footer()

    def on_form_cancelled(self) -> None:
        """Close the form, and change nothing."""
        self.form.close()
        self.redraw()

    async def on_form_accepted(self) -> None:
        """Carry out the form, unless one of its fields is missing or cannot be read."""
        if model := self.form.model:
            with reporting_errors(self):
                if model.input_error:
                    raise model.input_error
                await self.accept_form(model)

    # The foot of the screen.

    def show_notice(self, paragraphs: Sequence[str], style: Style = styles.STRONG) -> None:
        """Say something until the next key. No paragraphs clear the notice."""

        def drawing(width: int) -> list[Text]:
            lines = []
            for paragraph in paragraphs:
                lines += self.notice.paragraph(Text(paragraph, style), width)
            return [styles.rule("", width), *lines] if lines else []

        self.notice.draw(drawing)

    def draw_status_and_footer(self) -> None:
        """Draw the last two lines, and hide the panes that give way to an open form."""
        self.query(_GIVE_WAY_TO_FORM).set_class(self.form.model is not None, "-form-open")
        self.status_line.display = self.prompt.mode is None
        self.status_line.draw(lambda width: [self.status(width)])
        line = self._footer_line()
        self.footer.draw(lambda width: [styles.fitted(line, width)])

    def _footer_line(self) -> Text:
        if self.prompt.mode:
            return completion_hints(self.translator, self.prompt)
        width = self.app.size.width
        if not self.form.model:
            return key_hints(self.translator, self.keys_in_footer(), width)
        form_keys = list(keys.FORM)
        if self.form.takes_lines:
            # Free text has nothing to change or tick, and those keys would crowd out Escape.
            form_keys = [key for key in form_keys if key.name not in ("change", "tick")]
            form_keys.insert(1, keys.NEW_LINE)
        if keys.HELP in self.screen_keys:
            form_keys.append(keys.HELP)
        return key_hints(self.translator, form_keys, width, in_form=True)
