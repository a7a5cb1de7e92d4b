"""Three nights of rotating partners add up to a season, whose best four play a final."""

from playwright.sync_api import expect

from scorekeeper.models import Season
from scorekeeper.queries.event import load_event
from scorekeeper.services.simulation import SIMULATOR
from tests.rotating import play_night
from tests.seasons import printed
from tests.web.referee.tablet import Tablet

from .hall import Hall, sees, submit

PLAYERS = [
    "Francisco Javier Goikoetxea",
    "María José Etxeberria",
    "Bartholomew Featherstonehaugh",
    "Ane Li",
    "Elm Lark",
]


def test_a_season_of_rotating_partners(new_server, open_page):
    hall = Hall(new_server, open_page, "season")
    hall.set_up("tablet")
    make_the_season(hall)
    phone = hall.visit("/s/winter-league/", "phone")
    first_night(hall, phone)
    for night in (2, 3):
        repeat(hall)
        play_night(SIMULATOR, hall.event.tournament)
        expect(phone.locator("main table thead a")).to_have_count(night)
    order = read_the_table(hall, phone)
    seed_a_final(hall, order)


def make_the_season(hall):
    page = hall.desk
    submit(page, "Seasons")
    page.get_by_label("Name", exact=True).fill("Winter league")
    page.get_by_label("Best scores that count").fill("2")
    hall.look(page, "new-season")
    submit(page, "Create the season")


def first_night(hall, phone):
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Thursday")
    page.get_by_text("Rotating partners").click()
    page.get_by_label("Players, if you have them").fill("\n".join(PLAYERS))
    submit(page, "Create the tournament")
    submit(page, "Add entrants 5")
    draw(hall)
    submit(page, "Keep score")
    page.wait_for_selector("body.scripted")
    tablet = Tablet(page)
    for rounds in range(1, 5):
        tablet.save_totals(45, 20)
        tablet.shows(2 * rounds, 0)
    sees(phone, "8?")  # Provisional, and on a page that was open already.
    assert printed(Season.objects.get()) == []
    play_night(SIMULATOR, hall.event.tournament)
    expect(phone.get_by_text("?")).to_have_count(0)


def draw(hall):
    hall.tab("Desk")
    hall.preview_the_draw()
    submit(hall.desk, "Publish the draw")


def repeat(hall):
    page = hall.desk
    page.goto(hall.server.url)
    submit(page, "Repeat Thursday")
    for name in PLAYERS:
        page.get_by_label(name).check()
    submit(page, "Add the ticked players")
    draw(hall)


def read_the_table(hall, phone):
    """It is what the three nights' own tables add up to, without each player's worst."""
    season = Season.objects.get()
    rows = [row.split(",") for row in printed(season)]
    assert {name: (events, float(points)) for _rank, name, events, points in rows} == {
        name: ("3", sum(sorted(scores)[1:])) for name, scores in points_per_game(season).items()
    }
    order = [name for _rank, name, *_rest in rows]
    expect(phone.locator("main table tbody th")).to_contain_text(order)
    hall.look(phone, "table")
    hall.look(hall.visit("/s/winter-league/projector/", "projector"), "projector")
    return order


def points_per_game(season):
    scores = {name: [] for name in PLAYERS}
    for night in season.tournaments.all():
        event = load_event(night.pk)
        for row in event.stages[0].pools[0].rows:
            scores[event.teams[row.team].name].append(row.points / row.played)
    return scores


def seed_a_final(hall, order):
    page = hall.desk
    page.goto(f"{hall.server.url}/s/winter-league/settings/")
    page.locator("[name=count]").fill("4")
    submit(page, "Set up the final")
    hall.look(page, "final")
    draw(hall)

    semifinals = [{match.name_a, match.name_b} for match in hall.event.matches if match.is_open]
    assert semifinals == [{order[0], order[3]}, {order[1], order[2]}]
