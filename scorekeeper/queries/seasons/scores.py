"""What one tournament gives its players in a season."""

from fractions import Fraction

from ...models import Season, Tournament
from ...standings.scales import Scale, parse_scale
from ..finishes import Finishes, finishes_of


def scores_in(finishes: Finishes, scale: Scale) -> dict[int, Fraction | None]:
    """By player. Both partners get a pair's full score."""
    scores = scale.scores([each.finish for each in finishes.finishers])
    pairs = list(zip(finishes.finishers, scores, strict=True))
    return {player.id: score for each, score in reversed(pairs) for player in each.players}


def season_scores(
    tournament: Tournament, with_private: bool = False
) -> list[tuple[Season, dict[int, Fraction]]]:
    """For each season that it counts in, oldest first. There are no scores until it is finished."""
    finishes, found = finishes_of(tournament), []
    for joined in tournament.season_events.select_related("season").order_by("season_id"):
        season = joined.season
        is_shown = with_private if season.is_private else not tournament.is_private
        if is_shown and not tournament.is_set_aside:
            scores = scores_in(finishes, parse_scale(season.scale, season.tier_bonus))
            weight = 1 if season.averages else Fraction(joined.weight)
            own = {p: s * weight for p, s in scores.items() if finishes.is_final and s is not None}
            found.append((season, own))
    return found
