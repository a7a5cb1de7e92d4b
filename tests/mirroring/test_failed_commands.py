"""A `mirror` command that fails changes nothing, or says what it has changed."""

from contextlib import closing, suppress

import pytest
from django.core.management import CommandError, call_command

from scorekeeper.models import Tournament, Uplink
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.mirroring import uplinks
from tests.events import make_event, result, table

from .ends import Link
from .test_there_and_back import fetched


def stored():
    return [*Uplink.objects.order_by("pk").values(), *Tournament.objects.order_by("pk").values()]


@pytest.mark.parametrize("option", ["--hand-back", "--stop", "--take-over"])
def test_a_division_does_not_stand_for_its_meeting(actor, hosted, monkeypatch, option):
    monkeypatch.setenv("SCOREKEEPER_MIRROR_TOKEN", hosted.token)
    division = make_event(actor, 2)
    hosted.mirror(create_meeting(actor, [division], name="Days"))
    division = hosted.of(division) if option == "--take-over" else division
    division.refresh_from_db()
    before = stored()
    with pytest.raises(CommandError, match=f"mirror {division.meeting.slug} --meeting {option}"):
        call_command("mirror", division.slug, option)
    assert stored() == before


@pytest.mark.parametrize("options", [["--to"], ["--replace", "--to"], ["--hand-back"]])
def test_a_wrong_token_leaves_a_fetched_event_as_it_was(actor, hosted, monkeypatch, options):
    monkeypatch.setenv("SCOREKEEPER_MIRROR_TOKEN", "wrong")
    event = make_event(hosted.actor, 2)
    hall = fetched(actor, hosted, event).subject
    result(actor, hall, "P2", "P1")
    before = stored()
    with pytest.raises(CommandError, match="does not accept the token"):
        call_command("mirror", hall.slug, *options, *[hosted.site] * ("--to" in options))
    assert stored() == before
    hosted.mirror(hall)
    assert table(event)[0] == (1, "P2", 8)


def test_ctrl_c_in_the_first_attempt_leaves_the_mirror_where_it_was(actor, hosted):
    hosted.mirror(event := make_event(actor, 2))
    before = stored()
    with suppress(KeyboardInterrupt), uplinks.trying(event):
        uplinks.connect(actor, event, "http://127.0.0.1:1")
        raise KeyboardInterrupt
    assert stored() == before


def test_a_hand_back_that_is_cut_short_says_that_scoring_has_ended(actor, hosted, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_MIRROR_TOKEN", hosted.token)
    event = make_event(actor, 2)
    with closing(Link(hosted.server.port)) as link:
        call_command("mirror", event.slug, "--to", link.url, "--once")
        uplinks.hand_back(actor.agreeing(), Uplink.objects.get())
        link.allowance = 0
        with pytest.raises(CommandError, match=r"takes no more scores here.*Run this again"):
            call_command("mirror", event.slug, "--hand-back")
        link.allowance = 10**9
        call_command("mirror", event.slug, "--hand-back")
    assert not hosted.of(event).is_mirror
