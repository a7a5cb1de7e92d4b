"""Names in the order of the reader's alphabet.

Only for what is shown. A seeding, a draw, a file and whatever is kept for all languages use
`rules.names.sort_key` with no language, so that they are the same whoever asks.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

from django.utils.translation import get_language

from ..rules.names import sort_key

Named = TypeVar("Named")


def in_name_order(
    things: Iterable[Named], name: Callable[[Named], str] = attrgetter("name")
) -> list[Named]:
    language = get_language() or ""
    return sorted(things, key=lambda thing: sort_key(name(thing), language))
