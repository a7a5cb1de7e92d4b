"""People's names: tidied as they are stored, compared as a person would compare them."""

import re
import unicodedata
from collections.abc import Sequence

from .refusals import Invalid
from .wording import gettext as _

LONGEST_NAME = 100


def tidy(text: str) -> str:
    """Composed accents, single spaces, and no control or invisible characters.

    Joiners stay, because some scripts and emoji are spelled with them.

    >>> tidy("  Ane\\u0301  Etxe\\tberria ")
    'Ané Etxe berria'
    """
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    visible = (c for c in spaced if c.isprintable() or c in "\u200c\u200d")
    return " ".join("".join(visible).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.strip().splitlines()))


def short_list(names: Sequence[str], most: int, between: str = ", ") -> str:
    """
    >>> short_list(["Elm", "Yew"], 2), short_list(["Elm", "Yew", "Ash"], 2)
    ('Elm, Yew', 'Elm, Yew, …')
    """
    return between.join([*names[:most], "…"] if len(names) > most else names)


def checked_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise Invalid(_("A name cannot be empty."))
    if len(name) > LONGEST_NAME:
        raise Invalid(
            _("“%(start)s…” is longer than %(most)d characters.")
            % {"start": name[:20], "most": LONGEST_NAME}
        )
    return name


def same_name_key(name: str) -> str:
    """Equal for one name typed in another case or spacing, or with another apostrophe or dash."""
    folded = tidy(name).casefold()
    return folded if folded.isascii() else folded.translate(_AS_TYPED)


def search_key(name: str) -> str:
    """Equal for names that differ only in accents too: likely, but not surely, one person.

    >>> search_key("Iñaki  PÉREZ")
    'inaki perez'
    """
    letters = unicodedata.normalize("NFD", same_name_key(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(name: str, language: str = "en") -> tuple[str, ...]:
    """Accents and case are ignored, except where the language has a letter of its own.

    >>> sorted(["Zoe", "Ñuño", "Nuria", "álvaro"], key=lambda name: sort_key(name, "es"))
    ['álvaro', 'Nuria', 'Ñuño', 'Zoe']
    >>> sorted(["Ötvös", "Csaba", "Ottó", "Cukor"], key=lambda name: sort_key(name, "hu"))
    ['Cukor', 'Csaba', 'Ottó', 'Ötvös']
    """
    folded = same_name_key(name)
    if language == "hu":
        spelled = _HUNGARIAN_LETTER.sub(lambda letter: _HUNGARIAN[letter[0]], folded)
        # Where all else is equal, a short vowel comes before its long one, whatever their case.
        return search_key(spelled).translate(_UNACCENTED), folded, name
    if language in ("es", "eu"):
        folded = folded.replace("ñ", "n~")
    return search_key(folded).translate(_UNACCENTED), name


def hungarian_initial(word: str) -> str:
    """
    >>> [hungarian_initial(word) for word in ("Zsuzsanna", "Dzsenifer", "Zoltán")]
    ['Zs', 'Dzs', 'Z']
    """
    return next((word[:n] for n in (3, 2) if word[:n].lower() in _DIGRAPHS), word[:1])


# A tilde sorts after every letter, so "c~" comes between all of c and d.
_DIGRAPHS = {"dzs": "d~~"} | {
    letter: f"{letter[0]}~" for letter in ("cs", "dz", "gy", "ly", "ny", "sz", "ty", "zs")
}
_HUNGARIAN = (
    _DIGRAPHS
    | {letter[0] + letter: 2 * key for letter, key in _DIGRAPHS.items()}  # ssz is sz twice.
    | {"ö": "o~", "ő": "o~", "ü": "u~", "ű": "u~"}
)
_HUNGARIAN_LETTER = re.compile("|".join(sorted(_HUNGARIAN, key=len, reverse=True)))
# Letters whose mark is no combining accent.
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
# Phones and word processors put these in by themselves, and some keyboards have only the accent.
_AS_TYPED = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'") | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)
