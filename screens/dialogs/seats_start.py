"""The dialog that starts the players' server, after asking whether other devices may reach it."""

import asyncio
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from aoe_tui.core.messages import Message, Refusal, message
from aoe_tui.i18n.translator import Translator
from data.crash_reports import as_refusal
from data.hosting import process
from data.hosting.address import lan_address, remembered_address
from screens import keys
from screens.footer import key_hints
from screens.keys import Key, key_name
from widgets import styles
from widgets.lines import Lines

_ON_LAN = Key("seats-lan", ("y",))
_ONLY_HERE = Key("seats-here", ("n",))
_AGAIN = Key("seats-again", ("enter",))
_NEW_PORT = Key("seats-port", ("p",))


class StartSeatsScreen(Screen[bool], inherit_bindings=False):
    """Starts a server, and closes with True once it answers. If it cannot, this shows the cause."""

    def __init__(self, translator: Translator, folder: Path) -> None:
        super().__init__()
        self._translator = translator
        self._folder = folder
        self._on_lan = False
        self._keys: list[Key] = []
        """Those that work at present."""
        self._body = Lines(id="panes")
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield from (self._body, self._footer)

    def on_mount(self) -> None:
        """Begin."""
        self._begin()

    def on_key(self, event: events.Key) -> None:
        """Answer the question, try again or close. Ctrl+Q goes on to the app."""
        key = keys.find_key(self._keys, key_name(event))
        if key is keys.CLOSE:
            self.dismiss(False)
        elif key is _AGAIN:
            self._begin()
        elif key is _NEW_PORT:
            self._start(new_port=True)
        elif key:
            self._on_lan = key is _ON_LAN
            self._start()

    def _begin(self) -> None:
        """Ask about the local network. With a proxy, or with no such network, just start."""
        self._on_lan = False
        remembered = remembered_address(self._folder)
        if remembered and remembered.url:
            self._start()
            return
        try:
            question = message("hosting.ask", address=lan_address(self._folder))
        except Refusal:
            self._start()
            return
        paragraphs = [
            self._text(question, styles.STRONG),
            self._text(message("hosting.plain-http"), styles.WARNING),
            self._text(message("hosting.ask-otherwise")),
        ]
        self._show(paragraphs, [_ON_LAN, _ONLY_HERE, keys.CLOSE])

    def _start(self, *, new_port: bool = False) -> None:
        self._show([self._text(message("hosting.starting"))], [])
        self.run_worker(self._wait_for_server(new_port))

    async def _wait_for_server(self, new_port: bool) -> None:
        folder, language = self._folder, self._translator.language
        try:
            await asyncio.to_thread(
                process.start_detached, folder, language, lan=self._on_lan, new_port=new_port
            )
        except Exception as error:
            cause = self._text(as_refusal(error).message, styles.BAD)
            self._show([cause], [_AGAIN, _NEW_PORT, keys.CLOSE])
        else:
            self.dismiss(True)

    def _text(self, said: Message, style: Style | str = "") -> Text:
        return Text(self._translator(said), style)

    def _show(self, paragraphs: list[Text], working_keys: list[Key]) -> None:
        def body(width: int) -> list[Text]:
            title = styles.rule(self._translator(keys.SEATS.label), width)
            return [title, *self._body.spaced(paragraphs, width)]

        self._keys = working_keys
        self._body.draw(body)
        self._footer.draw(lambda width: [key_hints(self._translator, working_keys, width)])
