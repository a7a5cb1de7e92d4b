"""The columns of an entry list that only its organizers see: e-mail, division and paid."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from ...models import Tournament
from ...queries.spellings import name_words
from ...rules.names import LONGEST_NAME, tidy
from ...rules.refusals import Invalid
from ...services.entrants.written_names import is_nobody
from ...services.registrations.details import checked_email
from ...services.registrations.listed import Particulars
from ..tabular.dates import DateReader
from ..tabular.headings import heading_key
from .words import PAID


def read_particulars(cells: Mapping[str, str]) -> tuple[Particulars, str]:
    """Also what could not be read, if anything."""
    emails, doubt = [], ""
    for text in (cells.get(role, "") for role in ("email", "partner_email")):
        try:
            emails.append("" if is_nobody(text) else checked_email(_bare_address(text)))
        except Invalid:
            emails.append("")
            doubt = _("The e-mail address cannot be read, and is not kept.")
    has_paid = read_paid(cells.get("paid", ""))
    if has_paid is None and not is_nobody(cells.get("paid", "")):
        doubt = _("“%(text)s” was not taken to mean paid.") % {"text": cells["paid"][:40]}
    division = tidy(cells.get("division", ""))[: 2 * LONGEST_NAME]
    return Particulars((emails[0], emails[1]), division, has_paid), doubt


def _bare_address(text: str) -> str:
    """As copied from a mail program, or from a link."""
    return re.sub(r"^[^<>@]*<(.*)>$|^mailto:(.*)", r"\1\2", text)


def read_paid(text: str) -> bool | None:
    """
    >>> [read_paid(text) for text in ("Yes", "✓", "15,00 €", "2026-03-01", "0", "not yet", "half")]
    [True, True, True, True, False, False, None]
    >>> [read_paid(text) for text in ("3 Dec 2026", "June 2nd, 2026", "due 3 Dec 2026")]
    [True, True, None]
    """
    if said := PAID.get(heading_key(text)):
        return said == "yes"
    if re.fullmatch(r"[$€£]? ?\d[\d.,/: -]*(?:[$€£]|eur|euros?|usd|cad|gbp|huf|ft)?", text.lower()):
        return bool(re.search("[1-9]", text))
    return True if re.match("[✓✔✅☑]", text) or _is_a_date_in_words(text) else None


def _is_a_date_in_words(text: str) -> bool:
    """With no word but its month, since "due" or "by" would turn its sense round."""
    with suppress(Invalid):
        DateReader([]).read(text)
        return len(re.findall(r"\b(?!de\b)[^\W\d]+", text)) == 1
    return False


def divisions_named(text: str, divisions: Sequence[Tournament]) -> list[Tournament]:
    """A cell may list several, and may shorten a name, as "Doubles" does "Open doubles"."""
    if not text:
        return []
    if whole := [each for each in divisions if name_words(each.name) == name_words(text)]:
        return whole
    named = []
    for words in map(name_words, re.split(r"[,;/+&|]| and ", text)):
        exact = [each for each in divisions if name_words(each.name) == words]
        near = [d for d in divisions if words <= (own := name_words(d.name)) or own <= words]
        named += exact or (near if len(near) == 1 else [])
    return named
