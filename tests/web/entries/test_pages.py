import csv
import io
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.test import Client
from icalendar import Calendar

from scorekeeper.models import Contact
from scorekeeper.services.events.tournaments import edit_tournament
from scorekeeper.services.meetings.meetings import create_meeting
from scorekeeper.services.registrations import deciding
from scorekeeper.services.schedule.drawing import draw
from tests.entries import enter, enter_all, lists, make_open, row_of

ELM = {"name": "Elm Lark", "email": "elm@example.org"}


@pytest.fixture
def olga(organizer):
    client = Client()
    client.force_login(organizer)
    return client


@pytest.fixture
def meeting(actor):
    divisions = [
        make_open(actor, 1, size, slug, fee=Decimal(fee), currency="€", payment="At the door")
        for size, slug, fee in ((1, "singles", "10"), (2, "doubles", "7.50"))
    ]
    for division in divisions:
        edit_tournament(actor, division, name=division.slug.title())
    return create_meeting(actor, divisions, name="Harvest Days", slug="days", venue="The Barn")


def test_the_page_and_its_preview_say_what_an_entrant_needs(client, actor):
    terms = {"venue": "The <Barn>", "fee": 20, "currency": "CA$", "payment": "Cash", "notes": "Tea"}
    tournament = make_open(actor, 3, **terms)
    edit_tournament(actor, tournament, date=date(2031, 6, 7), starts_at=time(9, 30))
    assert "3 of 3 places are left" in client.get("/t/open/").text
    enter(tournament, "Elm Lark")

    page = client.get("/t/open/").text
    for text in ("2 of 3 places", "Everyone plays everyone.", "Cash", "Tea", "Elm Lark", "/enter/"):
        assert text in page
    preview = "Saturday, June 7, 2031, 09:30 · The &lt;Barn&gt; · CA$20 · Enter online"
    assert f'property="og:description" content="{preview}"' in page


def test_somebody_who_cancels_by_mistake_is_led_to_enter_again(client, actor):
    make_open(actor, 3)
    own = client.post("/t/open/enter/", ELM).url
    assert "Enter online" not in client.get(own).text

    entry = Contact.objects.get().registrations.get()
    assert "Enter online" in client.post(f"{own}cancel/", {"entry": entry.pk}, follow=True).text
    assert "You are in" in client.post("/t/open/enter/", ELM, follow=True).text


def test_the_calendar_has_the_start_in_the_halls_time_zone_and_text_stays_text(client, actor):
    tournament = make_open(actor, venue="Barn; 1, Lane", notes="One\nEND:VEVENT")
    settings = {"date": date(2031, 6, 7), "starts_at": time(9), "time_zone": "America/Toronto"}
    edit_tournament(actor, tournament, **settings)
    (event,) = Calendar.from_ical(client.get("/t/open/calendar.ics").content).events
    assert (event.start, event["location"]) == (
        datetime(2031, 6, 7, 13, tzinfo=UTC),
        "Barn; 1, Lane",
    )
    assert "One\nEND:VEVENT" in event["description"]


def test_a_meetings_calendar_covers_its_days(client, meeting):
    (event,) = Calendar.from_ical(client.get("/m/days/calendar.ics").content).events
    assert (event.start, (event.end - event.start).days) == (meeting.first_day, 1)


def test_a_refused_form_keeps_what_was_typed(client, actor):
    make_open(actor)
    page = client.post("/t/open/enter/", {**ELM, "email": "elm@example"}).text
    assert "not an e-mail address" in page
    assert 'value="Elm Lark"' in page


def test_a_form_that_is_sent_after_the_draw_says_so(client, actor):
    tournament = make_open(actor)
    enter_all(tournament, "Yew", "Fir")
    draw(actor, tournament)
    page = client.post("/t/open/enter/", ELM)
    assert (page.status_code, tournament.registrations.count()) == (409, 2)
    assert "Entries have closed" in page.text


def test_a_name_and_an_address_do_not_open_somebodys_entry(client, actor):
    contact = enter(make_open(actor), "Elm Lark", ELM["email"]).contact
    page = client.post("/t/open/enter/", ELM, follow=True).text
    assert "You had entered already" in page
    assert contact.secret not in page


def test_one_form_enters_several_divisions_and_one_link_changes_them(client, meeting):
    singles, doubles = meeting.divisions.order_by("pk")
    enter(singles, "Fir")
    assert "checked" in client.get("/t/doubles/enter/", follow=True).text
    forgot = client.post("/m/days/enter/", {**ELM, "partner-doubles": "Yew Wren"})
    assert "Tick Doubles too" in forgot.text
    assert "Choose what to enter" in client.post("/m/days/enter/", ELM).text

    link = client.post("/m/days/enter/", {**ELM, "enters-singles": "on"}).url
    more = {**ELM, "enters-doubles": "on", "partner-doubles": "Yew Wren"}
    page = client.post(link, more, follow=True).text
    for text in ("You are number 1 on it", "Your partner is Yew Wren", "To pay: 15\N{NBSP}€"):
        assert text in page
    client.post(f"{link}cancel/", {"entry": row_of(singles, "Elm Lark").pk})
    assert (lists(singles), lists(doubles)) == ((["Fir"], []), (["Elm Lark / Yew Wren"], []))


