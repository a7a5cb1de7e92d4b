from datetime import date

from scorekeeper.models import Organizer
from scorekeeper.services.accounts import organizers
from scorekeeper.services.events import tournaments
from tests.events import make_event
from tests.web.organizer.pages import Browser, text_of

ACCOUNT = {"username": "maite", "password1": "eight discs", "password2": "eight discs"}


def test_a_fresh_install_says_what_to_do_without_giving_the_link_away(client, db):
    page = client.get("/")
    assert "Open the set-up link" in page.text
    assert organizers.setup_secret() not in page.text


def test_the_set_up_link_makes_one_account_and_signs_it_in(client, db):
    path = organizers.setup_path()
    assert client.get(path).status_code == 200
    assert not Organizer.objects.exists()
    assert "too short" in client.post(path, ACCOUNT | {"password1": "a", "password2": "a"}).text
    assert "Your events" in client.post(path, ACCOUNT, follow=True).text
    client.logout()
    assert "has been used" in client.post(path, ACCOUNT | {"username": "x"}, follow=True).text
    assert [organizer.username for organizer in Organizer.objects.all()] == ["maite"]


def test_setting_up_takes_over_the_account_that_a_command_made(client, db):
    first = organizers.first_organizer()
    client.post(organizers.setup_path(), ACCOUNT | {"username": first.username})
    assert Organizer.objects.get().check_password("eight discs")


def test_a_wrong_set_up_link_makes_nothing(client, db):
    assert client.post("/setup/wrong/", ACCOUNT).status_code == 403
    assert not Organizer.objects.exists()


def test_an_organizer_signs_in_changes_the_password_and_signs_out(client, organizer):
    old = "a long test password"
    assert client.post("/sign-in/", {"username": "olga", "password": old}).url == "/"
    new = {"old_password": old, "new_password1": "eight discs", "new_password2": "eight discs"}
    assert "has been changed" in client.post("/password/", new, follow=True).text
    assert "Your events" not in client.post("/sign-out/", follow=True).text
    assert Organizer.objects.get().check_password("eight discs")


def test_five_wrong_passwords_pause_signing_in_and_say_how_to_reset_one(client, organizer):
    for _try in range(5):
        page = client.post("/sign-in/", {"username": "olga", "password": "forgotten"})
    assert page.status_code == 429
    assert "changepassword" in page.text


def test_an_invitation_makes_a_new_account_once(client, actor):
    tournament = make_event(actor)
    path = f"/invite/{organizers.invite(actor, tournament).secret}/"
    assert "Help to run Test Open" in client.get(path).text
    assert "already exists" in client.post(path, ACCOUNT | {"username": "olga"}).text
    assert "Referee link" in client.post(path, ACCOUNT, follow=True).text
    client.logout()
    assert client.post(path, ACCOUNT | {"username": "another"}).url == "/sign-in/"
    assert not Organizer.objects.filter(username="another").exists()
    assert tournament.organizers.count() == 2


def test_an_existing_account_joins_only_by_post(client, actor, stranger):
    tournament = make_event(actor)
    path = f"/invite/{organizers.invite(actor, tournament).secret}/"
    Browser(client, stranger)
    assert "Join as sven" in client.get(path).text
    assert tournament.organizers.count() == 1
    client.post(path)
    assert stranger in tournament.organizers.all()


def test_home_lists_public_events_with_todays_first(client, actor):
    make_event(actor, name="Future Cup", date=date(2999, 1, 1))
    make_event(actor, name="Tonight")
    make_event(actor, name="Secret", is_private=True)
    tournaments.quick_match(actor, ["Ana"], ["Bo"])
    assert [event.name for event in client.get("/").context["public"]] == ["Tonight", "Future Cup"]


def test_home_is_paged(client, actor):
    for number in range(21):
        tournaments.create_tournament(actor, name=f"Night {number}")
    assert [event.name for event in client.get("/?page=2").context["public"]] == ["Night 0"]


def test_an_organizers_home_has_their_private_events_and_nobody_elses(client, actor, stranger):
    make_event(actor, name="Secret", is_private=True)
    Browser(client, stranger)
    assert "Secret" not in text_of(client.get("/"))
    Browser(client, actor.organizer)
    assert "Secret" in text_of(client.get("/"))
