"""What a meeting's pages show, and to whom."""

from scorekeeper.models import Meeting, Player
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings import staff
from scorekeeper.services.meetings.meetings import edit_meeting
from scorekeeper.services.schedule.drawing import draw
from tests.events import play_by_seed, result
from tests.harness.browsers import session_cookie
from tests.meetings import field, make_division, player
from tests.web.organizer.pages import Browser, as_shown, text_of

PUBLIC = ("", "results/", "find/", "projector/")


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
