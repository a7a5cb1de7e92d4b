"""What a meeting's pages show, and to whom."""

import pytest

from scorekeeper.models import Meeting, Player
from scorekeeper.services.accounts.links import make_link
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings import staff
from scorekeeper.services.meetings.meetings import edit_meeting
from scorekeeper.services.schedule.drawing import draw
from tests.events import play_by_seed, result, stage
from tests.harness.browsers import session_cookie
from tests.meetings import field, make_division, make_meeting, player
from tests.web.organizer.pages import Browser, as_shown, text_of
from tests.web.referee.tablet import open_link

PUBLIC = ("", "results/", "find/", "projector/")


@pytest.fixture
def meeting(actor):
    meeting = make_meeting(actor, club_best=3, venue="<b>Mill</b>", notes="<i>Soup</i>")
    meeting.open = make_division(actor, meeting, "<u>Open</u>", ["Ash", "Elm", "Oak"], hour=9)
    meeting.cues = make_division(actor, meeting, "Cues", ["Ash", "Quillon"], hour=14)
    draw(actor, meeting.open)
    return meeting


def test_what_organizers_typed_stays_text(client, meeting, organizer):
    client.force_login(organizer, backend="django.contrib.auth.backends.ModelBackend")
    own = (f"player/{player('Ash')}/", "desk/", "check-in/", "divisions/", "score/?choose")
    for page in (*PUBLIC, *own):
        got = client.get(f"/m/harvest-days/{page}")
        assert got.status_code == 200
        assert not any(tag in got.text for tag in ("<b>Mill", "<i>Soup", "<u>")), page


def test_a_private_division_shows_on_no_public_page_of_its_meeting(client, actor, meeting):
    draw(actor, meeting.cues)
    play_by_seed(actor, meeting.cues)
    paths = [f"/m/harvest-days/{page}" for page in PUBLIC]
    paths += [f"/m/harvest-days/player/{player(name)}/" for name in ("Ash", "Quillon")]
    paths += [f"/api/v1/meetings/harvest-days{rest}" for rest in ("", "/people", "/results")]

    def shown():
        texts = [client.get(path, follow=True).text.lower() for path in paths]
        return ["quillon" in text or "cues" in text for text in texts]

    assert all(shown())
    edit_tournament(actor, meeting.cues, is_private=True)
    assert not any(shown())


def test_a_public_division_does_not_name_a_private_meeting(client, actor, meeting):
    page = f"/t/{meeting.open.slug}/"
    assert "Harvest Days" in client.get(page).text
    edit_meeting(actor, meeting, is_private=True)
    edit_tournament(actor, meeting.open, is_private=False)
    for path in (page, "/", f"/o/{meeting.organization.address}/"):
        assert "Open" in (text := text_of(client.get(path)))
        assert "Harvest Days" not in text


def test_a_divisions_settings_are_saved_as_shown(client, organizer, meeting):
    olga = Browser(client, organizer)
    form = olga.get("settings", meeting.open).context["form"]
    assert "time_zone" not in form.fields
    olga.post("settings", meeting.open, **as_shown(form) | {"starts_at": "11:30"})
    meeting.open.refresh_from_db()
    assert (str(meeting.open.starts_at), meeting.open.counts_for_clubs) == ("11:30:00", True)


def test_a_walk_in_who_is_refused_stays_in_the_form(client, organizer, meeting):
    Browser(client, organizer)
    got = client.post("/m/harvest-days/check-in/", {"name": "Ivy Wren", "club": "Mill"})
    assert "Tick at least one division" in got.text
    assert 'value="Ivy Wren"' in got.text
    assert "Ivy Wren" not in field(meeting.cues)


def test_the_door_asks_about_a_namesake_and_takes_a_partner_in_their_own_box(
    client, actor, organizer, meeting
):
    Browser(client, organizer)
    doubles = make_division(actor, meeting, "Doubles", [], team_size=2)

    def add(division, **typed):
        return client.post("/m/harvest-days/check-in/", {"divisions": division.pk, **typed}).text

    assert "Somebody else of that name" in add(meeting.cues, name="elm", club="Mill")
    add(doubles, name="Elm", who=player("Elm"), partner_name="Uma")
    assert "Who is the partner?" in add(doubles, name="Zed", partner_name="Ash")
    add(meeting.cues, name="Elm", club="Mill", who=0)
    twice = {
        "name": "Oak",
        "partner_name": "Oak",
        "who": (oak := player("Oak")),
        "which_partner": oak,
    }
    assert "two different players" in add(doubles, **twice)
    assert "Give one name in each box" in add(doubles, name="Vic / Wyn")

    assert list(field(doubles)) == ["Elm / Uma"]
    elms = Player.objects.filter(name="Elm").order_by("pk")
    assert [(elm.club, elm.teams.count()) for elm in elms] == [("", 2), ("Mill", 1)]


def test_an_untouched_tablet_follows_its_board_unless_its_division_was_picked(
    transactional_db, server, open_page, actor, meeting
):
    (card,) = staff.board_cards(actor, meeting, [1], "")
    draw(actor, meeting.cues)
    tablet = open_link(open_page, server, card)
    tablet.says(".division-name", "Open")
    edit_tournament(actor, meeting.open, first_board=5)
    tablet.says(".division-name", "Cues")

    edit_tournament(actor, meeting.open, first_board=1, board_count=1)
    tablet.says(".division-name", "Open")
    tablet.page.goto(f"{server.url}/m/harvest-days/score/?division={meeting.cues.slug}")
    for _question in range(2):  # It asks again only if the first answer let it stay.
        with tablet.page.expect_response(f"**from={meeting.cues.slug}&page=untouched"):
            pass
    tablet.says(".division-name", "Cues")


