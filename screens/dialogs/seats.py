"""The dialog that shows one player's link at a time, and who is connected."""

from typing import Any

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from aoe_tui.core.grammar.arguments import Command
from aoe_tui.core.messages import Refusal
from aoe_tui.core.model.character import Character
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table
from data.campaigns.campaign import Campaign
from data.campaigns.invitations import Invitations
from data.crash_reports import as_refusal
from data.hosting import process
from data.hosting.address import lan_address
from screens import keys
from screens.dialogs.seats_start import StartSeatsScreen
from screens.footer import key_hints
from screens.keys import Key, key_name
from widgets import styles
from widgets.errors import ErrorRaised, reporting_errors
from widgets.grid import Grid, Item, Section, cursor_step
from widgets.lines import Lines
from widgets.qr_code import QrCode

_SHOW = Key("seats-show", ("enter",))
_COPY = Key("copy", ("y",))
_PAUSE = Key("seats-pause", ("p",))
_RESUME = Key("seats-resume", ("p",))
_REVOKE = Key("seats-revoke", ("R",))
_STOP = Key("seats-stop", ("S",))
_SECONDS_BETWEEN_LOOKS = 0.5
_MIN_LIST_WIDTH = 30
_ROWS_AROUND_CODE = 3
"""The title, the link and the footer."""


def open_seats(app: App[None], translator: Translator, table: Table, campaign: Campaign) -> None:
    """Show the seats, after starting a server if none is running."""

    def show(is_running: bool | None) -> None:
        if is_running:
            app.push_screen(SeatsScreen(translator, table, campaign))

    if not campaign.is_held:
        raise Refusal("campaign.taken", name=campaign.name)
    if not _party(table):
        raise Refusal("hosting.no-party")
    if process.running_server(campaign.folder):
        show(True)
    else:
        app.push_screen(StartSeatsScreen(translator, campaign.folder), show)


