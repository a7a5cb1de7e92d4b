"""64 singles players on 32 boards, Ontario style, with no internet.

The desk's laptop, tablets, phones and a projector do everything that there is a page for. Only
the bulk of the scores is filled in from here.
"""

import csv
import re

import pytest
from playwright.sync_api import expect

from scorekeeper.models import Match
from scorekeeper.queries.places import places
from scorekeeper.rules.entries import WholeGame
from scorekeeper.rules.rounds import Round
from scorekeeper.rules.sides import Pair
from scorekeeper.services import simulation
from scorekeeper.services.change import writing
from scorekeeper.services.matches import scoring
from tests.events import command
from tests.harness.browsers import close_page

from .hall import Hall, act, go_ahead_if_asked, match_on, press, sees, submit

FIRST = ("Iñaki", "Zoë", "René", "Maëlle", "Søren", "Begoña", "Noël", "Ágata", "Jürgen")
LAST = ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Gorse", "Hazel")
NAMES = [f"{first} {last}" for last in LAST for first in FIRST][:65]
NO_SHOWS, WALK_IN, PINNED, ILL = NAMES[20:22], "Walt Walnut", NAMES[30], NAMES[63]
DITCH = (0, 345)


@pytest.mark.timeout(900)  # It is a whole day, and shares the machine with other tests.
def test_a_tournament(new_server, open_page):
    hall = Hall(new_server, open_page, "tournament")
    hall.set_up("laptop")
    paste_the_names_the_night_before(hall)
    check_in_at_the_door(hall)
    draw_the_pools(hall)
    referees = make_the_referees_links(hall)
    print_the_cards(hall)
    tablet = start_play(hall, referees[0])
    let_players_score_for_themselves(hall)
    lose_the_wifi_in_one_corner(hall, referees[1])
    type_in_the_flat_tablets_cards(hall)
    disagree_on_a_round(hall, tablet, referees[0])
    let_one_leave_ill_after_six_games(hall)
    chase_the_missing_boards_and_shoot_out(hall)
    publish_the_afternoon_and_find_a_mistake(hall)
    watch_the_afternoon(hall)
    play_the_playoffs(hall)
    print_export_and_back_up(hall)


def fill_in(hall, wanted=lambda match: True):
    """The better seed wins each match, with the same twenties, so that pools end alike."""
    event = hall.event
    with writing():
        for card in event.matches:
            if card.is_open and wanted(card):
                record_win(card, min(card.teams, key=lambda team: event.teams[team].seed))


def record_win(card, winner, twenties=3):
    high, low = (card.match_format.target, 5) if card.section else (6, 2)
    games = Pair(WholeGame(high, twenties), WholeGame(low, 1))
    match = Match.objects.get(pk=card.id)
    rounds = [Round(games if winner == card.team_a_id else games.swapped())]
    scoring.record_card(simulation.SIMULATOR, match, command(match), rounds)


