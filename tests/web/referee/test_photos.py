"""From a photo to a saved round, with the real counting."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.boards import BLACK, render
from scorekeeper.photos.found import LONGER_SIDE
from scorekeeper.rules.board import LIMITS
from scorekeeper.services.events.tournaments import edit_tournament
from tests.events import make_event, match_of, play, stage, totals
from tests.harness.axe import serious_faults
from tests.harness.waiting import wait_until
from tests.pictures import DARK, LIGHT, blank, photo_of

from .tablet import FIFTEEN, FIVE

pytestmark = pytest.mark.django_db(transaction=True)

USUAL = (*LIGHT, *DARK)
# It clears the 10 line by a hair.
CLOSE = (0, LIMITS[10] - 1.5, True)
IN_THE_HOLE = (0, 0, True)
LONG = "Maximiliana Etxeberria-Goikoetxea van der Westhui"


def take(tablet, picture):
    tablet.mode("Board")
    with tablet.page.expect_file_chooser() as camera:
        tablet.page.locator(".camera").tap()
    camera.value.set_files({"name": "board.jpg", "mimeType": "image/jpeg", "buffer": picture})


def sums_to(tablet, text):
    expect(tablet.page.locator(".sum b")).to_have_text(text)


def is_on_photo(tablet, is_on=True):
    expect(tablet.page.locator(".stage .on-photo")).to_have_count(int(is_on))


def middle_of(tablet, selector):
    return tablet.page.locator(f".stage .disc{selector}").first.evaluate(
        "(disc) => [disc.transform.baseVal[0].matrix.e, disc.transform.baseVal[0].matrix.f]"
    )


def take_slowly(tablet, picture):
    """Gives what lets the photo go on its way, as on slow wifi."""
    held = []
    tablet.page.route("**/photos/count/", lambda route: held.append(route), times=1)
    take(tablet, picture)
    tablet.says(".camera", "Counting")
    wait_until(lambda: tablet.page.wait_for_timeout(20) or held, "the upload")

    def let_go():
        with tablet.page.expect_response("**/photos/count/") as answer:
            held[0].continue_()
        answer.value.finished()

    return let_go


def test_from_a_photo_through_a_corrected_call_to_a_round_that_a_spectator_sees(
    actor, classic, tablet_at, open_page, server
):
    match, tablet, phone = match_of(classic), tablet_at(classic), open_page("phone")
    phone.goto(f"{server.url}/t/{classic.slug}/watch/{match.pk}/")
    take(tablet, photo_of(*USUAL, CLOSE))
    sums_to(tablet, "35 − 15 = 20")
    is_on_photo(tablet)
    expect(tablet.page.locator(".stage .board .mark-close")).to_have_count(1)

    tablet.tap(*middle_of(tablet, ".close"))
    sums_to(tablet, "30 − 15 = 15")
    expect(tablet.page.locator(".stage .board .mark-close")).to_have_count(0)
    assert not match.rounds.exists()

    tablet.save()
    tablet.shows(15, 0)
    is_on_photo(tablet, False)
    expect(phone.locator(".contender .figure")).to_have_text(["15", "0"])
    expect(phone.locator(".board-part .disc")).to_have_count(5)
    expect(phone.locator(".board-photo")).to_have_count(0)
    edit_tournament(actor, classic, shows_photos=True)
    phone.reload()
    phone.locator(".board-photo").scroll_into_view_if_needed()
    phone.wait_for_function("() => document.querySelector('.board-photo').naturalWidth > 0")

    tablet.page.locator("#rounds [data-act=correct]").tap()
    is_on_photo(tablet)
    tablet.page.locator("[data-field=twenties_b][data-step='1']").tap()
    tablet.save()
    tablet.shows(0, 5)
    assert match.rounds.current().get().photo == match.rounds.get(is_current=False).photo != ""


def test_a_photo_is_one_edit_that_keeps_the_twenties_and_outlives_a_reload(classic, tablet_at):
    tablet = tablet_at(classic)
    tablet.tap(0, 0)
    tablet.tap(FIVE, 0)
    for _same_file in range(2):
        take(tablet, photo_of(*USUAL))
        sums_to(tablet, "45 − 15 = 30")
        tablet.page.reload()
        is_on_photo(tablet)
        tablet.undo("The photo")
        sums_to(tablet, "25 − 0 = 25")
        is_on_photo(tablet, False)


def test_one_tap_swaps_the_colours_and_another_device_knows(classic, tablet_at):
    tablet = tablet_at(classic)
    take(tablet, photo_of(*USUAL))
    tablet.says(".sum", match_of(classic).team_a.name)
    second = match_of(classic).team_b.name
    tablet.press("Swap colours")
    tablet.says(".sum", second)
    tablet.undo("Colours and seats")
    tablet.says(".sum", match_of(classic).team_a.name)
    tablet.press("Swap the sides")
    tablet.save()
    tablet.shows(0, 10)

    other = tablet_at(classic)
    take(other, photo_of(*USUAL))
    other.says(".sum", second)
    other.save()
    other.shows(0, 20)


def test_a_disc_in_the_hole_must_be_answered_for(classic, tablet_at):
    tablet = tablet_at(classic)
    take(tablet, photo_of(*USUAL, IN_THE_HOLE))
    tablet.says("[data-question=hole]", f"Does {match_of(classic).team_a.name} have a disc")
    tablet.mode("Counts")
    tablet.save()
    tablet.says("#said", "Answer the question")
    for answer, total in (("already counted", 25), ("Not fully in", 40), ("Add a twenty", 45)):
        tablet.press(answer)
        sums_to(tablet, f"{total} − 15 = {total - 15}")
        tablet.undo("The last answer")
    tablet.press("Add a twenty")
    tablet.press("Swap colours")
    tablet.save()
    tablet.shows(0, 30)


def test_discs_of_one_colour_are_given_to_the_side_that_the_referee_names(classic, tablet_at):
    tablet = tablet_at(classic)
    take(tablet, photo_of(*DARK, (0, 0, False)))
    tablet.page.locator("[data-act=whose][data-side=a]").tap()
    tablet.press("Add a twenty")
    tablet.page.locator("[data-act=hole][data-side=a]").tap()
    tablet.save()
    tablet.shows(35, 0)
    assert match_of(classic).light_side == "b"


def test_too_many_discs_are_shown_for_mending(actor, tablet_at):
    tablet = tablet_at(make_event(actor, 2, stage(format="classic discs=6")))
    more = [(x, 110, True) for x in (-100, -50, 50, 100)]
    take(tablet, photo_of(*USUAL, *more, (-240, -40, True)))
    tablet.says(".too-many", "has 7 discs here, and a side has only 6")
    tablet.save()
    tablet.says(".refusal", "That is 7 discs")
    tablet.tap(*middle_of(tablet, ".light"))
    tablet.press("Other colour")
    expect(tablet.page.locator(".stage .board .disc.dark")).to_have_count(3)
    tablet.save()
    expect(tablet.page.locator("#rounds .saved .round")).to_have_count(1)


def test_holding_a_close_disc_magnifies_it_and_changes_no_call(classic, tablet_at):
    tablet = tablet_at(classic)
    take(tablet, photo_of(*USUAL, CLOSE))
    is_on_photo(tablet)
    lift = tablet.touch(middle_of(tablet, ".close"))
    expect(tablet.page.locator("#magnifier .photo")).to_be_visible()
    lift()
    tablet.says("[data-act=call]", "Call it 5")
    sums_to(tablet, "35 − 15 = 20")


def test_a_refusal_says_why_and_without_the_server_tapping_works(classic, tablet_at):
    tablet = tablet_at(classic)
    take(tablet, b"not a picture")
    tablet.says(".refusal", "not a JPEG or PNG")

    take(tablet, blank())
    tablet.says(".refusal", "No board")
    tablet.cut()
    take(tablet, photo_of(*USUAL))
    tablet.says(".refusal", "out of reach")
    tablet.tap(FIFTEEN, 0)
    tablet.save()
    tablet.shows(15, 0, provisional=True)
    tablet.cut(False)
    tablet.shows(15, 0)


def test_a_large_picture_is_shrunk_before_it_is_sent(classic, tablet_at):
    tablet = tablet_at(classic)
    tablet.page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = (url, options) => {
                if (options?.body instanceof Blob) window.sent = options.body;
                return real(url, options);
            };
        }"""
    )
    take(tablet, blank((4000, 3000)))
    tablet.says(".refusal", "No board")
    sent = tablet.page.evaluate("async () => [...new Uint8Array(await sent.arrayBuffer())]")
    assert Image.open(io.BytesIO(bytes(sent))).size == (LONGER_SIDE, LONGER_SIDE * 3 // 4)


def test_a_late_count_replaces_what_was_tapped_meanwhile_only_if_asked(classic, tablet_at):
    tablet = tablet_at(classic)
    let_go = take_slowly(tablet, photo_of(*USUAL))
    tablet.tap(FIVE, 0)
    let_go()
    expect(tablet.page.locator("[data-question=offer]")).to_be_visible()
    tablet.has_discs(5)
    tablet.press("Use the photo")
    sums_to(tablet, "25 − 15 = 10")


def test_a_late_count_lands_on_no_other_round(actor, classic, tablet_at):
    tablet = tablet_at(classic)
    let_go = take_slowly(tablet, photo_of(*USUAL))
    play(actor, match_of(classic), totals(5, 0))
    tablet.says("#said", "The round has changed")
    let_go()
    tablet.tap(FIVE, 0)
    tablet.has_discs(5)
    is_on_photo(tablet, False)


def test_a_late_count_waits_for_its_own_match(actor, tablet_at):
    tablet = tablet_at(make_event(actor, 4, stage(format="classic")))
    let_go = take_slowly(tablet, photo_of(*USUAL))
    tablet.page.locator("#seats [data-board='2']").tap()
    tablet.says(".where", "Board 2")
    let_go()
    tablet.tap(FIVE, 0)
    tablet.has_discs(5)
    tablet.page.locator("#seats [data-board='1']").tap()
    sums_to(tablet, "25 − 15 = 10")


def test_a_question_fits_a_phone_and_axe_finds_no_serious_fault(actor, tablet_at, axe):
    tournament = make_event(actor, [f"A{LONG} / B{LONG}", f"C{LONG} / D{'w' * 49}"])
    tablet = tablet_at(tournament, size="phone")
    take(tablet, photo_of(*DARK, (0, 0, False)))
    for answer in (
        "[data-act=whose][data-side=b]",
        "[data-is=twenty]",
        "[data-act=hole][data-side=b]",
    ):
        expect(tablet.page.locator(answer)).to_be_visible()
        assert serious_faults(axe, tablet.page) == []
        assert tablet.page.evaluate("document.documentElement.scrollWidth") <= 360
        tablet.page.locator(answer).tap()
    assert axe.run(tablet.page, options={"runOnly": ["region"]}).violations_count == 0


def test_discs_whose_colours_are_hard_to_tell_apart_are_marked_as_doubtful(classic, tablet_at):
    tablet = tablet_at(classic)
    take(tablet, render(USUAL, light=(44, 48, 84), dark=BLACK))
    is_on_photo(tablet)
    expect(tablet.page.locator(".stage .board .mark-doubtful")).to_have_count(4)


def test_save_asks_while_the_photo_is_being_counted(classic, tablet_at):
    tablet = tablet_at(classic)
    let_go = take_slowly(tablet, photo_of(*USUAL))
    tablet.tap(0, 0)
    tablet.more("End on time")
    tablet.says("#said", "not in yet")
    tablet.save()
    tablet.says("#said", "not in yet")
    let_go()
    sums_to(tablet, "45 − 15 = 30")
    expect(tablet.page.locator("#said")).to_be_hidden()
    tablet.save()
    tablet.shows(30, 0)


def test_a_photo_that_hangs_holds_up_no_round(classic, tablet_at):
    tablet = tablet_at(classic)
    take_slowly(tablet, photo_of(*USUAL))
    tablet.tap(0, 0)
    tablet.save()
    tablet.page.locator("#said button").tap()
    tablet.shows(20, 0)
    take_slowly(tablet, photo_of(*USUAL))
    tablet.tap(FIVE, 0)
    tablet.save()
    tablet.says("#said", "not in yet")
    tablet.page.locator("#said button").tap()
    tablet.shows(25, 0)
    take_slowly(tablet, photo_of(*USUAL))
    tablet.save_totals(10, 0)
    tablet.shows(35, 0)


def test_a_reload_while_counting_does_not_blame_the_server(classic, tablet_at):
    tablet = tablet_at(classic)
    take_slowly(tablet, photo_of(*USUAL))
    tablet.page.reload()
    tablet.says(".refusal", "Take it again")


def test_a_count_waits_behind_a_correction(actor, classic, tablet_at):
    play(actor, match_of(classic), totals(5, 0))
    tablet = tablet_at(classic)
    let_go = take_slowly(tablet, photo_of(*USUAL))
    tablet.page.locator("#rounds [data-act=correct]").tap()
    let_go()
    sums_to(tablet, "5 − 0 = 5")
    tablet.page.locator(".cancel").tap()
    sums_to(tablet, "25 − 15 = 10")
