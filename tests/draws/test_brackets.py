import csv
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from scorekeeper.draws.brackets import Source, double_elimination, seed_order, single_elimination
from tests.draws.promises import every_field

REFERENCE = Path(__file__).parents[3] / "shared" / "data" / "brackets.csv"


def play(bracket, choose):
    """Each match that is needed, with its winner and loser as seeds."""
    known, played = {}, []
    for match in bracket:
        a, b = (int(s.ref) if s.kind == "seed" else known[str(s)] for s in (match.a, match.b))
        if match.role == "reset" and sum(loser == a for *_rest, loser in played) == 2:
            break
        winner = choose([a, b])
        known[f"winner:{match.key}"], known[f"loser:{match.key}"] = winner, a + b - winner
        played.append((match, winner, a + b - winner))
    return played


def assert_well_formed(bracket, size):
    slots = {}
    for match in bracket:
        assert match.key not in slots
        assert all(slots[s.ref] < match.slot for s in (match.a, match.b) if s.kind != "seed")
        slots[match.key] = match.slot
    assert set(slots.values()) == set(range(1, max(slots.values()) + 1))
    sources = [source for match in bracket for source in (match.a, match.b)]
    assert len(set(sources)) == len(sources)
    assert sorted(int(s.ref) for s in sources if s.kind == "seed") == list(range(1, size + 1))
    assert all(Source.parse(str(source)) == source for source in sources)
    for section in {match.section for match in bracket}:
        steps = {match.step for match in bracket if match.section == section}
        assert steps == set(range(1, len(steps) + 1))


@pytest.mark.skipif(not REFERENCE.exists(), reason="The reference brackets are not here.")
def test_brackets_agree_with_the_reference():
    rows = list(csv.DictReader(REFERENCE.read_text().splitlines()))

    assert rows
    for row in rows:
        size = int(row["entrants"])
        assert " ".join(f"{a}-{b or 'bye'}" for a, b in seed_order(size)) == row["opening_pairs"]
        assert len(single_elimination(size, third_place=False)) == int(row["single_matches"])
        assert len(double_elimination(size)) - 1 == int(row["double_matches"])


def test_in_a_knockout_of_five_four_plays_five_and_the_rest_have_byes():
    bracket = single_elimination(5, third_place=False)

    assert [(m.key, m.slot, m.position, m.role, str(m.a), str(m.b)) for m in bracket] == [
        ("W1-2", 1, 1, "", "seed:4", "seed:5"),
        ("W2-1", 2, 0, "semifinal", "seed:1", "winner:W1-2"),
        ("W2-2", 2, 1, "semifinal", "seed:2", "seed:3"),
        ("W3-1", 3, 0, "final", "winner:W2-1", "winner:W2-2"),
    ]


@every_field
def test_single_elimination_puts_out_all_but_one_and_keeps_the_top_seeds_for_last(size):
    bracket = single_elimination(size, third_place=False)
    played = play(bracket, min)

    assert_well_formed(bracket, size)
    assert sorted(loser for *_rest, loser in played) == list(range(2, size + 1))
    assert played[-1] == (bracket[-1], 1, 2)
    assert [match for match in bracket if match.role == "final"] == [bracket[-1]]


@every_field
def test_the_beaten_semifinalists_play_for_third_place_if_there_are_two(size):
    bracket = single_elimination(size, third_place=True)

    assert_well_formed(bracket, size)
    finals = [(m.role, *teams) for m, *teams in play(bracket, min) if m.section == "finals"]
    assert finals == ([("third_place", 3, 4)] if size >= 4 else [])


@every_field
def test_double_elimination_puts_a_team_out_at_its_second_loss(size):
    bracket = double_elimination(size)

    assert_well_formed(bracket, size)
    assert [(m.section, m.role) for m in bracket[-2:]] == [("finals", "final"), ("finals", "reset")]
    for seed in range(4):
        losses = Counter()
        for match, winner, loser in play(bracket, Random(seed).choice):
            before = {"winners": [0, 0], "losers": [1, 1], "finals": [0, 1]}[match.section]
            assert sorted([losses[winner], losses[loser]]) == (
                [1, 1] if match.role == "reset" else before
            )
            losses[loser] += 1
        assert list(losses.values()).count(2) == size - 1


@every_field
def test_the_unbeaten_team_is_side_a_of_the_grand_final(size):
    *rest, final, _reset = double_elimination(size)

    assert final.a == Source("winner", [m for m in rest if m.section == "winners"][-1].key)


@pytest.mark.parametrize(("size", "steps"), [(8, 2), (16, 3), (32, 4), (64, 5)])
def test_the_first_steps_of_the_losers_section_hold_no_rematch(size, steps):
    for seed in range(30):
        met = set()
        for match, *teams in play(double_elimination(size), Random(seed).choice):
            if match.section == "losers" and match.step <= steps:
                assert frozenset(teams) not in met
            met.add(frozenset(teams))


@pytest.mark.parametrize("size", [0, 1])
def test_fewer_than_two_entrants_have_nothing_to_play(size):
    assert single_elimination(size, third_place=True) == double_elimination(size) == []


@pytest.mark.parametrize("text", ["", "seed", "seed:", "bye:1"])
def test_text_that_is_no_source_is_an_error(text):
    with pytest.raises(ValueError, match="Not a bracket source"):
        Source.parse(text)
