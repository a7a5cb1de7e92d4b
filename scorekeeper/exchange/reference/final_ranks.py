"""Final places with their season points, and the seasons themselves for the Leagues sheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...models import Season
from ...queries.finishes import Finisher
from .layout import Record, comment
from .names import Names
from .stages import POWER_POOL

SeasonScores = Sequence[tuple[Season, dict[int, Fraction]]]


def final_rank_records(
    finishers: Sequence[Finisher], seasons: SeasonScores, names: Names
) -> Iterator[Record]:
    """One row each, or the archive would count the event twice. Later seasons are a comment."""
    for players, finish in finishers:
        points = [(season, _number(scores.get(players[0].id))) for season, scores in seasons]
        others = (f"{season.name}: {own}" for season, own in points[1:] if own is not None)
        yield {
            "Classification": "Final Rank",
            "Player": names.of(players),
            "Pts": points[0][1] if points else None,
            "Rank": finish.place,
            "Comment": comment(*others),
        }


def tier_records(finishers: Sequence[Finisher], names: Names) -> Iterator[Record]:
    """For tiers that had no pool's table. The layout has no other place for them."""
    tiers = defaultdict(list)
    for finisher in finishers:
        if finisher.finish.tier:
            tiers[finisher.finish.tier].append(finisher)
    for tier, members in tiers.items():
        ranks: dict[int, int] = {}
        for number, (players, finish) in enumerate(members, 1):
            yield {
                "Classification": "Scores",
                "Stage": POWER_POOL,
                "Pool": tier,
                "Player": names.of(players),
                "Rank": ranks.setdefault(finish.place, number),
                "Comment": "Tier only, in order of final place",
            }


def league_record(season: Season) -> Record:
    return {
        "League Name": season.organization.name or season.name,
        "Season": season.name,
        "League tag": season.name,
    }


def _number(score: Fraction | None) -> int | float | None:
    """
    >>> _number(Fraction(50)), _number(Fraction(14, 3))
    (50, 4.6667)
    """
    if score is None:
        return None
    return int(score) if score.denominator == 1 else round(float(score), 4)
