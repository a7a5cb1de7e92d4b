"""A form that is sent twice counts once, and "Saved" is said only of what is stored."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from scorekeeper.models import ApiToken, Submission, Tournament
from scorekeeper.services.take_back import take_back
from tests.events import make_event, match_of, team

from .pages import PAGE, as_shown, text_of, url

CARD = {"version": 0, "game1-a": 6, "game1-b": 2}


def stored(tournament):
    tournament.refresh_from_db()
    return Tournament.objects.count(), tournament.version, ApiToken.objects.count()


@pytest.mark.parametrize(
    "form", ["add-stage", "repeat", "invite", "links", "entrants", "clock", "quick-match", "token"]
)
def test_a_double_click_counts_once_and_gets_the_same_answer(olga, actor, form):
    tournament = make_event(actor, 4, drawn=form == "clock")
    stage_form = olga.get("add-stage", tournament).context["form"]
    fields = {
        "add-stage": as_shown(stage_form, *stage_form.formats),
        "entrants": {"name": "P1", "is_namesake": "on"},
        "clock": {"minutes": 8},
        "links": {"label": "Rita"},
        "quick-match": {"a": "Ann", "b": "Bob", "format": "classic"},
    }.get(form, {})
    paths = {"quick-match": reverse("organizer:quick-match"), "token": reverse("files:tokens")}
    path, states, answers = paths.get(form) or url(form, tournament), [stored(tournament)], []
    for _click in range(2):
        answers.append(olga.client.post(path, {**fields, **PAGE}, follow=True))
        states.append(stored(tournament))
    assert states[0] != states[1] == states[2]
    assert text_of(answers[0]) == text_of(answers[1])


def test_the_same_form_from_another_page_counts_again(olga, actor):
    tournament = make_event(actor)
    for letter in "ab":
        olga.post("invite", tournament, csrfmiddlewaretoken=letter * 64)
    assert tournament.invitations.count() == 2


def test_a_page_can_go_back_to_what_it_sent_before(olga, actor):
    tournament = make_event(actor, drawn=False)
    for attendance in ("here", "absent", "here"):
        olga.post("check-in", tournament, **{attendance: team(tournament, "P1").pk}, **PAGE)
    assert team(tournament, "P1").attendance == "here"


def test_a_form_sent_again_much_later_does_not_claim_to_be_saved(olga, actor):
    match = match_of(make_event(actor))
    olga.post("card", match.tournament, match.pk, **CARD, **PAGE)
    Submission.objects.update(at=F("at") - timedelta(minutes=1))
    page = text_of(olga.post("card", match.tournament, match.pk, **CARD, **PAGE))
    assert "had been sent already" in page
    assert "Saved" not in page


@pytest.mark.parametrize("tab", [PAGE, {"csrfmiddlewaretoken": "o" * 64}])
def test_a_card_from_an_older_tab_is_not_called_saved_after_a_take_back(olga, actor, tab):
    match = match_of(make_event(actor))
    olga.post("card", match.tournament, match.pk, **CARD, **PAGE)
    take_back(actor, match.log.first())
    page = olga.post("card", match.tournament, match.pk, **CARD, **tab)
    assert "The match has changed since you last saw it." in text_of(page)
    assert "Saved" not in text_of(page)
    assert page.context["form"]["game1-a"].value() == "6"


@pytest.mark.parametrize(
    ("mended", "events"),
    [
        ({}, 1),
        ({"text": "Ann\nBob\nCy"}, 1),
        ({"name": "Friday"}, 1),
        ({"name": "Doubles", "text": ""}, 2),
    ],
)
def test_back_from_a_new_events_names_makes_no_second_event(olga, mended, events):
    path = reverse("organizer:new")
    form = {**as_shown(olga.client.get(path).context["form"]), "name": "Fri", "text": "Ann\nBob"}
    for sent in (form, form | mended):
        olga.client.post(path, {**sent, **PAGE}, follow=True)
    assert Tournament.objects.count() == events
    assert Tournament.objects.filter(name=sent["name"]).exists()


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_the_same_moment_count_once(actor, organizer, server, open_page):
    tournament = make_event(actor)
    page = open_page(as_organizer=organizer)
    page.goto(server.url + url("add-stage", tournament))
    page.evaluate(
        """() => {
            const body = new FormData(document.querySelector(".stage-form"));
            return Promise.all([1, 2, 3].map(() => fetch("", { method: "POST", body })));
        }"""
    )
    assert tournament.stages.count() == 2

    page.goto(server.url + url("settings", tournament))
    for count in (1, 2):
        page.get_by_role("button", name="Invite a co-organizer").click()
        page.locator("#organizers code").nth(count - 1).wait_for()
    assert tournament.invitations.count() == 2


def test_going_back_from_a_preview_keeps_the_pasted_names(olga, actor):
    path = reverse("files:entrants", args=[make_event(actor, drawn=False).slug])
    preview = olga.client.post(path, {"text": "Añn Lee\nBob Ray"})
    assert 'name="again"' in preview.text
    box = olga.client.post(path, {"held": preview.context["held"], "pasted": "1", "again": ""})
    assert ">Añn Lee\nBob Ray</textarea>" in box.text


def test_back_to_a_page_that_is_loaded_afresh_adds_nothing_unasked(olga, actor):
    tournament = make_event(actor)
    form = olga.get("add-stage", tournament).context["form"]
    new = as_shown(olga.client.get(reverse("organizer:new")).context["form"])
    for _time in range(2):
        stage = olga.post("add-stage", tournament, **as_shown(form, *form.formats))
        olga.post("links", tournament, boards="1-2", label="Rita")
    event = olga.client.post(reverse("organizer:new"), new | {"name": tournament.name})
    assert "This adds a second." in stage.text
    assert "This makes a second." in event.text
    assert (tournament.stages.count(), tournament.links.count(), stored(tournament)[0]) == (2, 2, 1)


def test_a_new_event_does_not_replace_an_empty_one_of_that_name_on_another_day(olga):
    path = reverse("organizer:new")
    form = {**as_shown(olga.client.get(path).context["form"]), "name": "Club night"}
    olga.client.post(path, form | {"date": "2031-01-08"})
    olga.client.post(path, form | {"date": "2031-01-01", "text": "Ann\nBob"})
    assert Tournament.objects.count() == 2


def test_a_quick_match_can_be_started_again_from_the_same_page(olga):
    for _time in range(2):
        fields = {"a": "Ann", "b": "Bob", "format": "classic", "may_be_meant_again": ""}
        olga.client.post(reverse("organizer:quick-match"), fields | PAGE)
        Submission.objects.update(at=F("at") - timedelta(minutes=1))
    assert Tournament.objects.count() == 2
