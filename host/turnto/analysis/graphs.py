"""Walks over links, whether of sections or of states."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


def spread(starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> dict[T, int]:
    """Everything that can be reached, with its distance."""
    queue = list(dict.fromkeys(starts))
    distance = dict.fromkeys(queue, 0)
    for node in queue:
        for other in following(node):
            if other not in distance:
                distance[other] = distance[node] + 1
                queue.append(other)
    return distance


def turned_round(edges: Mapping[T, Iterable[T]]) -> defaultdict[T, list[T]]:
    sources = defaultdict(list)
    for source, targets in edges.items():
        for target in targets:
            sources[target].append(source)
    return sources


def loops_from_the_end(edges: Mapping[T, Iterable[T]]) -> Iterator[set[T]]:
    """The groups whose members all lead to each other, each after every group that it leads to."""
    import networkx

    graph = networkx.DiGraph({source: list(targets) for source, targets in edges.items()})
    # The order comes from Tarjan's algorithm. networkx does not promise it, so a test holds it.
    yield from networkx.strongly_connected_components(graph)
