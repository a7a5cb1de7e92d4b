from itertools import permutations

import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.queries.log import SENTENCES, describe
from scorekeeper.queries.progress import next_step
from scorekeeper.queries.qualifiers import qualifier_changes
from scorekeeper.rules.refusals import Conflict
from scorekeeper.services.change import NeedsConsent
from scorekeeper.services.entrants import entering
from scorekeeper.services.matches import scoring, undoing
from scorekeeper.services.schedule.drawing import decide_tie, draw, let_draw_stand, set_aside_draw
from scorekeeper.services.take_back import take_back
from tests.events import (
    command,
    entrant,
    make_event,
    match_of,
    pairs,
    play,
    play_by_seed,
    points,
    result,
    stage,
    table,
    team,
)


@pytest.fixture
def semifinal_set(actor):
    tournament = make_event(actor, 8, stage("single_elimination"))
    result(actor, tournament, "P1", "P8")
    result(actor, tournament, "P4", "P5")
    return tournament


def test_a_changed_quarter_final_puts_the_new_winner_in_the_semifinal(actor, semifinal_set):
    with pytest.raises(NeedsConsent, match="P1 v P4 becomes P1 v P5"):
        result(actor, semifinal_set, "P5", "P4")
    result(actor.agreeing(), semifinal_set, "P5", "P4")

    assert {"P1", "P5"} in pairs(semifinal_set)
    assert {"P1", "P4"} not in pairs(semifinal_set)


def test_once_the_semifinal_has_scores_it_lists_what_would_be_reset_and_asks(actor, semifinal_set):
    result(actor, semifinal_set, "P4", "P1", (6, 2))
    with pytest.raises(NeedsConsent) as asked:
        result(actor, semifinal_set, "P5", "P4")
    assert asked.value.consequences[1:] == [
        "P1 v P4 (2–6) is reset, and becomes P1 v P5.",
        "P4 v to be decided becomes to be decided v to be decided.",
    ]
    before = pairs(semifinal_set)

    result(actor.agreeing(asked.value.token), semifinal_set, "P5", "P4")
    assert match_of(semifinal_set, "P1", "P5").state == "ready"
    assert sum("P4" in pair for pair in pairs(semifinal_set)) == 1

    take_back(actor.agreeing(), semifinal_set.log.get(action="card-replaced"))
    assert pairs(semifinal_set) == before
    assert match_of(semifinal_set, "P1", "P4").score_b == 6


def test_a_correction_that_keeps_the_winner_resets_nothing(actor, semifinal_set):
    semifinal = play(actor, match_of(semifinal_set, "P1", "P4"), points(2, 0))
    version = semifinal.version
    result(actor.agreeing(), semifinal_set, "P4", "P5", (5, 3))
    semifinal.refresh_from_db()
    assert (semifinal.version, semifinal.score_a) == (version, 2)


@pytest.fixture
def top_8_drawn(actor):
    tournament = make_event(actor, 12, stage(), stage("single_elimination", name="Top 8", cut=8))
    for weaker in ("P9", "P10", "P11", "P12"):
        result(actor, tournament, "P8", weaker, (8, 0) if weaker == "P12" else (5, 3))
    for first, second in [(9, 10), (9, 11), (10, 11), (9, 12), (10, 12), (11, 12)]:
        result(actor, tournament, f"P{first}", f"P{second}", (5, 3) if first == 9 else (4, 4))
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    with pytest.raises(NeedsConsent) as asked:
        result(actor, tournament, "P8", "P12", (0, 8))
    assert "P8 drops out of Top 8." in asked.value.consequences
    return tournament


def drop_the_eighth(actor, tournament):
    result(actor.agreeing(), tournament, "P8", "P12", (0, 8))
    result(actor.agreeing(), tournament, "P8", "P9", (0, 8))
    assert [row[1] for row in table(tournament, stage=0)][7::4] == ["P9", "P8"]
    event = load_event(tournament.pk)
    assert qualifier_changes(event, event.current) == [
        "P9 now qualifies for Top 8.",
        "P8 drops out of Top 8.",
    ]
    return event.current.stage


def test_a_correction_that_drops_8th_to_12th_can_be_followed_by_a_redraw(actor, top_8_drawn):
    set_aside_draw(actor, drop_the_eighth(actor, top_8_drawn))
    draw(actor, top_8_drawn)
    assert {"P1", "P9"} in pairs(top_8_drawn)


def test_or_the_draw_can_be_let_stand(actor, top_8_drawn):
    let_draw_stand(actor, drop_the_eighth(actor, top_8_drawn))
    event = load_event(top_8_drawn.pk)
    assert qualifier_changes(event, event.current) == []
    assert {"P1", "P8"} in pairs(top_8_drawn)


@pytest.mark.parametrize("order", list(permutations("ABC")))
def test_head_to_head_among_three_does_not_depend_on_the_input_order(actor, order):
    tournament = make_event(actor, [*order, "D"], stage(tiebreaks=["head-to-head"]))
    for first, second, won in ["AB6", "BC5", "CA5", "AD5", "BD7", "CD6"]:
        result(actor, tournament, first, second, (int(won), 8 - int(won)))

    assert table(tournament)[:3] == [(1, "A", 14), (2, "C", 14), (3, "B", 14)]
    (reason,) = load_event(tournament.pk).current.pools[0].rows[0].reasons
    assert (reason.tiebreak, [value for _team, value in reason.values]) == (
        "head-to-head",
        [9, 8, 7],
    )


