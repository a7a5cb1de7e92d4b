"""Finds a name as people type it on a phone: in plain letters, and with any punctuation or none.

This is looser than `names.search_key`, which says whether two names may be one person's.
static/js/searching.js narrows a list by the same keys.
"""

import re
from functools import lru_cache

from anyascii import anyascii

from .names import same_name_key, search_key

# As these letters are written in a passport.
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa"})
# People type these with the surname that follows, as in "macdonald".
_PREFIX = re.compile(r"\b(mac|mc|o|d[aeiu]|del|l[ae]|v[ao]n|st) ")


def spellings(name: str) -> str:
    """The words that a name is found by.

    >>> spellings("Søren O’Brien")
    'soren obrien soeren søren'
    >>> spellings("Mac Donald")
    'mac donald macdonald'
    """
    folded = same_name_key(name)
    forms = (anyascii(folded), anyascii(folded.translate(_SPELLED_OUT)), search_key(folded))
    together = _PREFIX.sub(r"\1", forms[0])
    words = re.sub(r"[^\w ]", "", " ".join([*forms, together]).lower()).split()
    return " ".join(dict.fromkeys(words))


def is_found(typed: str, spelled: str) -> bool:
    """Whether each word that was typed is somewhere in `spelled`, which `spellings` gave.

    >>> is_found("o'brien SOREN", spellings("Søren O’Brien"))
    True
    """
    return all(word in spelled for word in _words(typed))


@lru_cache(maxsize=1)
def _words(typed: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", anyascii(same_name_key(typed)).lower()))
