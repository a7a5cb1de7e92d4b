"""The address that other devices in the hall can open, for links and QR codes."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from . import networks

# The key in request.META under which the server says which address it is bound to.
LISTENING_ON = "scorekeeper.listening_on"

_EVERYWHERE = {"0.0.0.0", "::"}


def hall_address(request: HttpRequest) -> str:
    """An origin such as "http://192.168.1.20:8000", even for an organizer who is on localhost."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if _may_choose(request) and (network := networks.chosen()):
        return origin(network.address, int(request.get_port()))
    name, _port = split_domain_port(request.get_host())
    listening_on = request.META.get(LISTENING_ON)
    if listening_on and is_loopback(name) and not is_loopback(best := hall_hosts(listening_on)[0]):
        return origin(best, int(request.get_port()))
    return f"{request.scheme}://{request.get_host()}"


def network_choices(request: HttpRequest) -> list[tuple[networks.Network, str]]:
    """Each network that the hall's address could be on, with what the address would be."""
    offered = networks.networks() if _may_choose(request) else []
    return [(each, origin(each.address, int(request.get_port()))) for each in offered]


def _may_choose(request: HttpRequest) -> bool:
    name, _port = split_domain_port(request.get_host())
    is_public = settings.PUBLIC_URL or validate_host(name, settings.EXTRA_HOSTS)
    return not is_public and request.META.get(LISTENING_ON) in _EVERYWHERE


def hall_hosts(listening_on: str) -> list[str]:
    """The addresses of a server bound to `listening_on`, the likeliest to be the hall's first."""
    if listening_on not in _EVERYWHERE:
        return [listening_on]
    return [network.address for network in networks.networks()] or ["127.0.0.1"]


def local_address(listening_on: str, port: int) -> str:
    """For a browser on the server's own computer. It needs no wifi, and no password crosses any."""
    return origin("localhost" if listening_on in _EVERYWHERE else listening_on, port)


def client_network(request: HttpRequest) -> str:
    """Who is asking, for caps. A home has one IPv4 address, but a whole /64 of IPv6.

    Behind the proxy of a public URL, the server has already put the forwarded address here.
    """
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"
