"""Made-up network addresses, and a player's requests to a server on this computer."""

import time
from contextlib import closing
from http.client import HTTPConnection
from ipaddress import IPv4Interface
from urllib.parse import urlsplit

from data.hosting import lan
from tests.support.terminal import PATIENCE


def has_adapters(monkeypatch, **addresses):
    """Make this computer seem to have these addresses, by interface. None can be listened on."""
    found = [lan.Adapter(name, IPv4Interface(ip)) for name, ip in addresses.items()]
    monkeypatch.setattr(lan, "adapters", lambda: found)


def status_of(link):
    """Open a link, and return the HTTP status."""
    parts = urlsplit(link)
    assert parts.hostname == "127.0.0.1"
    with closing(HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)) as connection:
        connection.request("GET", parts.path)
        return connection.getresponse().status


def wait_until(condition):
    """Wait for another process to make a function return true."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
