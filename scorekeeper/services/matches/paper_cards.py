"""What a paper card means, when it may hold each game's result, each round, or both."""

from django.utils.translation import gettext as _

from ...rules.refusals import Invalid
from ...rules.rounds import Round
from ...rules.score import Score, fold
from ...rules.sides import Pair

_NOT_RECORDED = Pair(None, None)


def reconciled(
    start: Score,
    games: list[Round],
    rounds: list[Round],
    *,
    games_are_new: bool,
    rounds_are_new: bool,
    on_time: bool,
) -> list[Round]:
    """A new result replaces rounds that were already there, and the other way round."""
    if not games and not rounds:
        raise Invalid(_("Type the result, or the rounds."))
    if games_are_new and rounds_are_new:
        return _the_fuller(start, games, rounds, on_time)
    if games_are_new or rounds_are_new:
        return games if games_are_new else rounds
    return games + rounds


def _the_fuller(
    start: Score, games: list[Round], rounds: list[Round], on_time: bool
) -> list[Round]:
    """For a card with both, which must agree."""
    by_games, by_rounds = (
        fold(start, typed, len(typed) if on_time else None) for typed in (games, rounds)
    )
    if (by_rounds.games, by_rounds.running) != (by_games.games, by_games.running):
        raise Invalid(
            _("The rounds come to %(a)d–%(b)d, not to the result above them.")
            % by_rounds.result._asdict()
        )
    if by_games.twenties in (_NOT_RECORDED, by_rounds.twenties):
        return rounds
    if by_rounds.twenties == _NOT_RECORDED:
        return games
    raise Invalid(_("The twenties of the rounds do not add up to those above them."))
