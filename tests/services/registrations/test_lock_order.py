"""Each test holds a lock until another thread waits for it, and then asks for the next one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from django.db import connection

from scorekeeper.models import Registration
from scorekeeper.queries.by_key import locked_tournament
from scorekeeper.services.change import writing
from scorekeeper.services.meetings.check_in import move_person
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.meetings.membership import changing_meeting
from scorekeeper.services.registrations.details import Details
from scorekeeper.services.registrations.mailing import send_next
from scorekeeper.services.registrations.registering import register
from tests.entries import SENDER, cancel, enter, lists, make_open, row_of
from tests.harness.waiting import PATIENCE, wait_until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has only one lock"),
]


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted"
            " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


@contextmanager
def beside(work):
    """A transaction. Call what it gives to start `work`, and have it wait for a lock."""

    def run():
        with closing(connection):
            work()

    def start():
        started.append(pool.submit(run))
        wait_until(somebody_waits, "the other thread to wait")

    started = []
    with ThreadPoolExecutor(1) as pool:
        with writing():
            yield start
        started[0].result(PATIENCE)


@pytest.fixture
def divisions(actor):
    return [make_open(actor, 4, slug=slug) for slug in ("first", "second")]


def test_an_entry_for_two_divisions_waits_for_a_move_between_them(actor, divisions):
    first, second = divisions
    meeting = create_meeting(actor, divisions, name="Days")
    enter(second, "Elm")
    details, both = Details("Yew", "yew@example.org"), dict.fromkeys(divisions, "")
    with beside(lambda: register(details, both, SENDER)) as start:
        with changing_meeting(actor, meeting.pk):
            locked_tournament(second.pk)
        start()
        move_person(actor, meeting, row_of(second, "Elm").player_id, second.pk, first.pk)
    assert (lists(first), lists(second)) == ((["Elm", "Yew"], []), (["Yew"], []))


def test_a_form_that_corrects_an_earlier_entry_locks_that_one_in_its_turn(divisions):
    first, second = divisions
    browser = replace(SENDER, form_token="one browser")
    enter(first, "Elm", sender=browser)
    with beside(lambda: enter(second, "Elm", club="Old Mill", sender=browser)) as start:
        locked_tournament(first.pk)
        start()
        locked_tournament(second.pk)
    assert [row_of(each, "Elm").club for each in divisions] == ["Old Mill"] * 2


def test_noting_a_mail_as_sent_does_not_block_its_readers_cancellation(actor, mailoutbox):
    tournament = make_open(actor)
    elm = enter(tournament, "Elm").contact
    with beside(send_next) as start:
        list(Registration.objects.select_for_update())
        start()
        cancel(elm)
    while send_next():
        pass
    subjects = [message.subject for message in mailoutbox]
    assert subjects == ["Spring Open: You are in", "Spring Open: Your entry is cancelled"]
