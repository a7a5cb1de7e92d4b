from datetime import date
from random import Random

import pytest

from scorekeeper.models import Invitation, Match, Tournament
from scorekeeper.queries.calendar import today_in
from scorekeeper.queries.estimate import estimate
from scorekeeper.queries.event import load_event
from scorekeeper.services.events.presets import PRESETS
from scorekeeper.services.events.stages import SETTINGS
from scorekeeper.services.schedule.drawing import draw
from scorekeeper.services.simulation import play_to_the_end
from tests.events import make_event, play_by_seed, stage

from .pages import as_shown, text_of, url

NEW = {"name": "Maple Cup", "team_size": 1, "first_board": 1, "time_zone": "Pacific/Auckland"}


def test_a_new_tournament_starts_as_a_classic_club_night_today(olga):
    shown = as_shown(olga.client.get("/new/").context["form"])
    answer = olga.client.post("/new/", {**shown, **NEW})
    tournament = Tournament.objects.get()
    assert answer.url == url("entrants", tournament)
    assert tournament.stages.get().format == "classic target=100 discs=12"
    assert tournament.date == today_in("Pacific/Auckland")


def test_names_pasted_into_a_new_tournament_go_on_to_their_preview(olga):
    fields = {**NEW, "preset": "ontario", "text": "Ana Alder\nBo Birch"}
    assert "Bo Birch" in text_of(olga.client.post("/new/", fields, follow=True))


def test_a_quick_match_lands_on_the_referees_screen(olga):
    fields = {"a": "Ana", "partner_a": "Bo", "b": "Cy", "partner_b": "Di", "format": "classic"}
    answer = olga.client.post("/quick-match/", fields)
    match = Match.objects.get()
    assert answer.url == f"/t/{match.tournament.slug}/score/{match.pk}/"
    assert (match.team_a.name, match.team_b.name) == ("Ana / Bo", "Cy / Di")


def test_a_quick_match_of_three_is_refused_and_keeps_the_names(olga):
    fields = {"a": "Ana", "partner_a": "Bo", "b": "Cy", "format": "classic"}
    answer = olga.client.post("/quick-match/", fields)
    assert "or two a side for doubles" in answer.text
    assert 'value="Bo"' in answer.text


def test_repeating_offers_the_last_events_players_first(olga, actor):
    make_event(actor, ["Old Oak", "Old Ash"], date=date(2020, 1, 1))
    earlier = make_event(actor, ["Bo", "Ana"], date=date(2020, 1, 8), board_count=3)
    page = olga.post("repeat", earlier)
    regulars = page.context["regulars"]
    assert [player.name for player in regulars.of_last_event] == ["Ana", "Bo"]
    assert [player.name for player in regulars.others] == ["Old Ash", "Old Oak"]
    assert page.context["tournament"].board_count == 3


def test_overlapping_boards_are_warned_of_until_they_are_parted(olga, actor):
    make_event(actor, name="Juniors", board_count=4)
    tournament = make_event(actor, drawn=False, board_count=4)
    page = olga.get("settings", tournament)
    assert "Juniors uses some of the same boards" in text_of(page)
    page = olga.post("settings", tournament, **{**as_shown(page.context["form"]), "first_board": 5})
    assert "same boards" not in text_of(page)


def test_a_refused_setting_shows_beside_the_form(olga, actor):
    tournament = make_event(actor)
    page = olga.post("settings", tournament, **{**NEW, "team_size": 2})
    assert "cannot change once there are pairs or a draw" in page.text
    assert 'value="Maple Cup"' in page.text


def save_stage(olga, tournament, name, *arguments, **changes):
    form = olga.get(name, tournament, *arguments).context["form"]
    return olga.post(name, tournament, *arguments, **{**as_shown(form, *form.parts()), **changes})


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize(
    ("preset", "names"),
    [(preset, 8) for preset in PRESETS]
    + [(preset, ["A/B", "C/D"]) for preset in PRESETS if preset != "rotating-partners"],
)
def test_saving_a_stage_untouched_changes_nothing(olga, actor, preset, names):
    tournament = make_event(actor, names, *PRESETS[preset].stages(1 if names == 8 else 2))
    before = list(tournament.stages.values(*SETTINGS))
    for each in tournament.stages.all():
        assert save_stage(olga, tournament, "stage", each.pk).redirect_chain
    assert list(tournament.stages.values(*SETTINGS)) == before


def test_a_stage_is_edited_with_plain_controls(olga, actor):
    tournament = make_event(actor, 11, stage(format="classic"), drawn=False, board_count=3)
    changes = {"kind": "fixed_games", "slots": 4, "format-target": 50, "tiebreak_0": "wins"}
    page = text_of(save_stage(olga, tournament, "stage", tournament.stages.get().pk, **changes))
    assert "4 games each · Classic, first to 50 · Tie-breaks: Wins" in page
    assert "22 matches in all" in page


