"""What the guide is played with, in the place of a terminal, chance and a home network."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from ipaddress import IPv4Interface
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from aoe_tui.core.catalogues import Language
from aoe_tui.session.gm_table import GMTable
from data.campaigns.home import Home
from data.hosting.address import Address
from data.hosting.lan import Adapter
from data.hosting.process import Status, running_server, start_detached

_TOKENS = ("MadeUp-for-the-guide-1", "MadeUp-for-the-guide-2")
_LAN = "192.168.1.20"
_PORT = 24311


@contextmanager
def stand_ins(language: Language, seed: int) -> Iterator[None]:
    """Seed the dice, and show a made-up address and token. A server listens on loopback only."""
    adapters = [Adapter("wlan0", IPv4Interface(f"{_LAN}/24"))]
    with (
        patch("aoe_tui.cli.campaigns.LANGUAGE", language),
        patch("aoe_tui.cli.campaigns._require_terminal"),
        patch("screens.app.GMTable", partial(GMTable, seed=seed)),
        patch("data.hosting.lan.adapters", return_value=adapters),
        patch("data.hosting.process.start_detached", _start_on_loopback),
        patch("data.hosting.process.running_server", _server_as_shown),
        patch("data.campaigns.invitations.secrets.token_urlsafe", side_effect=_TOKENS),
    ):
        yield


def real_link() -> str:
    """Return the link that really opens the first seat that was invited."""
    home = Home()
    (name,) = home.names()
    server = running_server(home.folder(name))
    assert server
    return server.address.link(_TOKENS[0])


def _start_on_loopback(folder: Path, language: Language, *, lan: bool, new_port: bool) -> None:
    start_detached(folder, language, lan=False, new_port=new_port)


def _server_as_shown(folder: Path) -> Status | None:
    server = running_server(folder)
    return replace(server, address=Address(_PORT, _LAN)) if server else None
