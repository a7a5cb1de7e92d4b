"""The rounds and shots of matches that were scored lately, so that a save need not read them.

A match's version changes whenever they do, and only what has been committed is kept.
"""

from dataclasses import replace
from functools import partial
from threading import Lock

from django.db import transaction

from ..models import Match
from .scorecards import Scorecard, scorecard

_MOST_KEPT = 1024

_kept: dict[int, tuple[tuple[int, int], Scorecard]] = {}
_keeping = Lock()


def recent_scorecard(match: Match) -> Scorecard:
    """Not for use part-way through a change to the match, when its version lags behind."""
    key, card = _kept.get(match.pk, (None, None))
    if card and key == _key(match):
        return replace(card, match=match)
    if match.state == Match.State.READY:
        return Scorecard(match, match.tournament.team_size, [], [], [])
    return scorecard(match, match.tournament.team_size)


def keep_on_commit(card: Scorecard) -> None:
    transaction.on_commit(partial(_keep, _key(card.match), card))


def _key(match: Match) -> tuple[int, int]:
    return match.tournament.stamp, match.version


def _keep(key: tuple[int, int], card: Scorecard) -> None:
    with _keeping:
        _kept.pop(card.match.pk, None)
        _kept[card.match.pk] = key, card
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
