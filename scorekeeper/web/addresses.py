"""The address that other devices in the hall can open, for links and QR codes."""

from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# The key in request.META under which the server says which address it is bound to.
LISTENING_ON = "scorekeeper.listening_on"

_EVERYWHERE = {"0.0.0.0", "::"}
_VIRTUAL = (
    *("br-", "docker", "lxc", "lxd", "podman", "veth", "virbr", "vbox", "vmnet"),
    *("hyper-v", "virtualbox", "vmware", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)


def hall_address(request: HttpRequest) -> str:
    """An origin such as "http://192.168.1.20:8000", even for an organizer who is on localhost."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    name, _port = split_domain_port(request.get_host())
    listening_on = request.META.get(LISTENING_ON)
    if listening_on and is_loopback(name) and not is_loopback(best := hall_hosts(listening_on)[0]):
        return origin(best, int(request.get_port()))
    return f"{request.scheme}://{request.get_host()}"


def hall_hosts(listening_on: str) -> list[str]:
    """The addresses of a server bound to `listening_on`, the likeliest to be the hall's first."""
    if listening_on not in _EVERYWHERE:
        return [listening_on]
    return rank_interfaces(
        [
            (adapter.nice_name, address.ip)
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        ]
    )


def rank_interfaces(interfaces: list[tuple[str, str]]) -> list[str]:
    """Orders (name, IPv4 address) pairs: real before virtual, home routers' ranges first."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        address = IPv4Address(text)
        is_virtual = name.lower().startswith(_VIRTUAL)
        is_home_range = text.startswith("192.168.")
        return address.is_link_local, is_virtual, not address.is_private, not is_home_range

    ranked = [address for _name, address in sorted(interfaces, key=unlikeliness)]
    return [address for address in ranked if not is_loopback(address)] or ["127.0.0.1"]


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"
