"""This computer's networks, the likeliest to be the hall's first. Nothing connects to find out."""

import re
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr
from django.conf import settings

# Listing adapters takes tens of milliseconds on Windows.
_KEPT_SECONDS = 2
# Linux and macOS name an interface by its kind. Windows gives its driver's description.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cali|cni|docker|feth|flannel|gpd|ham|incus|ipsec|lxc|lxd|podman|ppp|tap|tun|utun"
    r"|vbox|veth|virbr|vmenet|vmnet|vnet|vnic|wg|zt)"
    r"|vpn|virtual|tunnel|loopback|bluetooth|hyper-v|vmware|wireguard|wintun|tailscale|zerotier"
    r"|hamachi|nordlynx|mullvad|proton|warp|anyconnect|pangp|fortinet|juniper|sonicwall|zscaler",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^(en|eth|wl)|wi-?fi|wireless|wlan|802\.11|ethernet|gbe", re.IGNORECASE)
# Carrier-grade NAT, which Tailscale and its kind borrow.
_OVERLAYS = IPv4Network("100.64.0.0/10")


class Network(NamedTuple):
    address: str
    prefix: int
    name: str
    description: str


def networks() -> list[Network]:
    """Without loopback. One that an organizer has chosen comes first."""
    ranked = rank(_read_adapters(time.monotonic() // _KEPT_SECONDS))
    address, _space, name = _choice().partition(" ")
    # The router may have handed the chosen adapter a new address.
    return sorted(ranked, key=lambda each: (each.address != address, not _follows(each, name)))


def rank(found: list[Network]) -> list[Network]:
    reachable = [each for each in found if not IPv4Address(each.address).is_loopback]
    return sorted(reachable, key=_unlikeliness)


def choose(network: Network) -> None:
    _choice_file().write_text(f"{network.address} {network.name}", encoding="utf-8")


def chosen() -> Network | None:
    """None if nothing was chosen, or if that network is not here now."""
    address, _space, name = _choice().partition(" ")
    candidates = networks()[:1] if address else []
    return next(
        (each for each in candidates if address == each.address or _follows(each, name)), None
    )


def _follows(network: Network, chosen_name: str) -> bool:
    """Not to the address that an adapter gives itself when no router answers."""
    return network.name == chosen_name and not IPv4Address(network.address).is_link_local


def _unlikeliness(network: Network) -> tuple[bool, ...]:
    address, names = IPv4Address(network.address), (network.name, network.description)
    return (
        address.is_link_local,
        any(map(_VIRTUAL.search, names)),
        # A tunnel has room for no other device.
        network.prefix >= 30 or address in _OVERLAYS,
        not any(map(_PHYSICAL.search, names)),
        # A computer takes the first address in a network that it made for its virtual machines.
        network.address.endswith(".1"),
        not address.is_private,
        not network.address.startswith("192.168."),
    )


@lru_cache(maxsize=1)
def _read_adapters(_period: float) -> list[Network]:
    return [
        Network(ip.ip, ip.network_prefix, ip.nice_name, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def _choice() -> str:
    with suppress(OSError):
        return _choice_file().read_text(encoding="utf-8", errors="replace")
    return ""


def _choice_file() -> Path:
    """Not in the database, whose backups go to other computers."""
    return Path(settings.DATA_DIR) / "hall-network"