def test_playoffs_are_added_with_a_format_for_the_final_and_removed(olga, actor):
    tournament = make_event(actor, 6)
    final = {"kind": "race", "race_to": 11, "even_rounds": "on", "discs": 10}
    save_stage(olga, tournament, "add-stage", **{f"final_format-{k}": v for k, v in final.items()})
    added = tournament.stages.last()
    assert (added.kind, added.cut) == ("single_elimination", 4)
    assert added.final_format == "race-11 discs=10 even"
    assert "Playoffs" not in text_of(olga.post("remove-stage", tournament, added.pk))


@pytest.mark.parametrize(
    "hidden",
    [
        {"format-rounds": 0, "final_format-games": "x"},
        {"slots": 0},
        {"final_format-kind": "best-of", "final_format-games": 4},
        {"kind": "single_elimination", "walkover_points": -1},
        {"kind": "single_elimination", "tiebreak_0": "wins", "tiebreak_1": "wins"},
        {"grouping": "same_pools", "pool_count": 0, "pool_size": 1},
    ],
)
def test_what_the_choices_hide_cannot_get_a_stage_refused(olga, actor, hidden):
    tournament = make_event(actor, 4, stage(), stage(), drawn=False)
    changes = {"format-kind": "classic", **hidden}
    save_stage(olga, tournament, "stage", tournament.stages.last().pk, **changes)
    assert tournament.stages.last().match_format.kind == "classic"


def test_an_estimate_under_an_hour_is_in_minutes(olga, actor):
    tournament = make_event(actor, 2, stage(minutes=8), drawn=False)
    assert "1 match: about 10 min" in text_of(olga.get("settings", tournament))


def test_an_impossible_format_is_refused_with_the_reason(olga, actor):
    tournament = make_event(actor, drawn=False)
    changes = {"format-kind": "best-of", "format-games": 4}
    page = save_stage(olga, tournament, "stage", tournament.stages.get().pk, **changes)
    assert "an odd number of games" in page.text


@pytest.mark.exhaustive(on="sqlite")
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("size", [5, 14])
def test_the_estimate_counts_the_matches_that_are_then_played(actor, preset, size):
    stages = PRESETS[preset].stages(1)
    for each in stages:
        each.format, each.final_format = "race-1", ""
    tournament = make_event(actor, size, *stages, drawn=False)
    expected = estimate(load_event(tournament.pk)).matches
    play_to_the_end(tournament, Random(1))
    assert len(load_event(tournament.pk).matches) == expected


def test_too_few_boards_make_a_longer_day(actor):
    def length(boards):
        tournament = make_event(actor, 12, stage(minutes=8), drawn=False, board_count=boards)
        return estimate(load_event(tournament.pk)).hours_and_minutes

    assert (length(6), length(3)) == ((1, 50), (3, 40))


def test_a_co_organizer_is_invited_and_removed(olga, actor, stranger):
    tournament = make_event(actor)
    page = olga.post("invite", tournament)
    invitation = Invitation.objects.get()
    assert f"/invite/{invitation.secret}/" in page.text
    assert invitation.secret not in olga.post("cancel-invitation", tournament, invitation.pk).text
    tournament.organizers.add(stranger)
    assert "sven" not in text_of(
        olga.go_ahead(olga.post("remove-organizer", tournament, stranger.pk))
    )
    refused = olga.post("remove-organizer", tournament, tournament.owner_id)
    assert "owner cannot be removed" in refused.text


def test_a_club_nights_stage_offers_no_tiers_and_no_choice_of_prize(olga, actor):
    tournament = make_event(actor, drawn=False)
    page = olga.read("stage", tournament, tournament.stages.get().pk)
    assert "Tier" not in page
    assert "twenties prize" not in page


@pytest.mark.parametrize("typed", ["3, 2", "3 2", " 3+2 ", "3;2;"])
def test_sizes_that_do_not_fit_lead_from_the_draw_to_the_stage_and_back(olga, actor, typed):
    tournament = make_event(actor, 5, stage(pool_sizes=[3, 3]), drawn=False)
    assert "add up to 6, but its field is 5" in olga.read("desk", tournament)
    page = olga.get("draw", tournament)
    assert "add up to 6, but its field is 5" in text_of(page)

    form, address = page.context["form"], page.redirect_chain[-1][0]
    shown = as_shown(form, *form.parts())
    refused = olga.client.post(address, shown | {"pool_sizes": "3, two"})
    assert "Type whole numbers" in refused.text
    assert 'value="3, two"' in refused.text
    preview = olga.client.post(address, shown | {"pool_sizes": typed}, follow=True)
    assert [len(pool.teams) for pool in preview.context["plan"].pools] == [3, 2]


def test_a_drawn_stage_with_tiers_of_their_own_is_saved_as_it_was(olga, actor):
    own = {"A": {"cut": 7, "third_place": False, "final_format": "race-3"}, "B": {"cut": 0}}
    playoffs = stage("single_elimination", grouping="same_pools", tier_playoffs=own)
    tournament = make_event(actor, 4, stage(pool_sizes=[2, 2]), playoffs)
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    before = list(tournament.stages.values(*SETTINGS))
    for each in tournament.stages.all():
        assert save_stage(olga, tournament, "stage", each.pk).redirect_chain
    assert list(tournament.stages.values(*SETTINGS)) == before
