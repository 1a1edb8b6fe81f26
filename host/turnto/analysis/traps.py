"""Finds the places that a hero can neither leave nor die in, or proves that there are none."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from turnto.analysis.budget import NODE, Spent
from turnto.analysis.graphs import spread
from turnto.analysis.passage import Step
from turnto.analysis.prover import Prover
from turnto.analysis.search import PATIENCE
from turnto.analysis.sketch import OVER, Node, Option, Sketch
from turnto_core.book import slots as at

MAX_GAMES = 8


@dataclass
class Traps:
    # By the first of their sections: the rest, and the slots that the proof follows.
    proved: dict[int, tuple[list[int], list[int]]] = field(default_factory=dict)
    doubtful: list[int] = field(default_factory=list)  # sections that may hold another
    looked: bool = False


def find_traps(prover: Prover) -> Traps:
    traps, followed = Traps(), set[int]()
    prover.budget.allow(0.4)
    with suppress(Spent):
        while True:
            sketch = prover.sketch(followed)
            free = sketch.distances([OVER])
            caught = [node for node in sketch.ways if node not in free]
            _prove(prover, sketch, caught, traps)
            doubtful = _doubtful(prover, sketch, {OVER, *_told(sketch, traps)})
            if _try_games(prover, sketch, _innermost(sketch, doubtful), traps):
                doubtful = _doubtful(prover, sketch, {OVER, *_told(sketch, traps)})
            inner = _innermost(sketch, doubtful)
            traps.doubtful = sorted({node[0].record for node in inner})
            traps.looked = True
            # One way out is enough, so the one that is cheapest to follow is tried first.
            outside = sketch.ways.keys() - doubtful
            ways_out = [sketch.lacking(node, outside.__contains__, set()) for node in inner]
            cheapest = min(filter(None, ways_out), key=prover.sketches.cost, default=None)
            more = cheapest or _ways_in(sketch, doubtful)
            if not more:
                break
            followed |= more
    return traps


def _prove(prover: Prover, sketch: Sketch, caught: list[Node], traps: Traps) -> None:
    """Looks for a real game in each trap that the sketch has."""
    left = set(caught)
    while left:
        inside = spread([_innermost(sketch, left)[0]], sketch.ways.__getitem__)
        sections = sorted({node[0].record for node in inside}, key=prover.listing.line)

        def done(inside: dict[Node, int] = inside) -> bool:
            return not inside.keys().isdisjoint(prover.search.positions(sketch))

        def goals(finer: Sketch, inside: dict[Node, int] = inside) -> list[Node]:
            places, free = {node[0] for node in inside}, finer.distances([OVER])
            return [node for node in finer.ways if node[0] in places and node not in free]

        if sections[0] not in traps.proved:
            prover.pursue(sketch.slots, goals, done, set(), PATIENCE)
            if done():
                traps.proved[sections[0]] = sections, sketch.slots
        left -= spread(inside, sketch.sources.__getitem__).keys()


def _try_games(prover: Prover, sketch: Sketch, nodes: list[Node], traps: Traps) -> bool:
    """Plays out real games that came to these nodes, in every way. True if one was in a trap."""
    games, before = prover.search.positions(sketch), len(traps.proved)
    for position in [each for node in nodes for each in games.get(node, ())][:MAX_GAMES]:
        if not any(position.place.record in sections for sections, _ in traps.proved.values()):
            sections = sorted(prover.search.confines(position), key=prover.listing.line)
            if sections:
                traps.proved.setdefault(sections[0], (sections, []))
    return len(traps.proved) > before


def _told(sketch: Sketch, traps: Traps) -> list[Node]:
    """The nodes in the sections that are already reported."""
    told = {record for sections, _ in traps.proved.values() for record in sections}
    return [node for node in sketch.ways if node[0].record in told]


def _innermost(sketch: Sketch, nodes: set[Node]) -> list[Node]:
    """Of these nodes, the groups that lead to no others among them."""
    import networkx

    graph = networkx.DiGraph()
    graph.add_nodes_from(node for node in sketch.ways if node in nodes)
    graph.add_edges_from(
        (node, way) for node in list(graph) for way in sketch.ways[node] if way in nodes
    )
    inner = set().union(*networkx.attracting_components(graph))
    return [node for node in graph if node in inner]


def _ways_in(sketch: Sketch, doubtful: set[Node]) -> set[int]:
    found: set[int] = set()
    inner = set(_innermost(sketch, doubtful))
    while inner and not found:
        outer = {source for node in inner for source in sketch.sources[node]} & doubtful - inner
        for node in outer:
            found |= sketch.lacking(node, inner.__contains__, set())
        inner = inner | outer if outer else set()
    return found


def _doubtful(prover: Prover, sketch: Sketch, sure: set[Node]) -> set[Node]:
    """The nodes from which the game's end depends on something that the sketch does not know."""
    listing = prover.listing
    cures = {
        record
        for record, index in listing.spots("change")
        if listing.code[record][index][1] in (at.STRENGTH, at.INITIAL + 1, listing.book.meals)
        and not listing.takes(record, index)
    }
    curable = spread([n for n in sketch.ways if n[0].record in cures], sketch.sources.__getitem__)

    def ends(node: Node, option: Option, step: Step) -> bool:
        if step.hurts and node not in curable:
            return True  # wounds that nothing heals kill in the end
        return bool(step.exit and sketch.after(node, option, *step.exit) in sure)

    def unasked(node: Node) -> list[Node]:
        """Where a battle may lead if the player neither escapes nor uses anything."""
        return sketch.onward(node) + [
            sketch.after(node, option, *exit)
            for option in sketch.options(node)
            if option.passage.moment < at.ESCAPE
            for exit in option.passage.exits
        ]

    def is_sure(node: Node) -> bool:
        prover.budget.spend(2 * NODE)
        if node[0].wait == at.FIGHT:
            rounds = spread([node], lambda n: unasked(n) if n[0] == node[0] else ())
            return all(other in sure for other in rounds if other[0] != node[0])
        return any(way in sure for way in sketch.onward(node)) or any(
            option.passage.surely(lambda step: ends(node, option, step))  # noqa: B023
            for option in sketch.options(node)
            if not option.needs or sketch.holds(node, option.needs)
        )

    queue = [node for node in sketch.distances(sure) if node not in sure]
    waiting = set(queue)
    for node in queue:
        waiting.discard(node)
        if node not in sure and is_sure(node):
            sure.add(node)
            again = [n for n in sketch.sources[node] if n not in sure and n not in waiting]
            waiting.update(again)
            queue += again
    return sketch.ways.keys() - sure
