"""An organizer shows a hall's event online, and somebody at home follows it."""

from playwright.sync_api import expect

from scorekeeper.services.simulation import SIMULATOR
from tests.events import result
from tests.harness.servers import manage

from .hall import Hall, press, sees, submit

PLAYERS = ["Francisco Javier Goikoetxea", "María José Etxeberria", "Elm Lark"]


def test_a_hall_online(new_server, start_server, open_page):
    hosted, hall = start_server(), Hall(new_server, open_page, "online")
    token = manage(hosted.data_dir, "api_token").stdout.split()[-1]
    hall.set_up("tablet")
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Open")
    page.get_by_label("Players, if you have them").fill("\n".join(PLAYERS))
    submit(page, "Create the tournament")
    submit(page, "Add entrants 3")
    hall.preview_the_draw()
    submit(page, "Publish the draw")

    press(page, "Share")
    submit(page, "Show it online")
    page.get_by_label("The hosted site's address").fill(hosted.local_url)
    page.get_by_label("An API token from there").fill(token)
    hall.look(page, "connecting")
    submit(page, "Connect")
    sees(page, "is up to date")
    submit(page, "Point them to the hosted site")
    hall.look(page, "connected")
    assert token not in page.content()
    hall.tab("Desk")
    expect(page.locator("#public-address")).to_have_value(f"{hosted.local_url}/t/open/")

    at_home = open_page("phone")
    at_home.goto(f"{hosted.url}/t/open/")
    result(SIMULATOR, hall.event.tournament, *PLAYERS[:2], (100, 35))
    sees(at_home, "1 of 3 matches")

    hosted.stop()
    sees(page, "cannot be reached")
    hall.look(page, "out-of-reach")
    result(SIMULATOR, hall.event.tournament, *PLAYERS[1:], (100, 35))
    hosted.start()
    sees(page, "is up to date")
    sees(at_home, "2 of 3 matches")
