"""Colours, doubles seating and who starts. None of them changes a match's version."""

from django.utils.translation import gettext as _

from ...models import Match
from ...rules.refusals import Invalid
from ...rules.sides import Pair, Side
from ...rules.turns import seat_count
from .commands import MatchChange, unversioned_command


@unversioned_command
def arrange(
    play: MatchChange, *, light_side: Side, seats_swapped: Pair[bool], first_seat: int
) -> None:
    """`first_seat` counts until there is a round. After that a round says who started it."""
    match, change = play.match, play.change
    if first_seat not in range(seat_count(play.card.team_size)):
        raise Invalid(_("There is no such seat at this board."))
    change.set(
        match,
        light_side=light_side,
        seats_swapped_a=seats_swapped.a,
        seats_swapped_b=seats_swapped.b,
        first_seat=first_seat if match.state == Match.State.READY else match.first_seat,
    )
    change.forget_journal()
    play.log("arranged")
