"""What every screen has: a title line, a form, a notice, a status line and a footer, driven by keys."""

from collections.abc import Iterable, Sequence
from inspect import isawaitable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen

from aoe_tui.core.messages import Refusal
from aoe_tui.forms.model import FormModel
from aoe_tui.i18n.translator import Translator
from data.crash_reports import as_refusal
from screens import keys
from screens.keys import Key
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors
from widgets.form.panel import Form
from widgets.grid import move_for
from widgets.lines import Lines
from widgets.prompt import Prompt

SMALLEST = (80, 24)


class KeyedScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, translator: Translator, own_keys: Sequence[Key]) -> None:
        super().__init__()
        self.own_keys = own_keys
        self.translator = translator
        self.form = Form(translator)
        self.prompt = Prompt()
        self.too_small = Lines(id="cramped")
        self.title_line = Lines(id="title")
        self.notice = Lines(id="notice")
        self.status_line = Lines(id="status")
        self.footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield from (self.too_small, self.title_line)
        with Vertical(id="panes"):
            yield from self.panes()
        yield from (self.form, self.notice, self.status_line, self.prompt, self.footer)

    # What a screen fills in.

    def panes(self) -> ComposeResult:
        return ()

    def redraw(self) -> None:
        self.draw_foot()

    def move(self, rows: int) -> None:
        """Move the cursor."""

    async def accept(self, model: FormModel) -> None:
        """Carry out a form, or raise the refusal."""

    def status(self, width: int) -> Text:
        return Text()

    def footer_keys(self) -> Iterable[Key]:
        return (key for key in self.own_keys if key.footer)

    # Keys.

    async def on_key(self, event: events.Key) -> None:
        name = keys.pressed(event)
        key = next((key for key in self.own_keys if name in key.keys), None)
        if (self.form.model or self.prompt.asking) and not (key and key.name in ("help", "quit")):
            return
        event.stop()
        event.prevent_default()
        self.tell([])
        if key:
            await self.press(key)
        elif rows := move_for(name):
            with reporting_errors(self):
                self.move(rows)

    async def press(self, key: Key) -> None:
        with reporting_errors(self):
            if isawaitable(pending := self.handle(key)):
                await pending

    def handle(self, key: Key) -> object:
        return getattr(self, f"action_{key.name}".replace("-", "_"))()

    def action_quit(self) -> None:
        self.app.exit()

    def action_language(self) -> None:
        self.translator.switch_language()
        self.redraw()

    # The form, the prompt and the foot of the screen.

    def on_screen_resume(self) -> None:
        with reporting_errors(self):
            self.resumed()

    def resumed(self) -> None:
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1], "-cramped")
        text = Text(
            self.translator.text("screen.too-small", width=width, height=height), styles.WARNING
        )
        self.too_small.draw(lambda width: self.too_small.wrapped(text, width))
        self.form.fit()

    def on_error_raised(self, event: ErrorRaised) -> None:
        """A refusal keeps the form open with what was typed."""
        refusal = as_refusal(event.error)
        if self.form.model and isinstance(event.error, Refusal):
            self.form.refuse(refusal)
        else:
            self.tell([self.translator(refusal.message)], styles.BAD)

    def on_form_changed(self) -> None:
        self.draw_foot()

    def on_prompt_changed(self) -> None:
        self.draw_foot()

    def on_form_closed(self) -> None:
        self.form.close()
        self.redraw()

    async def on_form_accepted(self) -> None:
        if model := self.form.model:
            with reporting_errors(self):
                if model.fault:
                    raise model.fault
                await self.accept(model)

    def tell(self, paragraphs: Sequence[str], style: Style = styles.STRONG) -> None:
        """Say something until the next key."""

        def drawing(width: int) -> list[Text]:
            lines = [
                line
                for each in paragraphs
                for line in self.notice.wrapped(Text(each, style), width - 2)
            ]
            return [styles.rule("", width), *(Text(" ") + line for line in lines)] if lines else []

        self.notice.draw(drawing)

    def draw_foot(self) -> None:
        self.set_class(bool(self.form.model), "-filling")
        self.status_line.display = not self.prompt.asking
        self.status_line.draw(lambda width: [self.status(width)])
        if self.prompt.asking:
            line = self._candidates()
        else:
            helps = [key for key in self.own_keys if key is keys.HELP]
            shown = (*keys.FORM, *helps) if self.form.model else self.footer_keys()
            hints = list(map(self._key_hint, shown))
            while (
                len(hints) > 1
                and sum(hint.cell_len + 2 for hint in hints) - 1 > self.app.size.width
            ):
                del hints[-2]  # The last one, help, leads to all the others.
            line = Text(" ") + Text("  ").join(hints)
        self.footer.draw(lambda width: [styles.fitted(line, width)])

    def _key_hint(self, key: Key) -> Text:
        cap = key.caps[-1] if key is keys.HELP and self.form.model else key.caps[0]
        return Text.assemble((cap, styles.KEY), " ", self.translator(key.label))

    def _candidates(self) -> Text:
        prompt = self.prompt
        if not prompt.candidates:
            return Text(f" {self.translator.text('screen.prompt-keys')}", styles.QUIET)
        first = max(0, (prompt.taken or 0) - 3)
        shown = enumerate(prompt.candidates[first : first + 40], first)
        names = (
            Text(each.word, styles.SELECTED if at == prompt.taken else "") for at, each in shown
        )
        return Text.assemble((" Tab ", styles.KEY), Text("  ").join(names))
