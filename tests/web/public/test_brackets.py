import re

import pytest

from scorekeeper.queries.event import load_event
from scorekeeper.web.public.brackets import trees
from tests.events import make_event, play_by_seed, result, stage

from .hall import words


def drawn_matches(found):
    return [int(match) for tree in found for match in re.findall(r"/watch/(\d+)/", tree.html)]


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 33])
@pytest.mark.parametrize("kind", ["single_elimination", "double_elimination"])
def test_every_match_is_drawn_once_and_is_on_some_small_piece(actor, kind, size):
    event = load_event(make_event(actor, size, stage(kind, third_place=True)).pk)
    (pool,) = event.current.pools
    listed = sorted(match.id for match in pool.listed)

    pieces = trees(event, pool, most_steps=3)

    assert sorted(drawn_matches(trees(event, pool))) == listed
    assert set(drawn_matches(pieces)) == set(listed)
    assert max(len(piece.steps) for piece in pieces) <= 3


def test_steps_are_named_and_unknown_sides_say_where_they_come_from(client, actor):
    tournament = make_event(actor, 16, stage("single_elimination", third_place=True))

    text = words(client, "public:brackets", tournament.slug)

    assert "Last 16 Quarterfinal Semifinal Final" in text
    assert "Third place F1-1 Loser of W3-1 Loser of W3-2" in text


def test_the_second_final_appears_only_when_it_is_needed(client, actor):
    tournament = make_event(actor, 2, stage("double_elimination"))
    result(actor, tournament, "P1", "P2")
    assert "Second final" not in words(client, "public:brackets", tournament.slug)

    result(actor, tournament, "P2", "P1")
    assert "Second final" in words(client, "public:brackets", tournament.slug)

    play_by_seed(actor, tournament)
    assert "Won by P1" in words(client, "public:brackets", tournament.slug)
