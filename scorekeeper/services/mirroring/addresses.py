"""The address of a hosted site, as an organizer pastes it."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from ...models.mirrored import LONGEST_PLACE
from ...rules.refusals import Invalid

_ON_THIS_COMPUTER = re.compile(r"localhost|127(\.\d{1,3}){3}|::1")


class Address(NamedTuple):
    site: str
    # Where it is that of an event's page: "t" or "m", and the slug.
    kind: str = ""
    slug: str = ""


def checked_address(text: str) -> Address:
    """
    >>> checked_address(" Scores.example.org/t/open/desk/ ")
    Address(site='https://scores.example.org', kind='t', slug='open')
    """
    text = text.strip()
    # The message leaves the text out, since a token may have been pasted in its place.
    refusal = Invalid(_("Give the hosted site's address, such as https://scores.example.org."))
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        host, _port = parts.hostname or "", parts.port
    except ValueError:
        raise refusal from None
    is_plain = re.fullmatch(r"[\w.:\[\]-]+", parts.netloc) and len(parts.netloc) < LONGEST_PLACE - 8
    has_a_name = "." in host or ":" in host or host == "localhost"
    if parts.scheme not in ("http", "https") or not is_plain or not has_a_name:
        raise refusal
    if parts.scheme == "http" and not _ON_THIS_COMPUTER.fullmatch(host):
        raise Invalid(_("The address must begin with https://, or the token could be overheard."))
    event = re.match(r"/([tm])/([\w-]+)", parts.path, re.ASCII)
    return Address(f"{parts.scheme}://{parts.netloc.lower()}", *(event.groups() if event else ()))
