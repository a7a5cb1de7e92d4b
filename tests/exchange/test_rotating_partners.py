"""A night of rotating partners goes out in files, and comes back the same."""

import json

import pytest

from scorekeeper.exchange.archives.reading import read_archive
from scorekeeper.exchange.archives.writing import write_archive
from scorekeeper.models import Appearance, Match
from scorekeeper.queries.event import load_event
from scorekeeper.rules.refusals import Invalid
from scorekeeper.services.entrants.entering import add_entrants
from scorekeeper.services.entrants.withdrawals import withdraw
from scorekeeper.services.importing.archive_import import import_archive
from scorekeeper.services.importing.parsed_results import BadRows
from scorekeeper.services.schedule.late_entries import fit_in_team
from tests.events import entrant, play, points, stage, table, team
from tests.exchange.test_round_trips import assert_is_opened_from, brought_in, shown
from tests.rotating import draw_knockout, make_night, play_night

HEADER = "side_a,side_b,points_a,points_b\n"


@pytest.fixture
def night(actor):
    """With a latecomer, a leaver, and a doubles knockout that is under way."""
    names = ["Ash", "Elm", "Fir", "Oak", "Yew", "Birch", "Larch", "Rowan", "Hazel"]
    knockout = stage("single_elimination", cut=6, paired_up=True, strong_with_weak=True)
    night = make_night(actor, names, knockout, slots=4)
    play_night(actor, night, until_slot=1)
    fit_in_team(actor, *add_entrants(actor, night, [entrant("Willow")]))
    play_night(actor, night, until_slot=2)
    withdraw(actor, team(night, "Oak"), "annulled")
    play_night(actor, night)
    draw_knockout(actor, night)
    semifinal = load_event(night.pk).current.matches[0]
    play(actor, Match.objects.get(pk=semifinal.id), *[points(2, 0)] * 4)
    return night


def test_its_results_read_back(night, run, tmp_path):
    run("export", night.slug, "results", tmp_path / "results.csv")
    content = (tmp_path / "results.csv").read_bytes()
    copy, _report = brought_in(content)

    for name in ("standings", "places", "twenties"):
        assert shown(copy, name) == shown(night, name)
    assert [m.title for m in load_event(copy.pk).matches] == [
        m.title for m in load_event(night.pk).matches
    ]
    played = Appearance.objects.filter(match__tournament=copy).count()
    assert played == Appearance.objects.filter(match__tournament=night).count() == 4 * 9
    assert brought_in(content, night)[1].matches == 0


def test_its_archive_opens(night, actor):
    archive = write_archive(night)

    assert_is_opened_from(archive, import_archive(actor, read_archive(archive)))


@pytest.mark.parametrize("partner", [lambda match: None, lambda match: match["team_b"]])
def test_an_archive_with_a_broken_side_is_refused(actor, partner):
    archive = json.loads(write_archive(make_night(actor, 4)))
    archive["match"][0]["partner_a"] = partner(archive["match"][0])

    with pytest.raises(Invalid, match="damaged"):
        import_archive(actor, read_archive(json.dumps(archive).encode()))


def test_a_sheet_whose_partners_change_is_read_as_rotating_partners(organizer):
    rows = "Ash/Elm,Fir/Oak,8,0\nAsh/Fir,Elm/Oak,6,2\nOak/Ash,Elm/Fir,4,4\n"
    night, _report = brought_in((HEADER + rows).encode())

    assert (night.team_size, night.stages.get().kind) == (1, "rotating_partners")
    assert table(night) == [(1, "Ash", 18), (2, "Elm", 14), (3, "Fir", 10), (4, "Oak", 6)]


def test_a_sheet_fills_in_a_drawn_match_whichever_way_round_it_is_written(actor):
    night = make_night(actor, ["Ash", "Elm", "Fir", "Oak"])
    a, b = load_event(night.pk).matches[1].people
    brought_in(f"{HEADER}{b[1]} / {b[0]},{a[1]} / {a[0]},6,2\n".encode(), night)

    assert [(m.score_a, m.score_b) for m in load_event(night.pk).matches] == [
        (0, 0),
        (2, 6),
        (0, 0),
    ]


@pytest.mark.parametrize("row", ["Ash,Elm / Fir,8,0", "Ash / Elm,Ash / Fir,8,0"])
def test_a_match_without_four_players_is_refused_by_its_row(actor, row):
    night = make_night(actor, ["Ash", "Elm", "Fir", "Oak"])

    with pytest.raises(BadRows, match="Row 2: Here a match has four different players"):
        brought_in(f"{HEADER}{row}\n".encode(), night)
