"""Choosing the address of this computer that phones at the same table can reach."""

from collections.abc import Iterable
from ipaddress import IPv4Interface, IPv4Network
from typing import NamedTuple

import ifaddr

from aoe_tui.core.messages import Message, Refusal, message

_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The private ranges, likeliest first. 100.64.0.0/10, a carrier's or a VPN's, is not one."""
_CONTAINER_PREFIXES = (
    *("docker", "br-", "veth", "podman", "cni", "flannel", "cali", "kube"),
    *("virbr", "lxc", "lxd", "incus", "vmnet", "vboxnet", "vnic", "bridge"),
)
_VPN_PREFIXES = ("tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "cscotun", "gpd")
_WIRELESS_PREFIX = "wl"


class Adapter(NamedTuple):
    """One IPv4 address of this computer, and the name of its network interface."""

    name: str
    address: IPv4Interface


def adapters() -> list[Adapter]:
    """Ask the system for this computer's addresses. Nothing is sent."""
    return [
        Adapter(adapter.name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]


def choose_address(found: Iterable[Adapter], remembered: str | None = None) -> str:
    """Return the best address on a local network, or refuse with what is wrong with each.

    The one that was used last time comes first, so that links last. Then comes Wi-Fi.
    """
    outward = [adapter for adapter in found if not adapter.address.ip.is_loopback]
    if not outward:
        raise Refusal("hosting.no-network")
    faults = [_fault(adapter) for adapter in outward]
    usable = [adapter for adapter, fault in zip(outward, faults, strict=True) if fault is None]
    if not usable:
        raise Refusal("hosting.no-lan", faults=[fault for fault in faults if fault])

    def rank(adapter: Adapter) -> tuple[bool, bool, int]:
        ip = adapter.address.ip
        place = next(place for place, network in enumerate(_HOME_NETWORKS) if ip in network)
        return str(ip) != remembered, not adapter.name.startswith(_WIRELESS_PREFIX), place

    return str(min(usable, key=rank).address.ip)


def _fault(adapter: Adapter) -> Message | None:
    """Return why an address is not one on a local network, if it is not."""
    ip = adapter.address.ip
    if ip.is_global:
        return message("hosting.is-public", address=str(ip), interface=adapter.name)
    if adapter.name.startswith(_CONTAINER_PREFIXES):
        return message("hosting.is-virtual", address=str(ip), interface=adapter.name)
    has_no_neighbours = adapter.address.network.num_addresses == 1
    if adapter.name.startswith(_VPN_PREFIXES) or has_no_neighbours:
        return message("hosting.is-vpn", address=str(ip), interface=adapter.name)
    if not any(ip in network for network in _HOME_NETWORKS):
        return message("hosting.is-not-local", address=str(ip), interface=adapter.name)
    return None
