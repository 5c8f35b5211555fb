"""The first line of a campaign's screens: where play stands, and the screens' tabs."""

from rich.cells import cell_len
from rich.text import Text

from aoe_tui.i18n.translator import Translator
from data.campaigns.saved import SavedCampaign
from screens import keys
from widgets import styles

_MIN_NAME_WIDTH = 10
_GAP = "  "


class SeatsSign:
    """How many players are connected. It shows only while a server runs."""

    def __init__(self, campaign: SavedCampaign) -> None:
        self._campaign = campaign
        self._connected: int | None = None
        self.follow()

    def follow(self) -> bool:
        """Look at the server, and return whether the sign has changed."""
        before, self._connected = self._connected, None
        if self._campaign.has_seats:
            from data.hosting.process import running_server  # Most tables never need it.

            if server := running_server(self._campaign.folder):
                self._connected = len(server.connected)
        return self._connected != before

    def text(self, translator: Translator) -> Text:
        """Return the sign, with a space after it."""
        if self._connected is None:
            return Text()
        sign = translator.text("hosting.sign", count=self._connected)
        return Text.assemble((sign, styles.GOOD), " ")


def tabs(translator: Translator, current: str) -> Text:
    """Return each screen's key and name, with the current one in brackets."""
    line = Text()
    for key in keys.SCREENS:
        text = f"{key.keys[0]} {translator(key.label)}"
        if key.name == current:
            line.append(f"[{text}]", styles.HEADING)
        else:
            line.append(text, styles.QUIET)
        line.append(" ")
    return line


def header(campaign: str, subject: str, heading: Text, tabs: Text, width: int) -> Text:
    """Return the line. The campaign's name gives way to a subject, such as the scene's title.

    That is then cut short, to leave room for the screen's own heading.
    """
    room = width - tabs.cell_len - heading.cell_len - len(f" {_GAP} ")
    names = f"{campaign}{_GAP}{subject}"
    if not subject or cell_len(names) > room:
        names = subject or campaign
    shown = styles.fitted(Text(names), max(_MIN_NAME_WIDTH, room)).plain.rstrip()
    return styles.at_both_ends(Text.assemble(" ", shown, _GAP, heading), tabs, width)
