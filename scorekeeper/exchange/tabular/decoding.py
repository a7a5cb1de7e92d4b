"""Turns a file's bytes into text, and says when the encoding was a guess."""

import codecs
import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid

# On offer in a preview. A command takes any name that Python knows.
ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "mac-roman", "cp850", "cp852", "cp1251")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = "áéíóúñüöäëïèàçêôâîøåæßãòìšž"
_HUNGARIAN = "áéíóöőúüű"
_SLAVIC = "ąćęłńśźżčďěňřšťůýžăşţ"
# A short list is too little for a general detector, so the letters of names decide. Each code
# page has the letters that are usual in it, then those that are rare. The first wins a tie.
_CODE_PAGES = {
    "cp1252": (_WESTERN, "õûùýÿðþœ"),
    "cp1250": (_HUNGARIAN + "äëôç", _SLAVIC),
    "mac-roman": (_WESTERN, "õûù"),
    "cp850": (_WESTERN, "õûù"),
    "cp852": (_HUNGARIAN, _SLAVIC),
}
_SAMPLE = 50_000


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guess: bool = False


def decode(data: bytes, encoding: str = "") -> Decoded:
    """
    >>> decode("Győző".encode("cp1250")), decode("Iñaki".encode("cp1252")).text
    (Decoded(text='Győző', encoding='cp1250', is_guess=True), 'Iñaki')
    """
    encoding = encoding.strip() or _evident(data)
    decoded = Decoded(_decode_as(data, encoding), encoding) if encoding else _guessed(data)
    text = decoded.text.rstrip("\0\x1a").replace("\ufeff", "")
    # A fixed-width export may pad its cells with NULs.
    if re.search(r"[\x01-\x08]|\A\0", text) or (decoded.is_guess and "\0" in text):
        raise Invalid(_("That is not a text file or an .xlsx workbook. Save it as CSV or .xlsx."))
    return decoded._replace(text=text)


def _evident(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 4 > min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8" if _is_utf8(data) else ""


def _decode_as(data: bytes, encoding: str) -> str:
    words = {"encoding": encoding[:40]}
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise Invalid(_("The file is not in the encoding %(encoding)s.") % words) from error
    except (LookupError, ValueError) as error:
        message = _("“%(encoding)s” is not an encoding. Try utf-8, utf-16, cp1252 or cp1250.")
        raise Invalid(message % words) from error


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _guessed(data: bytes) -> Decoded:
    """Lines that are sound UTF-8 stay so: a list may have been put together from two files."""
    lines = data.splitlines(keepends=True)
    sample = b"".join(line for line in lines if not _is_utf8(line))[:_SAMPLE]
    scores = {name: _likelihood(sample, name) for name in _CODE_PAGES}
    encoding = max(scores, key=scores.__getitem__)
    if len(re.findall(rb"[\x80-\xff]", sample)) > 8 + len(re.findall(rb"[A-Za-z]", sample)):
        import charset_normalizer

        # Not the Latin alphabet.
        if best := charset_normalizer.from_bytes(sample).best():
            return Decoded(data.decode(best.encoding, "replace"), best.encoding, is_guess=True)
    text = "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    )
    return Decoded(text, encoding, is_guess=True)


def _likelihood(sample: bytes, encoding: str) -> float:
    usual, rare = _CODE_PAGES[encoding]
    text = f" {sample.decode(encoding, 'replace')} "
    score = 0.0
    for found in re.finditer(r"[^\x00-\x7f]", text):
        before, letter, after = text[found.start() - 1], found[0], text[found.end()]
        if letter == "’":
            score += 1 if after.isupper() or before.isupper() or after in "st " else -1
        elif letter in "\xa0–—“”«»€£·…°ºª•":
            inside = before.isalpha() and after.islower()
            score += -1 if inside else 1
        elif letter.isupper() and before.islower():
            score -= 2
        elif letter.islower() and not before.isalpha() and after.islower():
            score += 0.25
        elif letter.lower() in usual or letter + after in ("õe", "ût"):
            score += 1
        else:
            score += 0.5 if letter.lower() in rare else -2
    return score
