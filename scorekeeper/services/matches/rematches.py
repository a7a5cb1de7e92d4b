"""Lets the sides of a quick match play again, on the link that they already hold."""

from django.utils.translation import gettext as _

from ...access.actors import Actor
from ...models import Match, Tournament
from ...rules.refusals import Conflict
from ..change import changing
from ..events.stages import MOST_SLOTS
from ..kitchen.caps import check_room_for_a_match
from ..schedule.drawing import new_match


def play_again(actor: Actor, tournament: Tournament) -> Match:
    """The start passes to the next seat. While a match is unfinished, that one is the answer."""
    with changing(actor, tournament.pk) as change:
        last = tournament.matches.current().last()
        if last is None or not tournament.is_quick_match:
            raise Conflict(_("Only a quick match can be played again."))
        actor.check_scores(change.tournament, last)
        if not last.is_finished:
            return last
        if tournament.is_kitchen_game:
            check_room_for_a_match(change.tournament, last)
        if last.slot >= MOST_SLOTS:
            raise Conflict(_("Start a new quick match to play on."))
        kept = ("team_a_id", "team_b_id", "board", "light_side")
        match = new_match(
            last.pool.stage,
            last.pool_id,
            last.slot + 1,
            first_seat=(last.first_seat + 1) % (2 * tournament.team_size),
            seats_swapped_a=last.seats_swapped_a,
            seats_swapped_b=last.seats_swapped_b,
            **{name: getattr(last, name) for name in kept},
        )
        change.add(match)
        change.log("played-again", match)
        return match
