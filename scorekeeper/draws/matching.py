"""Choosing pairs so that nobody is in two."""

from collections.abc import Mapping


def cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of the offered pairs as can be had, at the least total cost, in sorted order.

    >>> cheapest_matching({(1, 2): 5, (2, 3): 0, (3, 4): 5})
    [(1, 2), (3, 4)]
    """
    import rustworkx  # Slow to load, and most events never need it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = {end: graph.add_node(end) for end in sorted({end for pair in costs for end in pair})}
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(nodes[a], nodes[b], ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = [(graph[a], graph[b]) for a, b in matched]
    return sorted((a, b) if (a, b) in costs else (b, a) for a, b in pairs)
