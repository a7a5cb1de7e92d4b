"""Checks what a stranger types. Names are shown in public and put into mail, so hold no address."""

import re
from contextlib import suppress
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from ...models.registration import LONGEST_EMAIL
from ...rules.names import checked_name, tidy
from ...rules.refusals import Invalid
from ..entrants.written_names import is_nobody, split_pair

# No quotes, encoded words, routes or bare IP addresses, by which one address can stand for another.
_PLAIN_ADDRESS = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+'&#=~-]*@[\w.-]+\.[\w-]+")
_HOLDS_AN_ADDRESS = re.compile(r"(?i)[@＠]|://|\bwww\.")


@dataclass(frozen=True)
class Details:
    name: str
    email: str
    club: str = ""

    def checked(self) -> "Details":
        return Details(own_name(self.name), checked_email(self.email), checked_club(self.club))


def checked_email(text: str) -> str:
    """
    >>> checked_email(" Elm.Lark+open@Example.ORG ")
    'Elm.Lark+open@example.org'
    """
    email = text.strip()
    if len(email) <= LONGEST_EMAIL and _PLAIN_ADDRESS.fullmatch(email):
        local, domain = email.split("@")
        with suppress(ValidationError, UnicodeError):
            plain = f"{local}@{domain.lower().encode('idna').decode()}"
            validate_email(plain)
            if len(plain) <= LONGEST_EMAIL and _PLAIN_ADDRESS.fullmatch(plain):
                return plain
    raise Invalid(_("That is not an e-mail address. Write just one, such as name@example.org."))


def own_name(text: str) -> str:
    name = _without_an_address(checked_name(text))
    if split_pair(name)[1:]:
        raise Invalid(_("Write one person's name here."))
    if not any(map(str.isalnum, name)):
        raise Invalid(_("“%(text)s” is not a name.") % {"text": name[:40]})
    return name


def checked_club(text: str) -> str:
    return "" if is_nobody(tidy(text)) else _without_an_address(checked_name(text))


def partners_name(text: str) -> str:
    """Empty for somebody who wants a partner, however they put that."""
    return "" if is_nobody(tidy(text)) else own_name(text)


def _without_an_address(name: str) -> str:
    if _HOLDS_AN_ADDRESS.search(name):
        raise Invalid(
            _("Names and clubs are public, so they cannot hold an e-mail or web address.")
        )
    return name
