"""The command, the page and its download."""

import csv
import io
import re

import pytest
from django.core.management import CommandError, call_command

from benchmarks.ratings import ours
from scorekeeper.access.actors import as_organizer
from scorekeeper.queries.roster import Person
from scorekeeper.services.entrants.withdrawals import substitute
from scorekeeper.standings.ratings import FEW_GAMES
from scorekeeper.web.ratings import views
from tests.events import make_event, play_by_seed, result, team
from tests.meetings import player
from tests.standings.test_ratings import club


def printed(*options):
    output = io.StringIO()
    call_command("ratings", *options, stdout=output)
    return list(csv.DictReader(io.StringIO(output.getvalue())))


def names(*options):
    return [row["name"] for row in printed(*options)]


def game(actor, winner, loser, **settings):
    event = make_event(actor, [winner, loser], **settings)
    result(actor, event, winner, loser)
    return event


def address(event):
    return f"/o/{event.organization.address}/ratings/"


def shown(response):
    return [row.name for _rank, row, _slug in response.context["rows"]]


def test_days_imported_in_any_order_print_what_was_measured(db, tmp_path):
    days = club(5, weeks=4)[1]
    *earlier, last = days
    for day in reversed(earlier):
        rows = [f"P{a},P{b},{won},{lost}" for (a,), (b,), won, lost in reversed(days[day])]
        file = tmp_path / "day.csv"
        file.write_text("\n".join(["side_a,side_b,points_a,points_b", *rows]))
        call_command("import_results", file, "--tournament", f"day-{day}", "--date", str(day))

    rows = printed()

    measured = dict(zip(days, ours(days), strict=True))[last]
    assert {row["name"]: int(row["rating"]) for row in rows} == {
        f"P{number}": value for number, value in measured.items()
    }
    assert sum(int(row["games"]) for row in rows) == 2 * sum(len(days[day]) for day in earlier)
    values = [int(row["rating"]) for row in rows]
    assert [int(row["rank"]) for row in rows] == [values.index(value) + 1 for value in values]
    assert values == sorted(values, reverse=True)


def test_the_command_on_a_new_installation_prints_only_its_header(db, capsys):
    call_command("ratings")

    assert capsys.readouterr().out.startswith("rank,name,rating,games,")
    with pytest.raises(CommandError, match="no organization at “nowhere”"):
        printed("--organization", "nowhere")


def test_the_command_prints_doubles_when_asked_or_when_there_is_nothing_else(actor, capsys):
    game(actor, "Di / Cy", "Ed / Flo")
    assert names() == ["Cy", "Di", "Ed", "Flo"]
    assert "these are the doubles ratings" in capsys.readouterr().err
    assert names("--singles") == []

    game(actor, "Ann", "Bob")

    assert names() == ["Ann", "Bob"]
    assert [row["rank"] for row in printed("--doubles")] == ["1", "1", "3", "3"]


def test_private_events_and_other_organizations_show_only_when_asked_for(actor, stranger, client):
    event = game(actor, "Ann", "Bob")
    game(actor, "Ann", "Secret", is_private=True, slug="hidden")
    other = game(as_organizer(stranger), "Yew", "Fir")
    client.force_login(actor.organizer)

    assert names() == shown(client.get(address(event))) == ["Ann", "Bob"]
    for path in ("", "singles.csv"):
        assert not re.search("Secret|/hidden/", client.get(address(event) + path).text)
    assert "Secret" in names("--with-private")
    assert names("--organization", other.organization.address) == ["Yew", "Fir"]


def test_a_shared_rank_is_marked_as_in_every_other_table(actor, client):
    page = client.get(address(game(actor, "Ann / Bob", "Cy / Di")))
    assert [rank for rank, _row, _slug in page.context["rows"]] == ["1=", "1=", "3=", "3="]


def test_a_name_stays_text(actor, client):
    event = game(actor, "=1+1", "<i>Bob")

    assert names() == ["'=1+1", "<i>Bob"]
    assert names("--raw")[0] == "=1+1"
    assert "1,'=1+1," in client.get(f"{address(event)}singles.csv").text
    assert "&lt;i&gt;Bob" in client.get(address(event)).text


def test_a_long_list_is_paged_and_searched_and_keeps_its_ranks(actor, client, monkeypatch):
    monkeypatch.setattr(views, "PLAYERS_ON_A_PAGE", 3)
    event = make_event(actor, ["Ann", "Bob", "Cy", "Iñaki"])
    play_by_seed(actor, event)

    assert shown(client.get(address(event))) == ["Ann", "Bob", "Cy"]
    assert shown(client.get(address(event), {"page": 2})) == ["Iñaki"]
    assert [row.rank for row in client.get(address(event), {"q": "inak"}).context["page"]] == [4]
    assert "Nobody of that name" in client.get(address(event), {"q": "zed"}).text


def test_only_a_rating_from_few_games_is_marked(actor, client, tmp_path):
    event = game(actor, "Ann", "New")
    file = tmp_path / "games.csv"
    file.write_text("side_a,side_b,round,points_a,points_b\n" + "Ann,Bob,,8,0\n" * (FEW_GAMES - 1))
    call_command("import_results", file, "--tournament", "many")

    marks = {row["name"]: row["provisional"] for row in printed()}

    assert marks == {"Ann": "no", "Bob": "yes", "New": "yes"}
    assert client.get(address(event)).text.count('class="few"') == 2


def test_a_club_that_plays_only_doubles_is_shown_those_with_links_that_open(actor, client):
    event = game(actor, "Ann / Bob", "Cy / Di")
    substitute(actor.agreeing(), team(event, "Cy / Di"), player("Di"), Person("Ed"))

    page = client.get(address(event))

    assert "Doubles ratings" in page.text
    assert shown(page) == ["Ann", "Bob", "Cy", "Di"]
    links = re.findall(r'href="([^"]*/record/[^"]*)"', page.text)
    assert [client.get(link).status_code for link in links] == [200] * 3


def test_on_a_phone_a_name_leads_to_its_record(transactional_db, actor, server, open_page):
    name = "Francisco Javier Goikoetxea Etxeberria"
    event = game(actor, "Ann", "Bob")
    game(actor, f"{name} / Ann", "Bob / Cy")
    page = open_page("phone")

    page.goto(server.url + address(event))
    page.get_by_role("link", name="Doubles").click()
    page.get_by_role("heading", name="Doubles ratings").wait_for()

    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name=name).click()
    page.get_by_role("heading", name=name, level=1).wait_for()
