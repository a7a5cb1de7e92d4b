from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.models import Tournament
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.events import clock
from tests.events import make_event


@pytest.fixture
def tournament(actor):
    return make_event(actor, 2)


def minutes_left(tournament):
    tournament.refresh_from_db()
    ends_at = tournament.clock_ends_at
    seconds = (
        (ends_at - timezone.now()).total_seconds() if ends_at else tournament.clock_seconds_left
    )
    return round(seconds / 60), "running" if ends_at else "paused"


def test_the_clock_is_started_paused_extended_and_resumed(actor, tournament):
    clock.start(actor, tournament, 8, slot=3)
    assert (minutes_left(tournament), tournament.clock_slot) == ((8, "running"), 3)
    clock.pause(actor, tournament)
    clock.extend(actor, tournament, 2)
    assert minutes_left(tournament) == (10, "paused")
    clock.resume(actor, tournament)
    assert minutes_left(tournament) == (10, "running")


def test_time_added_after_the_horn_counts_from_now(actor, tournament):
    Tournament.objects.update(clock_ends_at=timezone.now() - timedelta(minutes=5))
    clock.extend(actor, tournament, 2)
    assert minutes_left(tournament) == (2, "running")


def test_a_clock_that_is_not_running_cannot_be_extended(actor, tournament):
    with pytest.raises(Conflict, match="not been started"):
        clock.extend(actor, tournament, 2)
