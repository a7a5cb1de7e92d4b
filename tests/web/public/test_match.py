import pytest
from django.urls import reverse

from scorekeeper.rules.board import Point
from scorekeeper.rules.shots import Shot
from scorekeeper.services.matches import scoring, shots
from tests.events import command, make_event, match_of, play, points, result, stage, totals

from .hall import shoot, words


def watched(client, match):
    return words(client, "public:match", match.tournament.slug, match.pk)


def test_the_rounds_add_up_as_a_person_would_check_them(client, actor):
    match = match_of(make_event(actor, 2, stage(format="classic")), "P1")
    play(actor, match, totals(45, 25, (1, 0)), totals(10, 40))

    assert "1 +20 45 (1 × 20) +0 H 25 20–0 2 +0 H 10 +30 40 20–30" in watched(client, match)


def test_each_game_of_a_best_of_has_its_own_lines_on_the_chart(client, actor):
    tournament = make_event(actor, 2, stage(format="best-of-3"))
    match = play(actor, match_of(tournament, "P1"), *[points(2, 0)] * 3, points(0, 2))

    html = client.get(reverse("public:match", args=[tournament.slug, match.pk])).text

    assert html.count("<polyline") == 4
    assert "Best of 3 games to 5 6–0" in watched(client, match)


def test_a_warning_for_seated_play_is_shown(client, actor):
    match = match_of(make_event(actor, 2), "P1")
    assert "Seated play" not in watched(client, match)

    shots.record_incident(actor, match, command(match), 1, "moved-table", "warning")

    assert f"Round 1 {match.team_b.name} · Moved the table · Warning" in watched(client, match)


def test_the_rounds_of_a_forfeited_match_are_kept_but_do_not_count(client, actor):
    match = play(actor, match_of(make_event(actor, 2), "P1"), points(2, 0))
    scoring.declare(actor.agreeing(), match, command(match), "forfeit", "b")

    text = watched(client, match)

    assert f"{match.team_b.name} Winner" in text
    assert "These rounds do not count" in text


def test_only_a_round_kept_shot_by_shot_has_a_replay(client, actor):
    tournament = make_event(actor, 2)
    match = play(actor, match_of(tournament, "P1"), points(2, 0))

    replay = reverse("public:replay", args=[tournament.slug, match.pk, 1])

    assert client.get(replay).status_code == 404


def test_the_strip_keeps_a_result_up_until_the_next_match_begins(client, actor):
    tournament = make_event(actor, 3)
    first, second, _third = tournament.matches.all()
    result(actor, tournament, first.team_a.name, first.team_b.name, (6, 2))
    text = words(client, "public:strip", tournament.slug, 1)
    assert f"Next: {second.team_a} v {second.team_b} {first.team_a} 6 {first.team_b} 2" in text

    play(actor, second, points(0, 2))

    text = words(client, "public:strip", tournament.slug, 1)
    assert f"Round 2 {second.team_a} 0 {second.team_b} 2" in text


def test_the_rules_are_made_from_the_events_own_settings(client, actor):
    pools = stage(format="classic target=150 discs=10", minutes=12, tiebreaks=["wins"])
    playoffs = stage("single_elimination", "race-7", final_format="race-13", cut=2)

    text = words(client, "public:rules", make_event(actor, 4, pools, playoffs).slug)

    for sentence in (
        *("Each side has 10 discs.", "The first side to 150 wins.", "12 minutes"),
        *("in order: Wins, Shoot-out.", "The top 2 qualify.", "Final: Race to 13."),
        *("Clear of the 15 line: 15", "Touching the 15 line: 10", "Touching the 10 line: 5"),
    ):
        assert sentence in text
    assert "In doubles" not in text


def kept_shot_by_shot(actor):
    """The second shot knocks the first disc into the hole. It ends 20–15."""
    match = match_of(make_event(actor, 2, stage(format="tournament discs=1")), "P1")
    shoot(actor, match, 1, Point(50, 0))
    shots.record_shot(actor, match, command(match), Shot({1: "hole", 2: Point(0, 50)}, True))
    return match


def replayed(client, match):
    return words(client, "public:replay", match.tournament.slug, match.pk, 1)


def test_a_twenty_knocked_in_for_the_opponent_is_named_as_theirs(client, actor):
    match = kept_shot_by_shot(actor)

    text = replayed(client, match)

    assert f"{match.team_b}. Valid: an opposing disc was hit. 1 twenty for {match.team_a}" in text
    assert "corrected" not in text


@pytest.mark.parametrize(
    ("correction", "a", "b"), [(totals(5, 10), "5", "10"), (points(0, 2), "+0", "+2")]
)
def test_the_replay_of_a_corrected_round_says_so_and_ends_on_what_counts(
    client, actor, correction, a, b
):
    match = kept_shot_by_shot(actor)
    scoring.correct_round(actor.agreeing(), match, command(match), 1, correction)

    text = replayed(client, match)

    assert "score was corrected after its shots were kept" in text
    assert f"The corrected score {match.team_a} {a} {match.team_b} {b} Projector" in text