def test_one_division_that_has_closed_refuses_the_whole_form(client, actor, meeting):
    doubles = meeting.divisions.get(slug="doubles")
    doubles.entry_terms.closes_on = date(2020, 1, 1)
    doubles.entry_terms.save()
    page = client.post("/m/days/enter/", {**ELM, "enters-singles": "on", "enters-doubles": "on"})
    assert "Entries for Doubles have closed" in page.text
    assert not Contact.objects.exists()


def test_an_old_page_does_not_split_a_pair_that_the_organizer_made(client, actor):
    tournament = make_open(actor, 2, 2)
    link = f"/entry/{enter_all(tournament, 'Elm Lark', 'Yew')['Elm Lark'].secret}/"
    deciding.pair(actor, tournament, [row.pk for row in tournament.registrations.all()])
    client.post(link, {**ELM, "partner-open": "", "initial-partner-open": ""})
    assert lists(tournament)[0] == ["Elm Lark / Yew"]
    assert Contact.objects.filter(email=ELM["email"]).exists()


def test_a_link_cancels_only_its_own_entry_and_can_erase_itself(client, actor):
    tournament = make_open(actor)
    link = f"/entry/{enter_all(tournament, 'Elm', 'Yew')['Elm'].secret}/"
    client.post(f"{link}cancel/", {"entry": row_of(tournament, "Yew").pk})
    client.post(f"{link}erase/")
    assert (client.get(link).status_code, lists(tournament)[0]) == (404, ["Elm", "Yew"])


def test_the_meetings_door_shows_the_sum_and_one_tap_pays_it(olga, client, meeting):
    client.post("/m/days/enter/", {**ELM, "enters-singles": "on", "enters-doubles": "on"})
    assert "Owes 17.50\N{NBSP}€" in olga.get("/m/days/check-in/").text
    ids = " ".join(str(row.pk) for row in Contact.objects.get().registrations.all())
    assert "Owes" not in olga.post("/m/days/check-in/pay/", {"paid": ids}, follow=True).text
    assert "✓ Paid" in olga.get("/t/doubles/entrants/").text


def test_a_meetings_settings_leave_alone_what_was_not_changed(olga, meeting):
    singles, doubles = (each.entry_terms for each in meeting.divisions.order_by("pk"))
    doubles.payment = "By transfer"
    doubles.save()
    sent = {"currency": "€", "payment": "At the door", "closes_on": "2999-01-01"}
    sent |= {"singles-capacity": 9, "singles-takes_entries": "on", "doubles-capacity": ""}
    assert olga.post("/m/days/registrations/", sent).status_code == 302
    singles.refresh_from_db()
    doubles.refresh_from_db()
    assert (singles.capacity, doubles.takes_entries, doubles.closes_on.year) == (9, False, 2999)
    assert doubles.payment == "By transfer"


def bring(tmp_path, slug, text):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    options = {"stdout": io.StringIO(), "stderr": io.StringIO()}
    call_command("import_entrants", tmp_path / "list.csv", "--tournament", slug, **options)
    return options["stderr"].getvalue()


def exported(olga, path):
    rows = csv.DictReader(io.StringIO(olga.get(path).content.decode("utf-8-sig")))
    return [(row["name"], row["email"], row["division"], row["paid"]) for row in rows]


def test_an_imported_list_keeps_its_columns_and_its_export_imports_again(olga, tmp_path):
    text = """Timestamp;Email Address;Your name;Partner;Division;Paid?
        1;elm@example.org;Elm Lark;Yew Wren;Juniors;
        2;Yew <yew@example.org>;Yew Wren;Elm Lark;Juniors;Yes
        3;none;Fir Teal;Oak Rook;Open;30,00 €
        4;ash@example;=Ash Dove;Box Kite;Open;half"""
    warnings = bring(tmp_path, "first", text)
    bring(tmp_path, "first", text)
    kept = [
        ("Elm Lark", "elm@example.org", "Juniors", "no"),
        ("Yew Wren", "yew@example.org", "Juniors", "yes"),
        ("Fir Teal", "", "Open", "yes"),
        ("Oak Rook", "", "Open", "yes"),
        ("'=Ash Dove", "", "Open", "no"),
        ("Box Kite", "", "Open", "no"),
    ]
    assert exported(olga, "/t/first/registrations/list.csv") == kept
    assert "“half” was not taken to mean paid" in warnings
    assert "example.org" not in Client().get("/t/first/export/entrants.csv").text

    bring(tmp_path, "second", olga.get("/t/first/registrations/list.csv").text)
    assert exported(olga, "/t/second/registrations/list.csv") == kept


