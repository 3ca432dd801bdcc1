"""Read a graph, given as a NetworkX graph or as a list of edges."""

from typing import Any

import numpy as np

from cogame.errors import InputError, InputTypeError
from cogame.exact.numbers import clip
from cogame.games.players import Player, Roster, ordered


def nodes_and_edges(graph: Any, *attributes: str) -> tuple[list[Player], list[tuple[Any, ...]]]:
    """The nodes in order, and each edge as its ends and these attributes, None where absent."""
    if hasattr(graph, "edges"):
        edges = [(u, v, *map(data.get, attributes)) for u, v, data in graph.edges(data=True)]
        return list(graph), edges
    if isinstance(graph, str) or hasattr(graph, "items") or not np.iterable(graph):
        raise InputTypeError(
            f"Expected a NetworkX graph or a list of edges, not {clip(repr(graph))}."
        )
    edges = []
    for edge in graph:
        parts = tuple(ordered(edge)) if np.iterable(edge) and not isinstance(edge, str) else ()
        if len(parts) < 2:
            raise InputError(f"An edge needs two ends, but one is {edge!r}.")
        edges.append((*parts, *[None] * len(attributes))[: 2 + len(attributes)])
    return list(dict.fromkeys(end for edge in edges for end in edge[:2])), edges


def links(graph: Any, roster: Roster) -> list[tuple[int, int]]:
    """A graph's edges among players, by position, in their own direction."""
    nodes, edges = nodes_and_edges(graph)
    position = {node: roster.index(node) for node in nodes}
    return [(position[u], position[v]) for u, v in edges]
