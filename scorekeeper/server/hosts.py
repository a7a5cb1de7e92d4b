"""The names that the server answers to.

A stranger's web page can reach a laptop by pointing a name of its own at it. So only names that
no stranger can own are accepted, besides those that the installation lists.
"""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

_PRIVATE_SUFFIXES = (".localhost", ".local", ".lan", ".test", ".internal", ".home.arpa")


def is_our_host(header: str) -> bool:
    name, _port = split_domain_port(header)
    if not name:
        return False
    if _is_local_name(name) or _address(name):
        return True
    public_name = urlsplit(settings.PUBLIC_URL).hostname
    return name == public_name or validate_host(name, settings.EXTRA_HOSTS)


def is_hall_host(header: str) -> bool:
    """Whether it is a name or an address that only this computer or its own network can use."""
    name, _port = split_domain_port(header)
    if name.strip("[]") == urlsplit(settings.PUBLIC_URL).hostname:
        return False
    address = _address(name)
    return not address.is_global if address else _is_local_name(name)


def _is_local_name(name: str) -> bool:
    return "." not in name or name.endswith(_PRIVATE_SUFFIXES)


@lru_cache(maxsize=32)
def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name.strip("[]"))
    except ValueError:
        return None
