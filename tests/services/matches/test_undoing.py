import pytest

from scorekeeper.queries.history import History
from scorekeeper.queries.log import describe
from scorekeeper.queries.scorecards import scorecard
from scorekeeper.rules.board import Point
from scorekeeper.rules.refusals import Conflict
from scorekeeper.rules.shots import Shot
from scorekeeper.services.matches import scoring, shots, undoing
from scorekeeper.services.matches.commands import Stale
from scorekeeper.services.take_back import take_back
from tests.events import command, make_event, match_of, play, result, stage, totals

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(actor):
    return match_of(make_event(actor, ["Ane", "Bo"], stage(format="classic")))


def history(match):
    match.refresh_from_db()
    return History(scorecard(match, 1))


def labels(match):
    return [move.step.label for move in history(match).done]


def undo(actor, match):
    undoing.undo(actor, match, command(match), history(match).done[0].step.id)


def redo(actor, match):
    undoing.redo(actor, match, command(match), history(match).undone[0].step.id)


def warn(actor, match, seat=0, penalty="warning"):
    shots.record_incident(actor, match, command(match), seat, "left-chair", penalty)


def test_every_step_is_undone_and_redone_to_the_very_same_match(actor, match):
    actor = actor.agreeing()
    steps = {
        "Round 1": lambda: play(actor, match, totals(45, 25)),
        "Round 2": lambda: play(actor, match, totals(0, 10)),
        "The swap of round 1": lambda: scoring.swap_round(actor, match, command(match), 1),
        "Warning to Bo": lambda: warn(actor, match, 1),
        "Shot 1": lambda: shots.record_shot(actor, match, command(match), Shot({1: Point(50, 0)})),
        "Shot lost by Ane": lambda: warn(actor, match, 0, "shot"),
        "The removal of a penalty": lambda: shots.remove_incident(
            actor, match, "gone", match.incidents.first().pk
        ),
        "Forfeit": lambda: warn(actor, match, 0, "forfeit"),
        "Walkover": lambda: scoring.declare(actor, match, command(match), "walkover", "a"),
        "The typed card": lambda: scoring.record_card(
            actor, match, command(match), [totals(0, 60), totals(0, 60)]
        ),
        "The correction of round 1": lambda: scoring.correct_round(
            actor, match, command(match), 1, totals(100, 0)
        ),
    }

    def state():
        position = history(match).position
        return (
            position,
            match.state,
            match.score_a,
            match.score_b,
            match.appearances.current().count(),
        )

    states = [state()]
    for step in steps.values():
        step()
        states.append(state())
    assert labels(match) == list(steps)[::-1]
    for before in states[-2::-1]:
        undo(actor, match)
        assert state() == before
    for after in states[1:]:
        redo(actor, match)
        assert state() == after
    assert describe(match.log.first()) == "Ane – Bo: redid “The correction of round 1”."


def test_an_undo_hits_only_what_it_names(actor, match):
    play(actor, match, totals(45, 25))
    first = history(match).done[0].step.id
    play(actor, match, totals(0, 10))
    for target in (first, "never-arrived"):
        with pytest.raises(Stale):
            undoing.undo(actor, match, command(match), target)
    second = history(match).done[0].step.id
    warn(actor, match)
    undoing.undo(actor, match, command(match), second)
    assert (match.rounds.current().count(), match.incidents.current().count()) == (1, 1)

    play(actor, match, totals(5, 0))
    with pytest.raises(Stale):
        undoing.redo(actor, match, command(match), second)


def test_an_undo_that_names_nothing_takes_the_last_entry_with_its_penalty(actor, match):
    play(actor, match, totals(45, 25))
    scoring.swap_round(actor, match, command(match), 1)
    shots.record_incident(actor, match, command(match), 1, "left-chair", "shot", keeps_shots=True)
    with pytest.raises(Conflict, match="Undo it instead"):
        shots.remove_incident(actor, match, "no", match.incidents.get().pk)
    undoing.undo(actor, match, command(match))
    assert not match.incidents.current()
    undoing.undo(actor, match, command(match))
    assert not match.rounds.current()


def test_steps_that_no_receipt_tells_of_are_the_matchs_entries(actor, match):
    play(actor, match, totals(45, 25), totals(0, 10))
    scoring.end_on_time(actor, match, command(match))
    match.receipts.update(note=None)
    assert labels(match) == ["End on time", "Round 2", "Round 1"]
    for act in (undo, undo, redo):
        act(actor, match)
    assert labels(match) == ["Round 2", "Round 1"]


def test_what_the_log_took_back_is_no_longer_a_step(actor, match):
    play(actor, match, totals(45, 25))
    scoring.swap_round(actor, match, command(match), 1)
    take_back(actor, match.log.first())
    assert labels(match) == ["Round 1"]


def test_a_round_cannot_be_redone_for_other_teams(actor):
    event = make_event(actor, 4, stage("single_elimination", "race-3"))
    result(actor, event, "P1", "P4", (4, 0))
    result(actor, event, "P2", "P3", (4, 0))
    final = play(actor, match_of(event, "P1", "P2"), totals(45, 25))
    undo(actor, final)
    assert history(final).undone
    result(actor.agreeing(), event, "P1", "P4", (0, 4))
    assert not history(final).undone
