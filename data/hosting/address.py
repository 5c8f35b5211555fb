"""Where a campaign's server listens and its links point. That is remembered, so that links last."""

import errno
import os
import random
import re
import socket
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from aoe_tui.core.messages import Refusal
from aoe_tui.core.text import printable
from data.campaigns.saved import SEATS_FOLDER
from data.campaigns.seats_folder import changing_seats
from data.campaigns.storage import read_whole, write_whole
from data.hosting import lan

LOOPBACK = "127.0.0.1"
MAX_PORT = 65535

_FILE = Path(SEATS_FOLDER, "address.json")
_PORTS = range(20000, 32768)
"""Below those that systems give to outgoing connections, which could take a remembered one."""
_PORTS_TRIED = 20
_PUBLIC_URL = re.compile(
    r"https://(?P<host>[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])"
    r"(:(?P<port>[0-9]{1,5}))?(?P<path>(/[\w~-][\w.~-]*)*)/*",
    re.ASCII | re.IGNORECASE,
)


class Address(msgspec.Struct, frozen=True):
    """How a server is reached. It always listens on loopback as well."""

    port: Annotated[int, msgspec.Meta(ge=1, le=MAX_PORT)]
    lan: str | None = None
    """Its address on the local network, if it listens there."""
    url: str | None = None
    """The GM's own proxy, if there is one."""
    last_lan: str | None = None
    """The last address that it had on the local network, to be chosen again if it can be."""

    @property
    def hosts(self) -> list[str]:
        """The addresses to listen on."""
        return [LOOPBACK, self.lan] if self.lan else [LOOPBACK]

    @property
    def base(self) -> str:
        """What each link starts with."""
        return self.url or f"http://{self.lan or LOOPBACK}:{self.port}"

    def link(self, token: str) -> str:
        """Return the link to the seat that a token opens."""
        return f"{self.base}/s/{token}"


def remembered_address(folder: Path) -> Address | None:
    """Return the address that a campaign had last, if it has had one."""
    try:
        return msgspec.json.decode(read_whole(folder / _FILE), type=Address)
    except (Refusal, ValueError):
        return None


def remember_address(folder: Path, address: Address) -> None:
    """Keep an address for the campaign's next server."""
    with changing_seats(folder):
        write_whole(folder / _FILE, msgspec.json.encode(address))


def settled_address(folder: Path) -> Address:
    """Return a campaign's remembered address. The first time, choose a port and remember that."""
    with changing_seats(folder):
        address = remembered_address(folder)
        if address is None:
            address = Address(free_port(folder))
            write_whole(folder / _FILE, msgspec.json.encode(address))
        return address


def free_port(folder: Path) -> int:
    """Return a port that nothing listens on, and that no campaign beside this one remembers."""
    addresses = map(remembered_address, folder.parent.iterdir())
    spoken_for = {address.port for address in addresses if address}
    *candidates, last = random.sample(sorted(set(_PORTS) - spoken_for), _PORTS_TRIED)
    for port in candidates:
        with suppress(Refusal), listening(LOOPBACK, port):
            return port
    with listening(LOOPBACK, last):
        return last


def listening(host: str, port: int) -> socket.socket:
    """Return a socket that listens on this address, or refuse with the cause."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal("hosting.port-taken", port=str(port)) from None
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise Refusal("hosting.cannot-listen", address=f"{host}:{port}", cause=cause) from None


def public_url(typed: str) -> str:
    """Return a proxy's address as links start with it, or refuse. Only https will do."""
    match = _PUBLIC_URL.fullmatch(typed)
    if not match or not 1 <= int(match["port"] or 443) <= MAX_PORT:
        raise Refusal("hosting.bad-url", url=printable(typed))
    port = int(match["port"] or 443)
    shown_port = "" if port == 443 else f":{port}"
    return f"https://{match['host'].lower()}{shown_port}{match['path']}"


def lan_address(folder: Path) -> str:
    """Return the address that a campaign's server would have on the local network, or refuse."""
    remembered = remembered_address(folder)
    return lan.choose_address(lan.adapters(), remembered.last_lan if remembered else None)


def next_address(folder: Path, *, port: int | None, on_lan: bool, url: str | None) -> Address:
    """Return the remembered address with what the GM now asks for. Nothing is remembered yet.

    Port 0 is any free one, and an empty URL is none. The local network is used only if it is asked
    for, and then takes the place of a remembered URL.
    """
    new_url = public_url(url) if url else None
    new_lan = lan_address(folder) if on_lan else None
    last = settled_address(folder)
    if url is None and not on_lan:
        new_url = last.url
    if port == 0:
        port = free_port(folder)
    return Address(port or last.port, new_lan, new_url, new_lan or last.last_lan)
