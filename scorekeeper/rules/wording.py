"""Translation for the pure packages, which may not import Django.

Text is English until the app hands over Django's own functions at start-up.
"""

from collections.abc import Callable
from gettext import NullTranslations

_english = NullTranslations()
_gettext: Callable[[str], str] = _english.gettext
_ngettext: Callable[[str, str, int], str] = _english.ngettext


def translate_with(one: Callable[[str], str], many: Callable[[str, str, int], str]) -> None:
    global _gettext, _ngettext
    _gettext, _ngettext = one, many


def gettext(message: str) -> str:
    return _gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _ngettext(singular, plural, count)
