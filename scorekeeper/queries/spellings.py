"""Who a name in a file may mean, when nobody is spelled just so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from ..models import Member, Organizer, Tournament
from ..rules.names import same_name_key, search_key
from .rights import roster_seen_by

_LEAST_RATIO = 0.66  # One wrong letter in three.
_LEAST_RATIO_OF_SEVERAL = 0.8  # Several words share more letters by chance.
_MOST_COMPARED = 200  # A word that more names than this share is no clue.


@lru_cache(maxsize=8192)
def name_words(name: str) -> frozenset[str]:
    """Equal whatever the accents, the punctuation and the order of the words."""
    return frozenset(_words(name))


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", search_key(name)) or [name])


def likeness(name: str, other: str) -> float:
    """From 0 to 1. Above 0 if they differ only in words left out, or in some that are nearly right.

    >>> [likeness("Fir Teal", n) > 0 for n in ("Teal, Fír", "Fir Teel", "F. Teal", "FirTeal")]
    [True, True, True, True]
    >>> likeness("Ana Goikoetxea", "Jon Goikoetxea"), likeness("Player 11", "Player 12")
    (0, 0)
    >>> likeness("Yew Wren (Board 1)", "Yew Wren"), likeness("Team 1", "Team 2")
    (0.5, 0)
    """
    words, others = name_words(name), name_words(other)
    if words == others or _run_together(name) == _run_together(other):
        return 1
    own, theirs = words - others, others - words
    if not own or not theirs:
        return 0.5
    if not all(word.isalpha() for word in own | theirs):
        return 0
    rests = [[word for word in _words(text) if word in own | theirs] for text in (name, other)]
    short, long = sorted(map("".join, rests), key=lambda rest: (len(rest), rest))
    is_one_word = len(own) == len(theirs) == 1
    least = _LEAST_RATIO if is_one_word else _LEAST_RATIO_OF_SEVERAL
    # Most pairs share too few letters for it to be worth matching them up.
    could_be_near = 2 * sum(map(long.__contains__, short)) >= least * len(short + long)
    ratio = SequenceMatcher(None, short, long).ratio() if could_be_near else 0
    are_initials = bool(words & others) and short in map(_initials, rests)
    is_shortened = long.startswith(short) if is_one_word else are_initials
    return ratio if ratio >= least else 0.6 if is_shortened else 0


def _initials(words: Iterable[str]) -> str:
    return "".join(word[0] for word in words)


@lru_cache(maxsize=8192)
def _run_together(name: str) -> str:
    return re.sub(r"[\W_]", "", search_key(name)) or name


class Lookalikes:
    """Names, filed so that a long list need not be compared with every one of them."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_clue: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for clue in _clues(name):
            self._by_clue[clue].append(name)

    def near(self, name: str) -> list[str]:
        """The likeliest first."""
        filed = (self._by_clue[clue] for clue in _clues(name))
        scores = {
            other: likeness(name, other)
            for others in filed
            if len(others) <= _MOST_COMPARED
            for other in others
        }
        return sorted(filter(scores.__getitem__, scores), key=lambda other: -scores[other])


def _clues(name: str) -> Iterator[str]:
    words, whole = name_words(name), _run_together(name)
    yield from sorted({whole, *words})
    if len(words) == 1 and whole.isalpha():
        yield from (f"{whole[0]}-", f"-{whole[1:]}")
    elif whole.isalpha():
        yield f"{_initials(_words(name))}."


class KnownPlayers:
    """Those of an event and of its roster. A co-organizer knows only the events they help with."""

    def __init__(
        self,
        organization_id: int | None,
        tournament: Tournament | None,
        viewer: Organizer | None = None,
    ) -> None:
        members = Member.objects.current().filter(
            team__tournament=tournament.pk if tournament else 0, team__is_current=True
        )
        entered = set(members.values_list("player_id", flat=True))
        roster = roster_seen_by(viewer, organization_id).order_by("pk")
        self.entered = [player.name for player in roster if player.pk in entered]
        self._sure: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        for is_entered in (True, False):
            players = [player for player in roster if (player.pk in entered) == is_entered]
            spellings = [(player.name, player.name) for player in players]
            spellings += [(old, player.name) for player in players for old in player.earlier_names]
            for spelling, name in spellings:
                self._spellings.setdefault(spelling, name)
                # A wholly new name at another event may have been a stand-in's.
                if is_entered or likeness(spelling, name):
                    self._sure.setdefault(same_name_key(spelling), name)
        self._lookalikes = Lookalikes(self._spellings)

    def present_name(self, name: str) -> str:
        """The same name, unless it is a player's earlier spelling."""
        present = self._sure.get(same_name_key(name), name)
        return name if same_name_key(present) == same_name_key(name) else present

    def near(self, name: str) -> list[str]:
        """Who a name that is nobody's may mean, the likeliest first."""
        if same_name_key(name) in self._sure:
            return []
        return [self._spellings[spelling] for spelling in self._lookalikes.near(name)]
