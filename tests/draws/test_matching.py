import sys
from itertools import combinations
from random import Random

import pytest

from scorekeeper.draws.matching import cheapest_matching


@pytest.mark.parametrize("seed", range(10))
def test_without_rustworkx_as_many_are_paired_at_the_same_cost(monkeypatch, seed):
    pytest.importorskip("networkx")
    rng = Random(seed)
    costs = {pair: rng.randrange(50) for pair in combinations(range(13), 2) if rng.random() < 0.4}
    usual = cheapest_matching(costs)
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    on_arm = cheapest_matching(costs)

    assert len({end for pair in on_arm for end in pair}) == 2 * len(usual)
    assert sum(costs[pair] for pair in on_arm) == sum(costs[pair] for pair in usual)