def test_advancing_waits_for_a_decision_which_lapses_if_a_correction_ends_the_tie(actor):
    tournament = make_event(actor, 9, stage(), stage("single_elimination", cut=8))
    result(actor, tournament, "P8", "P9", (4, 4))
    play_by_seed(actor, tournament)
    assert table(tournament)[7:] == [(8, "P8", 4), (8, "P9", 4)]
    with pytest.raises(Conflict, match="P8, P9 are level"):
        draw(actor, tournament)

    order = [team(tournament, "P9").pk, team(tournament, "P8").pk]
    decide_tie(actor, tournament.stages.first(), order, "shoot-out")
    assert table(tournament)[7:] == [(8, "P9", 4), (9, "P8", 4)]
    assert next_step(load_event(tournament.pk)).kind == "draw"

    result(actor.agreeing(), tournament, "P8", "P9", (5, 3))
    assert table(tournament)[7:] == [(8, "P8", 5), (9, "P9", 3)]


def test_teams_that_are_not_level_cannot_be_ruled_on(actor):
    tournament = make_event(actor, 2)
    result(actor, tournament, "P1", "P2")
    order = [team(tournament, "P2").pk, team(tournament, "P1").pk]
    with pytest.raises(Conflict, match="not level"):
        decide_tie(actor, tournament.stages.get(), order, "ruling")


def test_unplayed_games_count_as_nothing(actor):
    tournament = make_event(actor, 4, stage(format="classic"))
    result(actor, tournament, "P3", "P4", (100, 40))
    rows = load_event(tournament.pk).current.pools[0].rows
    assert sorted((row.played, row.points, row.draws) for row in rows) == [
        (0, 0, 0),
        (0, 0, 0),
        (1, 0, 0),
        (1, 2, 0),
    ]


def test_changes_to_one_match_are_taken_back_in_reverse_order(actor):
    tournament = make_event(actor, 2)
    match = play(actor, match_of(tournament), points(2, 0), points(1, 1))
    second, first = tournament.log.filter(action="round")
    with pytest.raises(Conflict, match=r"Take this back first: .* round 2, 1 – 1"):
        take_back(actor, first)

    seen = command(match).version
    take_back(actor, second)
    take_back(actor, first)
    assert command(match).version > seen
    assert (match.state, match.rounds.count()) == ("ready", 2)
    assert describe(tournament.log.first()).startswith("Took back: ")
    with pytest.raises(Conflict, match="already has been"):
        take_back(actor, first)


def test_a_draw_cannot_be_taken_back_from_under_a_score(actor):
    tournament = make_event(actor, 4)
    drawn = tournament.log.get(action="drawn")
    match = play(actor, match_of(tournament), points(2, 0))
    with pytest.raises(Conflict, match="rests on that"):
        take_back(actor, drawn)

    take_back(actor, tournament.log.get(action="round"))
    take_back(actor, drawn)
    assert load_event(tournament.pk).current is None
    with pytest.raises(Conflict, match="set aside when the draw changed"):
        scoring.record_round(actor, match, command(match), points(2, 0))


def test_an_entry_cannot_be_taken_back_from_under_the_draw(actor):
    tournament = make_event(actor, 4)
    with pytest.raises(Conflict, match="Drew Round robin"):
        take_back(actor, tournament.log.get(action="entered"))


def test_a_removed_entrant_can_be_brought_back(actor):
    tournament = make_event(actor, 3, drawn=False)
    entering.remove_entrant(actor, team(tournament, "P2"))
    take_back(actor, tournament.log.first())
    assert entering.add_entrants(actor, tournament, [entrant("P2")]) == []


def test_every_logged_action_of_a_match_reads_as_a_sentence(actor, semifinal_set):
    for entry in semifinal_set.log.all():
        assert entry.action in SENTENCES
        assert "%(" not in describe(entry)


def test_a_match_whose_sides_change_forgets_who_had_sat_down_to_it(actor, semifinal_set):
    semifinal = play(actor, match_of(semifinal_set, "P1", "P4"), points(2, 0))
    undoing.undo(actor, semifinal, command(semifinal))
    result(actor.agreeing(), semifinal_set, "P5", "P4")

    play(actor, semifinal, points(2, 0))
    played = semifinal.appearances.filter(is_current=True)
    assert [each.player.name for each in played] == ["P1", "P5"]


def test_undoing_a_result_and_entering_another_still_asks_about_the_qualifiers(actor):
    tournament = make_event(actor, 3, stage(), stage("single_elimination", cut=2))
    play_by_seed(actor, tournament)
    draw(actor, tournament)
    match = match_of(tournament, "P2", "P3")
    undoing.undo(actor.agreeing(), match, command(match))
    with pytest.raises(NeedsConsent, match="P3 now qualifies"):
        result(actor, tournament, "P3", "P2")


def test_a_tie_across_pools_that_decides_a_seeding_waits_for_a_decision(actor):
    tournament = make_event(actor, 6, stage(pool_count=2), stage("single_elimination", cut=4))
    play_by_seed(actor, tournament)
    with pytest.raises(Conflict, match="P1, P2 are level"):
        draw(actor, tournament)
