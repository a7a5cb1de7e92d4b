"""Tournaments as a places file gives them."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import ngettext

from ....rules.names import search_key

MOST_TOLD = 100


class FilePlace(NamedTuple):
    row: int
    place: int
    tier: str | None  # None if the file says nothing of tiers
    names: tuple[str, ...]


@dataclass(frozen=True)
class FileTournament:
    date: date
    name: str
    team_size: int
    places: tuple[FilePlace, ...]  # best first

    @property
    def key(self) -> str:
        """Stored as `Tournament.places_key`, so it must never be worked out in another way."""
        return hashlib.sha256(f"{self.date} {folded(self.name)}".encode()).hexdigest()

    @property
    def row(self) -> int:
        return min(place.row for place in self.places)

    def __str__(self) -> str:
        return f"{self.name} ({self.date})"


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """
    >>> folded("WCC · Competitive-Fingers  Doubles")
    'wcc competitive fingers doubles'
    """
    plain = search_key(unicodedata.normalize("NFKC", name))
    return re.sub(r"[\s·,.:;_‐-―-]+", " ", plain).strip()


def first_few(sentences: list[str]) -> list[str]:
    more = len(sentences[MOST_TOLD:])
    rest = ngettext("There is %(count)d more.", "There are %(count)d more.", more)
    return sentences[:MOST_TOLD] + ([rest % {"count": more}] if more else [])
