"""The names that the server answers to.

A stranger's web page can reach a laptop by pointing a name of its own at it. So only names that
no stranger can own are accepted, besides those that the installation lists.
"""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

_PRIVATE_SUFFIXES = (".localhost", ".local", ".lan", ".test", ".internal", ".home.arpa")


def is_our_host(header: str) -> bool:
    name, _port = split_domain_port(header)
    if not name:
        return False
    if "." not in name or name.endswith(_PRIVATE_SUFFIXES) or _is_address(name):
        return True
    public_name = urlsplit(settings.PUBLIC_URL).hostname
    return name == public_name or validate_host(name, settings.EXTRA_HOSTS)


@lru_cache(maxsize=32)
def _is_address(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True