def test_a_tablet_is_asked_again_whenever_another_division_comes_to_its_board(client, actor):
    meeting = make_meeting(actor)
    playoffs = stage("single_elimination", "race-9", cut=2)
    morning = make_division(actor, meeting, "Morning", ["Ash", "Elm"], stage(), playoffs, hour=9)
    noon = make_division(actor, meeting, "Noon", 4, hour=13)
    (card,) = staff.board_cards(actor, meeting, [1], "")
    here = "/m/harvest-days/score/"

    def stays(division, page):
        asked = {"from": division.slug, "page": page}
        return client.get(here, asked, headers={"Accept": "application/json"}).json()["url"] == ""

    for division in (morning, noon):
        draw(actor, division)
    client.post(f"/r/{card.secret}/", follow=True)
    play_by_seed(actor, morning)
    assert stays(morning, "idle")
    mine = text_of(client.get(f"/m/harvest-days/player/{player('Ash')}/"))
    assert "No match for you just now" in mine

    elsewhere = noon.matches.filter(board=2).first()
    result(actor, noon, elsewhere.team_a.name, elsewhere.team_b.name)
    assert not stays(morning, "idle")
    assert "Which division" in client.get(here).text
    assert "data-follows" in client.get(f"/t/{morning.slug}/score/").text, "Back is an answer too"
    client.get(here, {"division": morning.slug})
    assert stays(morning, "idle")
    client.get(here, {"division": noon.slug})
    assert stays(noon, "untouched")
    draw(actor, morning)
    assert not stays(noon, "untouched")


@pytest.mark.parametrize("is_staff", [False, True], ids=["with two cards", "signed in"])
def test_a_device_follows_the_card_that_it_scanned_last(client, actor, organizer, is_staff):
    meeting = make_meeting(actor)
    left, right, noon = (
        make_division(actor, meeting, name, size, hour=hour, first_board=board)
        for name, size, hour, board in (("L", 4, 9, 1), ("R", 4, 10, 3), ("Noon", 8, 15, 1))
    )
    for division in (left, right, noon):
        draw(actor, division)
    result(actor, left, "L 1", "L 2")
    if is_staff:
        Browser(client, organizer)
    for card in staff.board_cards(actor, meeting, [1, 3], ""):
        client.post(f"/r/{card.secret}/", follow=True)

    def told():
        asked, headers = {"from": right.slug, "page": "untouched"}, {"Accept": "application/json"}
        return client.get("/m/harvest-days/score/", asked, headers=headers).json()["url"]

    assert told() == ""
    play_by_seed(actor, right)
    match = client.get(told(), follow=True).context["match"]
    assert (match.tournament, match.board) == (noon, 3)
    # A look elsewhere, and then as after "Confirm and go on".
    elsewhere = client.get(f"/t/{noon.slug}/score/{noon.matches.filter(board=1).first().pk}/")
    assert (elsewhere.status_code, "data-follows" in elsewhere.text) == (200, False)
    client.get(f"/t/{noon.slug}/desk/")
    page = client.get(f"/t/{noon.slug}/score/", follow=True)
    assert (page.context["match"].board, page.text.count("data-board=")) == (3, 1)

    several = staff.make_meeting_link(actor, meeting, [3, 4])
    assert client.post(f"/r/{several.secret}/", follow=True).context["match"].board == 3
    on_purpose = client.get(f"/t/{left.slug}/score/", follow=True)
    assert (on_purpose.status_code, "data-follows" in on_purpose.text) == (200, False)
    picked = client.get("/m/harvest-days/score/", {"division": left.slug}, follow=True)
    assert (picked.context["match"].tournament, "data-follows" in picked.text) == (left, False)
    assert "Other divisions" in client.get(f"/t/{left.slug}/score/matches/").text
    client.post(f"/r/{several.secret}/", follow=True)
    from_the_desk = client.get(f"/t/{noon.slug}/score/?boards=all", follow=True)
    assert from_the_desk.context["match"].board == 1
    client.post(f"/r/{several.secret}/", follow=True)
    own_card = client.post(f"/r/{make_link(actor, noon, [1]).secret}/", follow=True)
    assert (own_card.context["match"].board, "data-follows" in own_card.text) == (1, False)


def test_a_card_asks_which_division_only_when_two_have_a_match_there(client, actor, meeting):
    (card,) = staff.board_cards(actor, meeting, [1], "")
    went = client.post(f"/r/{card.secret}/", follow=True)
    assert went.request["PATH_INFO"].startswith(f"/t/{meeting.open.slug}/score/")

    result(actor, meeting.open, "Ash", "Elm")
    late = make_division(actor, meeting, "Late", ["Fir", "Box", "Yew"], hour=15)
    draw(actor, late)
    result(actor, late, "Fir", "Box")
    assert "Which division" in client.post(f"/r/{card.secret}/", follow=True).text


def test_the_stream_follows_every_division_and_ends_with_the_right_to_watch(
    transactional_db, server, watch, actor, meeting, stranger
):
    staff.join_staff(staff.invite_staff(actor, meeting), stranger)
    cookie = {"Cookie": f"sessionid={session_cookie(stranger)}"}
    public = watch(server, "/m/harvest-days/live")
    desk = watch(server, "/m/harvest-days/live?screen=desk", cookie)
    assert "0 of 3 played" in public.next().data
    result(actor, meeting.open, "Ash", "Elm")
    assert public.until("1 of 3 played")[-1].name == f"division-{meeting.open.pk}"
    make_division(actor, meeting, "Juniors", 2)
    desk.until("Juniors")

    staff.remove_from_staff(actor.agreeing(), meeting, stranger)
    edit_meeting(actor, Meeting.objects.get(), is_private=True)
    for stream in (desk, public):
        while stream.next():
            pass
    assert watch(server, "/m/harvest-days/live").status == 404