def test_a_partner_whose_own_row_says_unpaid_has_not_paid(olga, tmp_path):
    bring(tmp_path, "first", "name,partner,paid\nElm Lark,Yew Wren,yes\nYew Wren,Elm Lark,no\n")
    assert [row[3] for row in exported(olga, "/t/first/registrations/list.csv")] == ["yes", "no"]


def test_a_meetings_list_goes_to_the_divisions_that_it_names(olga, meeting, tmp_path):
    text = 'Name,Which events?\nElm Lark,"Singles, Doubles"\nYew Wren,doubles\nFir Teal,Singles\n'
    assert "Import this list into these divisions too: Doubles" in bring(tmp_path, "singles", text)
    bring(tmp_path, "doubles", text)
    assert [row[::2] for row in exported(olga, "/m/days/registrations/list.csv")] == [
        ("Elm Lark", "Singles"),
        ("Fir Teal", "Singles"),
        ("Elm Lark", "Doubles"),
        ("Yew Wren", "Doubles"),
    ]


def test_a_repeat_learns_nothing_of_money_or_of_whom_they_wait_with(client, actor):
    tournament = make_open(actor, 1, 2, fee=5)
    enter(tournament, "Fir", partner="Oak")
    enter(tournament, "Elm Lark", ELM["email"], partner="Yew Wren")
    deciding.set_paid(actor, tournament, [row_of(tournament, "Elm Lark").pk], True)
    page = client.post("/t/open/enter/", ELM).text
    answer = client.post("/api/v1/tournaments/open/registrations", ELM, "application/json").json()
    assert "You are on the waiting list" in page
    assert ("paid" in page, "Yew Wren" in page, answer["partner"]) == (False, False, None)


def test_an_event_that_takes_no_entries_confirms_no_address_on_its_list(client, tmp_path, actor):
    bring(tmp_path, "first", "name,email\nElm Lark,elm@example.org\n")
    right, wrong = (
        client.post("/api/v1/tournaments/first/registrations", sent, "application/json")
        for sent in (ELM, {**ELM, "email": "lark@example.org"})
    )
    assert (right.status_code, right.json()) == (409, wrong.json())
    assert Contact.objects.get().secret is None


def test_somebody_with_two_links_cannot_enter_a_division_twice(meeting):
    link = Client().post("/m/days/enter/", {**ELM, "enters-singles": "on"}).url
    Client().post("/m/days/enter/", {**ELM, "enters-doubles": "on"})
    page = Client().post(link, {**ELM, "enters-doubles": "on"}).text
    assert "You had entered Doubles already" in page
    assert lists(meeting.divisions.get(slug="doubles")) == (["Elm Lark"], [])


def send_the_form(browser, **sent):
    browser.get("/t/open/enter/")
    return browser.post("/t/open/enter/", ELM | sent, follow=True)


@pytest.mark.parametrize("corrected", [{"email": "lark@example.org"}, {"partner": "Yew Wren"}])
def test_a_form_that_is_corrected_after_back_leads_to_the_first_entry(client, actor, corrected):
    tournament = make_open(actor, 2, 2)
    first, again, back = (send_the_form(client, **sent) for sent in ({}, {}, corrected))
    assert first.redirect_chain == again.redirect_chain == back.redirect_chain
    assert ["stands as it was" in page.text for page in (again, back)] == [False, True]
    assert lists(tournament) == (["Elm Lark"], [])


def test_one_browser_enters_namesakes_of_two_clubs(client, actor):
    tournament = make_open(actor)
    send_the_form(client, club="Old Mill")
    send_the_form(client, club="Riverside", email="lark@example.org")
    assert lists(tournament)[0] == ["Elm Lark (Old Mill)", "Elm Lark (Riverside)"]


def test_a_name_that_an_entry_has_given_up_can_be_entered_from_the_same_browser(client, actor):
    tournament = make_open(actor)
    ((link, _status),) = send_the_form(client).redirect_chain
    client.post(link, {**ELM, "name": "Yew Lark"})
    send_the_form(client)
    assert lists(tournament)[0] == ["Yew Lark", "Elm Lark"]


def test_the_list_says_whose_mail_has_failed(olga, actor):
    contacts = enter_all(make_open(actor), "Elm", "Yew")
    Contact.objects.filter(pk=contacts["Yew"].pk).update(mail_failures=1)
    lines = olga.get("/t/open/registrations/").text.splitlines()
    assert [">Yew<" in line for line in lines if "Mail not sent" in line] == [True]
