"""Names where there is little room: a line for each partner, and surnames before given names."""

import re

from django.utils.translation import get_language

from ...rules.names import hungarian_initial
from ...rules.sides import Pair

_LONGEST = 16
# A name on its own has two lines.
_LONGEST_ALONE = 20


def name_lines(names: Pair[str]) -> Pair[list[str]]:
    """Given names become initials, unless two people would then look alike.

    >>> name_lines(Pair("Francisco Javier Goikoetxea / Ane Li", "Bo")).a
    ['F. J. Goikoetxea', 'Ane Li']
    >>> name_lines(Pair("Mariana Etxeberria / Miren Jone Etxeberria", "Maialen Etxeberria / Al")).a
    ['Mariana Etxeberria', 'M. J. Etxeberria']
    >>> name_lines(Pair("Francisco Javier Goikoetxea", "Francisco Javier Etxeberria"))
    Pair(a=['F. J. Goikoetxea'], b=['F. J. Etxeberria'])
    """
    a, b = (name.split(" / ") for name in names)
    short = [_shortened(person) for person in a + b]

    def lines(people: list[str]) -> list[str]:
        if len(people) == 1 and len(people[0]) <= _LONGEST_ALONE:
            return people
        return [_shortened(p) if short.count(_shortened(p)) == 1 else p for p in people]

    return Pair(lines(a), lines(b))


def _shortened(name: str) -> str:
    # A club or a number in brackets tells namesakes apart, and goes with the last word.
    words = re.split(r" (?!\()(?![^(]*\))", name)
    for index, initial in _initials(words):
        if len(" ".join(words)) > _LONGEST and initial[0].isupper():
            words[index] = initial
    return " ".join(words)


def _initials(words: list[str]) -> list[tuple[int, str]]:
    """Each given name's place and short form, in the order in which they give way.

    A name does not say which part is the surname. In Hungarian it is taken to be the first, after
    any title such as "Dr." or "ifj.".
    """
    if get_language() != "hu":
        return [(index, f"{word[0]}.") for index, word in enumerate(words[:-1])]
    given = [(index, word) for index, word in enumerate(words) if not word.endswith(".")][1:]
    return [
        (index, f"{hungarian_initial(word)}.{''.join(word.partition(' ')[1:])}")
        for index, word in reversed(given)
    ]
