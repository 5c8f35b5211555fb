"""The choice of an address. The lists of addresses are made up, and only loopback is bound."""

from ipaddress import IPv4Interface

import pytest

from aoe_tui.games.registry import GAMES
from data.hosting import address, lan
from data.hosting.address import Address, next_address, public_url, remember_address
from tests.support.hosting import has_adapters
from tests.support.tables import refusal_of


@pytest.fixture
def folder(home):
    return home.folder(home.create("Saga", GAMES["aoe"]))


def adapters(listing):
    pairs = [entry.split("=") for entry in f"lo=127.0.0.1/8 {listing}".split()]
    return [lan.Adapter(name, IPv4Interface(ip)) for name, ip in pairs]


@pytest.mark.parametrize(
    ("listing", "chosen"),
    [
        ("docker0=172.17.0.1/16 eth0=172.20.0.5/24", "172.20.0.5"),
        ("virbr0=192.168.122.1/24 br-1f2e=192.168.16.1/20 enp3s0=10.0.0.7/24", "10.0.0.7"),
        ("tun0=192.168.255.6/24 tailscale0=100.101.1.2/32 en0=10.1.1.9/24", "10.1.1.9"),
        ("eth0=192.168.0.4/24 wlan0=10.42.0.1/24", "10.42.0.1"),
        ("eth0=10.0.0.7/8 eth1=192.168.1.20/24", "192.168.1.20"),
        ("office=192.168.9.2/32 br0=10.0.0.7/24", "10.0.0.7"),
    ],
)
def test_the_address_that_phones_can_reach_is_chosen(listing, chosen):
    assert lan.choose_address(adapters(listing)) == chosen


@pytest.mark.parametrize(
    ("listing", "reason"),
    [
        ("", "on no IPv4 network"),
        ("eth0=93.184.216.34/24", "93.184.216.34 (eth0) is on the internet"),
        ("docker0=172.17.0.1/16", "172.17.0.1 (docker0) is for containers"),
        ("wg0=10.8.0.2/24", "10.8.0.2 (wg0) is a VPN's"),
        ("wwan0=100.72.3.4/10", "100.72.3.4 (wwan0) is a carrier's"),
        ("eth0=169.254.3.4/16", "169.254.3.4 (eth0) is a carrier's, or otherwise reserved"),
    ],
)
def test_with_no_local_network_each_address_gets_its_reason(listing, reason):
    assert reason in refusal_of(lambda: lan.choose_address(adapters(listing)))


def test_the_system_lists_loopback():
    assert "127.0.0.1" in [str(adapter.address.ip) for adapter in lan.adapters()]


def test_a_remembered_address_is_used_again_but_only_when_asked_for(folder, monkeypatch):
    has_adapters(monkeypatch, eth0="10.0.0.7/24")
    first = next_address(folder, port=24000, on_lan=True, url=None)
    assert (first.hosts, first.link("T")) == (
        ["127.0.0.1", "10.0.0.7"],
        "http://10.0.0.7:24000/s/T",
    )
    remember_address(folder, first)
    plain = next_address(folder, port=None, on_lan=False, url=None)
    assert (plain.hosts, plain.base) == (["127.0.0.1"], "http://127.0.0.1:24000")
    remember_address(folder, plain)
    has_adapters(monkeypatch, wlan0="192.168.1.20/24", eth0="10.0.0.7/24")
    assert next_address(folder, port=None, on_lan=True, url=None) == first


def test_a_proxy_is_remembered_until_it_is_emptied_or_the_network_is_asked_for(folder, monkeypatch):
    has_adapters(monkeypatch, eth0="10.0.0.7/24")
    remember_address(folder, Address(24000, url="https://table.example"))

    def base(**asked):
        return next_address(folder, **{"port": None, "on_lan": False, "url": None, **asked}).base

    assert base() == "https://table.example"
    assert base(url="") == "http://127.0.0.1:24000"
    assert base(on_lan=True) == "http://10.0.0.7:24000"


def test_two_campaigns_never_remember_one_port(home, folder, monkeypatch):
    other = home.folder(home.create("Other", GAMES["aoe"]))
    first = address.settled_address(folder)
    assert address.settled_address(folder) == first
    monkeypatch.setattr(address.random, "sample", lambda ports, count: ports[:count])
    monkeypatch.setattr(address, "_PORTS", range(first.port, first.port + 30))
    assert address.settled_address(other).port != first.port


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://table.example/", "https://table.example"),
        ("HTTPS://Table.Example:443", "https://table.example"),
        ("https://table.example:8443/Red-Sea/", "https://table.example:8443/Red-Sea"),
    ],
)
def test_a_url_is_kept_as_a_browser_writes_it(typed, kept):
    assert public_url(typed) == kept


@pytest.mark.parametrize(
    "typed",
    [
        *("http://table.example", "table.example", "https://", "https://gm:pw@table.example"),
        *("https://a.example?x", "https://a.example#x", "https://a.example:99999"),
        *("https://a.example/../b", "https://a b", "https://a.example\n"),
    ],
)
def test_any_other_url_is_refused(typed):
    assert "https address" in refusal_of(lambda: public_url(typed))
