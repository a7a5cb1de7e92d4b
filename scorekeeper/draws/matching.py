"""Choosing pairs so that nobody is in two."""

from collections.abc import Mapping
from importlib.util import find_spec


def cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of the offered pairs as can be had, at the least total cost, in sorted order.

    >>> cheapest_matching({(1, 2): 5, (2, 3): 0, (3, 4): 5})
    [(1, 2), (3, 4)]
    """
    ceiling = max(costs.values(), default=0) + 1
    weights = {pair: ceiling - cost for pair, cost in costs.items()}
    # rustworkx is not built for Windows on ARM. networkx is, but is a hundred times slower.
    heaviest = _by_rustworkx if find_spec("rustworkx") else _by_networkx
    return sorted((a, b) if (a, b) in costs else (b, a) for a, b in heaviest(weights))


def _by_rustworkx(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    import rustworkx  # Slow to load, and most events never need it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = {end: graph.add_node(end) for end in sorted({end for pair in weights for end in pair})}
    graph.add_edges_from([(nodes[a], nodes[b], weight) for (a, b), weight in weights.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(graph[a], graph[b]) for a, b in matched]


def _by_networkx(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items())
    return list(networkx.max_weight_matching(graph, maxcardinality=True))