class SeatsScreen(Screen[None], inherit_bindings=False):
    """Lists the party. A link shows only once it is asked for, and goes when the cursor moves.

    So a screen that is turned to one player never shows the next one's link in passing. Nor does it
    name others' actions, as other dialogs do, since those may be secret.
    """

    def __init__(self, translator: Translator, table: Table, campaign: Campaign) -> None:
        super().__init__()
        self._translator = translator
        self._table = table
        self._campaign = campaign
        self._invitations = Invitations(campaign.folder)
        self._server = process.running_server(campaign.folder)
        self._drawn_count = 0
        """The length of the log when this was last drawn."""
        self._token: str | None = None
        """That of the link on the screen."""
        self._news: list[Text] = []
        """What the last key did."""
        self._title = Lines(id="title")
        self._list: Grid[int] = Grid(id="seats")
        self._notes = Lines(id="seats-notes")
        self._code = QrCode()
        self._link = Lines(id="seats-link")
        self._footer = Lines(id="footer")

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="panes"):
            with Vertical():
                yield from (self._list, self._notes)
            yield self._code
        yield from (self._link, self._footer)

    def on_mount(self) -> None:
        """Start following the server."""
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.follow)

    def on_resize(self) -> None:
        """Draw, now that the room for the code is known."""
        with reporting_errors(self):
            self._redraw()

    def follow(self) -> None:
        """Redraw if the server, the invitations or the campaign have changed."""
        with reporting_errors(self):
            is_current = (
                process.running_server(self._campaign.folder) == self._server
                and not (self._invitations.is_stale or self._campaign.is_stale)
                and self._campaign.head.count == self._drawn_count
            )
            if not is_current:
                self._redraw()

    def on_error_raised(self, event: ErrorRaised) -> None:
        """Show a refusal in the place of the notes, and so of any link, whose owner they name."""
        event.stop()
        self._token = None
        self._draw_link(None)
        reason = Text(self._translator(as_refusal(event.error).message), styles.BAD)
        if self._news != [reason]:
            self._news = [reason]
            self._draw_notes(self._news)

    # Keys.

    def on_key(self, event: events.Key) -> None:
        """Do what a key is for. Ctrl+Q goes on to the app."""
        name = key_name(event)
        if name in keys.CLOSE.keys:
            self.dismiss()
            return
        key = keys.find_key(self._working_keys(), name)
        with reporting_errors(self):
            if rows := cursor_step(name):
                self._news = []
                self._list.move(rows)
            elif key:
                self._news = []
                self._press(key)
            else:
                return
            self._redraw()

    def _working_keys(self) -> list[Key]:
        who = self._selected
        if not self._server:
            return [keys.CLOSE]
        if not who:
            return [_STOP, keys.CLOSE]
        if not self._token_of(who):
            return [_SHOW, _STOP, keys.CLOSE]
        pause = _RESUME if self._invitations.is_paused(who.id) else _PAUSE
        return [_COPY if self._token else _SHOW, pause, _REVOKE, _STOP, keys.CLOSE]

    def _press(self, key: Key) -> None:
        if key is _STOP:
            process.stop_server(self._campaign.folder)
            self._tell("hosting.stopping")
            return
        who = self._selected
        assert who and self._server
        if key is _SHOW:
            self._show_link(who)
        elif key is _REVOKE:
            self._invitations.invite(who.id, self._campaign, new=True)
            self._tell("hosting.revoked")
            self._show_link(who)
        elif key is _COPY and self._token:
            self.app.copy_to_clipboard(self._server.address.link(self._token))
            self._tell("log.copied")
        else:
            self._invitations.set_paused(who.id, key is _PAUSE)

    def _show_link(self, who: Character) -> None:
        """Show a link. The first time, hand the answering of attacks over to the player."""
        self._token = self._invitations.invite(who.id, self._campaign)
        if self._invitations.was_shown(who.id):
            return
        if who.rolls == "app":
            command = Command("set", {"who": (who.name,), "rolls": "seat"})
            try:
                self._table.do(command)
            except Refusal as refusal:  # It is tried again when the link is next shown.
                self._tell("hosting.not-seated", reason=refusal.message)
                return
            line = self._table.shown_command(command, self._translator.language)
            self._tell("hosting.seated", name=who.name, line=line)
        self._invitations.mark_shown(who.id)

    def _tell(self, key: str, **fields: Any) -> None:
        self._news.append(Text(self._translator.text(key, **fields), styles.GOOD))

    # Drawing.

    @property
    def _selected(self) -> Character | None:
        return next((who for who in _party(self._table) if who.id == self._list.selected), None)

    def _token_of(self, who: Character) -> str | None:
        return self._invitations.token_of(who.id, self._campaign)

    def _redraw(self) -> None:
        self._server = server = process.running_server(self._campaign.folder)
        self._table.catch_up()
        self._invitations.reread()
        self._drawn_count = self._campaign.head.count
        rows = [Item([Text(who.name), self._state_of(who)], who.id) for who in _party(self._table)]
        self._list.show([Section([], rows)])

        who = self._selected
        if not (server and who and self._token == self._token_of(who)):
            self._token = None
        link = server.address.link(self._token) if server and self._token else None
        has_code = self._draw_link(link)
        self._draw_notes(self._paragraphs(has_code))

        title = self._translator(keys.SEATS.label)
        if server:
            title = f"{title}  {server.address.base}"
        working_keys = self._working_keys()
        self._title.draw(lambda width: [styles.rule(title, width)])
        self._footer.draw(lambda width: [key_hints(self._translator, working_keys, width)])

    def _draw_link(self, link: str | None) -> bool:
        """Draw a link or none, and return whether its code is shown as well."""
        width, height = self.app.size
        link_rows = self._link.wrapped(Text(link or ""), width)
        self._link.draw(lambda width: link_rows)
        room = height - _ROWS_AROUND_CODE - (len(link_rows) - 1)
        return self._code.show(link, width - _MIN_LIST_WIDTH, room)

    def _state_of(self, who: Character) -> Text:
        text = self._translator.text
        if who.hidden:
            return Text(text("hosting.state.hidden"), styles.WARNING)
        if not self._token_of(who):
            return Text(text("hosting.state.uninvited"), styles.QUIET)
        if self._invitations.is_paused(who.id):
            return Text(text("hosting.state.paused"), styles.WARNING)
        if self._server and who.id in self._server.connected:
            return Text(text("hosting.state.connected"), styles.GOOD)
        return Text(text("hosting.state.absent"))

    def _paragraphs(self, has_code: bool) -> list[Text]:
        """Return what to say under the list, the most pressing first."""
        text = self._translator.text
        who = self._selected
        if not self._server:
            return [Text(text("hosting.stopped"), styles.WARNING)]
        address = self._server.address
        paragraphs = []
        if who and self._token:
            paragraphs.append(Text(text("hosting.whose", name=who.name), styles.STRONG))
            if not has_code:
                paragraphs.append(Text(text("hosting.no-room"), styles.WARNING))
        paragraphs += self._news
        if address.lan:
            paragraphs.append(Text(text("hosting.plain-http"), styles.QUIET))
        elif not address.url:
            paragraphs.append(Text(text("hosting.only-here"), styles.WARNING))
            if not self._token:
                paragraphs.append(Text(self._ways_further(address.port), styles.QUIET))
        return paragraphs

    def _ways_further(self, port: int) -> str:
        """Say how a server that listens only on this computer can be reached from others."""
        forwarding = self._translator.text("hosting.forward", port=str(port))
        try:
            lan_address(self._campaign.folder)
        except Refusal as refusal:
            return f"{self._translator(refusal.message)}\n{forwarding}"
        return f"{self._translator.text('hosting.restart')}\n{forwarding}"

    def _draw_notes(self, paragraphs: list[Text]) -> None:
        self._notes.draw(lambda width: self._notes.spaced(paragraphs, width))


def _party(table: Table) -> list[Character]:
    """Return those who can have a seat: the PCs, and then their allies."""
    party = [who for who in table.state.roster if who.side == "party"]
    return sorted(party, key=lambda who: who.kind != "pc")
