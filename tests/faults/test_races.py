"""Requests that arrive together end as if one had come first."""

import time
from functools import partial

from .scorers import ROUNDS_IN_A_GAME, Ledger, at_once, random_round

WRITERS = 8


def test_of_many_writers_on_one_match_just_one_wins_each_round(api, other_api):
    ledger = Ledger(api.start_event(2))
    (match,) = ledger.matches
    path, version = f"/matches/{match['id']}/rounds", match["version"]
    for number in range(ROUNDS_IN_A_GAME):
        # Each command is sent twice, so it races its own repeat as well as its rivals.
        rounds = [random_round(f"{number}-{n // 2}", version) for n in range(WRITERS)]
        routes = [api, other_api] * (WRITERS // 2)
        sends = (partial(via.send, path, each) for via, each in zip(routes, rounds, strict=True))
        replies = at_once(*sends)

        statuses = [status for status, _answer in replies]
        assert sorted(statuses) == [200, 200] + [409] * (WRITERS - 2)
        winner = statuses.index(200)
        assert (rounds[winner], replies[winner]) == (rounds[winner + 1], replies[winner + 1])
        ledger.acknowledge(match, rounds[winner], replies[winner][1])
        version = replies[winner][1]["version"]

    assert len(ledger) == ROUNDS_IN_A_GAME
    ledger.check_against(api)
    ledger.check_against(other_api)


def win_for(name, match):
    totals = {side: {"total": 100 if match[f"side_{side}"] == name else 0} for side in "ab"}
    return {"command_id": f"win for {name}", "version": match["version"], **totals}


def play_a_pool_of_three(api, slug):
    """The better seed wins. Gives the match that decided who joins P1 in the final."""
    stages = [{"kind": "round_robin"}, {"kind": "single_elimination", "cut": 2}]
    played = [
        api.send(f"/matches/{m['id']}/rounds", win_for(min(m["side_a"], m["side_b"]), m))[1]
        for m in api.start_event(3, *stages, slug=slug)
    ]
    return next(match for match in played if "P1" not in (match["side_a"], match["side_b"]))


def after(seconds, send, *arguments):
    time.sleep(max(seconds, 0))
    return send(*arguments)


def test_a_draw_racing_a_correction_either_follows_it_or_has_it_refused(api, other_api):
    for attempt, head_start in enumerate((-0.05, -0.01, -0.003, 0, 0, 0.003, 0.01, 0.05)):
        slug = f"open-{attempt}"
        decider = play_a_pool_of_three(api, slug)
        correction = (f"/matches/{decider['id']}/rounds/1", win_for("P3", decider), "PUT")
        (drawn, draw), (corrected, answer) = at_once(
            partial(after, head_start, api.send, f"/tournaments/{slug}/draw"),
            partial(after, -head_start, other_api.send, *correction),
        )

        assert drawn == 200
        assert corrected == 200 or (corrected == 409 and answer["consequences"])
        second, third = ("P3", "P2") if corrected == 200 else ("P2", "P3")
        assert [{m["side_a"], m["side_b"]} for m in draw["matches"]] == [{"P1", second}]
        rows = api.get(f"/tournaments/{slug}/standings")["standings"][:3]
        assert [(r["name"], r["points"]) for r in rows] == [("P1", 4), (second, 2), (third, 0)]


def test_draws_sent_together_make_one_draw(api, other_api):
    play_a_pool_of_three(api, "open")
    draws = (partial(via.send, "/tournaments/open/draw") for via in [api, other_api] * 2)

    assert sorted(status for status, _answer in at_once(*draws)) == [200, 409, 409, 409]
    assert len(api.get("/tournaments/open/matches")["matches"]) == 4