def paste_the_names_the_night_before(hall):
    page = hall.desk
    submit(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Maple Open")
    page.get_by_label("Boards", exact=True).fill("32")
    page.get_by_text("Pools, playoffs and Swiss").click()
    page.get_by_label("Ontario style").check()
    untidy = [f"  {name.replace(' ', '   ')} " for name in NAMES[:5]]
    page.get_by_label("Players, if you have them").fill("\n".join([*untidy, *NAMES[5:], NAMES[2]]))
    hall.look(page, "new-tournament")
    submit(page, "Create the tournament")
    sees(page, "Row 66:")
    hall.look(page, "pasted")
    submit(page, "Add entrants 65")
    assert [team.name for team in hall.event.teams.values()] == NAMES


def check_in_at_the_door(hall):
    page = hall.desk
    hall.look(page, "entrants")
    page.locator(".entrant", has_text=NAMES[0]).get_by_role("button").click()
    sees(page, "Checked in: 1.")
    for name in NO_SHOWS:
        hall.open_entrant(name)
        submit(page, "Mark as absent")
    hall.tab("Entrants")
    hall.add_entrant(WALK_IN)
    sees(page, "64 entrants")
    hall.look(page, "door")


def draw_the_pools(hall):
    page = hall.desk
    hall.open_entrant(PINNED)
    page.get_by_label("Pin to board").fill("1")
    submit(page, "Save the pin")
    hall.look(page, "pinned")
    hall.tab("Desk")
    hall.look(page, "desk-before")
    hall.preview_the_draw()
    # Snake seeding puts seeds 1 and 12 in one pool.
    relatives = NAMES[0], NAMES[11]
    for name in (relatives[1], NAMES[10]):
        page.get_by_label(name).check()
    submit(page, "Swap two")
    hall.look(page, "preview")
    submit(page, "Publish the draw")
    event = hall.event
    pool_of = {event.teams[t].name: pool.id for pool in event.current.pools for t in pool.teams}
    assert pool_of[relatives[0]] != pool_of[relatives[1]]
    assert {m.board for m in event.matches if PINNED in (m.name_a, m.name_b)} == {1}


def make_the_referees_links(hall):
    page, addresses = hall.desk, []
    hall.tab("Links")
    page.get_by_label("Players may score, and the opponent confirms").check()
    act(page, "Save")
    sees(page, "Saved.")
    for first in (1, 9, 17, 25):
        page.get_by_label("Boards", exact=True).fill(f"{first}-{first + 7}")
        submit(page, "Make the link")
        addresses.append(page.locator("a.address").inner_text())
        submit(page, "Back to the links")
    hall.look(page, "links")
    return addresses


def print_the_cards(hall):
    page = hall.desk
    hall.tab("Print")
    hall.look(page, "printouts")
    # A scorecard has one code to score with, and one for the player's page.
    for printout, codes in (("Scorecards", 2 * 64), ("Cards for the boards", 32)):
        page.get_by_role("link", name=printout).click()
        expect(page.locator(".qr")).to_have_count(codes)
        hall.look(page, "cards")
        page.go_back()
    hall.tab("Desk")


def start_play(hall, address):
    act(hall.desk, "Start the clock")
    tablet = hall.scan(address)
    expect(tablet.page.locator("#seats a")).to_have_count(8)
    expect(tablet.page.get_by_role("timer")).to_be_visible()
    tablet.save_totals(45, 25)
    tablet.shows(2, 0)
    hall.look(tablet.page, "referee")
    sees(hall.desk, "Pause")
    hall.look(hall.desk, "desk-in-play")
    return tablet


def let_players_score_for_themselves(hall):
    match = next(m for m in hall.event.matches if m.slot == 1 and m.board == 26)
    addresses = []
    for name in (match.name_a, match.name_b):
        hall.open_entrant(name)
        submit(hall.desk, "Show their link")
        addresses.append(hall.desk.locator("a.address").inner_text())
    phone = hall.scan(addresses[0], "phone")
    for number in range(1, 5):
        phone.save_totals(30, 10)
        phone.shows(2 * number, 0)
    phone.says("#result", "Your opponent has yet to confirm")
    opponent = hall.scan(addresses[1], "phone")
    hall.look(opponent.page, "opponent-confirms")
    opponent.press("Confirm and go on")
    opponent.shows(0, 0)
    opponent.has_sent_everything()
    assert Match.objects.get(pk=match.id).awaiting == ""
    close_page(phone.page)
    close_page(opponent.page)


def lose_the_wifi_in_one_corner(hall, address):
    tablet = hall.scan(address, "tablet-portrait")
    tablet.page.context.set_offline(True)
    tablet.save_totals(20, 35)
    tablet.save_totals(15, 15)
    tablet.says("#unsent-count", "Not sent: 2")
    hall.look(tablet.page, "not-sent")
    tablet.page.context.set_offline(False)
    tablet.shows(1, 3)
    assert match_on(tablet).rounds_played == 2
    close_page(tablet.page)


def type_in_the_flat_tablets_cards(hall):
    page = hall.desk
    hall.tab("Matches")
    submit(page, "Type in paper cards")
    for board in (17, 18):
        page.locator(".match-search [name=board]").fill(str(board))
        page.locator(".match-search [name=slot]").fill("1")
        submit(page, "Find")
        sees(page, f"Slot 1 · Board {board}")
        hall.look(page, "paper-card")
        hall.type_card(5, 3, 3, 2)
    typed = [m for m in hall.event.matches if m.slot == 1 and m.board in (17, 18)]
    assert [(match.score_a, match.score_b) for match in typed] == [(5, 3), (5, 3)]


def disagree_on_a_round(hall, tablet, address):
    other = hall.scan(address, "phone")
    other.shows(2, 0)
    other.page.context.set_offline(True)
    other.save_totals(10, 40)
    tablet.save_totals(40, 10)
    tablet.shows(4, 0)
    other.page.context.set_offline(False)
    other.says(".problem", "On the server")
    hall.look(other.page, "two-versions")
    hall.tab("Desk")
    sees(hall.desk, "Two devices disagree")
    hall.look(hall.desk, "desk-told")
    other.press("Keep the server's")
    other.shows(4, 0)
    act(hall.desk, "Dealt with")
    close_page(other.page)
    close_page(tablet.page)


def let_one_leave_ill_after_six_games(hall):
    theirs = [m for m in hall.event.matches if ILL in (m.name_a, m.name_b)]
    hall.open_entrant(ILL)
    fill_in(hall, lambda match: match.slot <= theirs[5].slot)
    submit(hall.desk, "Withdraw")
    hall.look(hall.desk, "leaving")
    submit(hall.desk, "Annul all their games")
    go_ahead_if_asked(hall.desk)
    sees(hall.desk, f"{ILL} has withdrawn")


def chase_the_missing_boards_and_shoot_out(hall):
    page = hall.desk
    lost = next(match for match in hall.event.matches if match.is_open)
    fill_in(hall, lambda match: match.id != lost.id)
    sees(page, "1 match has no result yet")
    hall.look(page, "missing")
    submit(page, f"Slot {lost.slot} is missing")
    hall.type_card(4, 2, 4, 2)
    hall.tab("Desk")
    hall.look(page, "level")
    assert len({len(pool.teams) for pool in hall.event.current.pools}) > 1
    assert hall.settle_ties()


def publish_the_afternoon_and_find_a_mistake(hall):
    page = hall.desk
    hall.preview_the_draw()
    hall.look(page, "afternoon-preview")
    submit(page, "Publish the draw")
    expect(page.locator("[name=slot]")).to_have_value("1")
    expect(page.get_by_role("timer")).to_have_count(0)
    morning, afternoon, _playoffs = hall.event.stages
    drawn = [pool.teams for pool in afternoon.pools]
    last_in = drawn[0][-1]
    won = next(m for m in morning.matches if m.team_a_id == last_in and m.winner == "a")
    hall.open_card(won)
    hall.type_card(0, 0, 8, 5)
    sees(page, "This change reaches further")
    hall.look(page, "reaches-further")
    submit(page, "Go ahead")
    hall.tab("Desk")
    hall.look(page, "drawn-before-a-change")
    act(page, "Let it stand")
    assert [pool.teams for pool in hall.event.current.pools] == drawn


def watch_the_afternoon(hall):
    event = hall.event
    address = f"/t/{event.tournament.slug}/"
    phone = hall.visit(address, "phone")
    pool = event.current.pools[0]
    trio = sorted(pool.teams, key=lambda team: event.teams[team].seed)[:3]
    # Each of the three beats the next, with twenties that then part them.
    for place, winner in enumerate(trio):
        card = next(m for m in pool.matches if set(m.teams) == {winner, trio[(place + 1) % 3]})
        record_win(card, winner, twenties=4 + place)
    fill_in(hall, lambda match: match.pool_id == pool.id or match.slot <= 3)
    table = phone.locator(".pool").first
    expect(table).to_contain_text(f"{len(pool.listed)} of {len(pool.listed)} matches")
    expect(table.locator("tr.cut")).to_have_count(1)
    table.locator("summary").first.tap()
    names = ".*".join(event.teams[team].name for team in reversed(trio))
    expect(table.get_by_text(re.compile(f"Twenties: {names}")).first).to_be_visible()
    hall.look(phone, "three-way-tie")

    submit(phone, "Find me")
    phone.get_by_label("Your name").fill("walnut")
    submit(phone, WALK_IN)
    sees(phone, "against")
    hall.look(phone, "my-page")
    close_page(phone)

    wall = hall.open_page("projector")
    wall.goto(f"{hall.server.url}{address}projector/?seconds=2")
    hall.look(wall, "projector")
    expect(wall.locator("#page-number")).to_have_text(re.compile(r"^[2-9] /"))
    hall.look(wall, "projector-later")
    close_page(wall)


def play_the_playoffs(hall):
    page = hall.desk
    fill_in(hall)
    hall.settle_ties()
    hall.preview_the_draw()
    hall.look(page, "playoffs-preview")
    submit(page, "Publish the draw")
    hall.look(page, "playoffs-desk")
    targets = {(match.role, match.match_format.target) for match in hall.event.current.matches}
    assert targets == {("semifinal", 9), ("final", 11)}
    fill_in(hall)
    top = hall.event.current.pools[0]
    fill_in(hall, lambda match: match.pool_id != top.id)
    tablet = hall.scan(page.locator("#referee-link a.address").inner_text())
    hall.tab("Files")
    keep_the_final_shot_by_shot(hall, tablet)


def keep_the_final_shot_by_shot(hall, tablet):
    """One sinks every disc and the other none, so six rounds settle it."""
    final = match_on(tablet)
    tablet.mode("Shots")
    for number in range(1, 7):
        for shot in range(1, 17):
            tablet.says(".shooter", f"Shot {shot} of 16")
            is_champion = final.team_a.name in tablet.page.locator(".shooter").inner_text()
            tablet.tap(*(0, 0) if is_champion else DITCH)
            tablet.page.locator("[data-act=shoot][data-open]").tap()
            tablet.has_sent_everything()
            if (number, shot) == (2, 5):
                hall.look(tablet.page, "shot-by-shot")
                phone = hall.visit(f"/t/{final.tournament.slug}/watch/{final.pk}/", "phone")
                sees(phone, "Round 2, shot by shot")
                sees(phone, "Foul: no disc reached the 15 line.")
                hall.look(phone, "watching-the-final")
                close_page(phone)
    tablet.says("#result", f"{final.team_a.name} wins")
    assert places(hall.event)[0].team.id == final.team_a_id


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value.path()


def print_export_and_back_up(hall):
    page = hall.desk
    hall.look(page, "files")
    # The player whose games were annulled has a place, but no twenties.
    rows = {"Final places": 64, "The twenties race": 63, "Pool winners": len(hall.event.pools)}
    for table, count in rows.items():
        lines = download(page, f"{table}: CSV").read_text("utf-8-sig").splitlines()
        assert len(list(csv.DictReader(lines))) == count
    assert b"Maple Open" in download(page, "Download the archive").read_bytes()
    assert download(page, "Download a backup").stat().st_size

    hall.tab("Desk")
    hall.look(page, "finished")
    submit(page, "See the final places")
    expect(page.locator(".placings tbody tr")).to_have_count(64)
    hall.look(page, "places")
    submit(page, "Printouts")
    page.get_by_role("link", name=re.compile("^Results")).click()
    sees(page, "Most twenties")
    hall.look(page, "printed-results")
    assert page.pdf().startswith(b"%PDF")
