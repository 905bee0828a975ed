"""The pipes as an onlooker sees them: what is joined to what, and what is in it. It only reads."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..grid.cell import EMPTY, Cell
from ..grid.material import Phase
from ..grid.matter import Matter
from .fixtures import Pump, Source
from .graph import legs_of
from .network import Network
from .workspace import NOWHERE

SIDEWAYS_CELLS = 3  # how far beyond a pipe's side the pool that it stands in is looked for


def phases_of(matter: Matter, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """Their materials', in a pipe or out of one."""
    phases: NDArray[np.int32] = np.asarray(matter.grid.phase)[Cell.material.of(cells)]
    return phases


@dataclass(eq=False)
class End:
    node: int
    x: int
    y: int
    bore: int
    tip: NDArray[np.int32]  # the last cells inside it
    mouth: NDArray[np.int32]  # those just outside it; none if it has a source or a sink
    is_sink: bool


class Run:
    """Pipes that are joined, with no shut valve between them. It is good until the next edit."""

    def __init__(self, matter: Matter, network: Network, nodes: set[int]) -> None:
        self._matter, self._network, graph = matter, network, network.graph
        slots, starts = np.asarray(graph.slots), graph.cell_starts
        legs = {node: _open_legs(network, node) for node in sorted(nodes)}
        segments = {leg // 2 for exits in legs.values() for leg in exits}
        cells = {each: slots[starts[each] : starts[each + 1]] for each in sorted(segments)}
        self.cells = np.concatenate(list(cells.values()))
        self.stride = matter.grid.stride
        self.crest = int(self.cells.min()) // self.stride - 1
        self.sources: list[Source] = [s for s, node in network.sources.items() if node in nodes]
        seated = (each for each, seat in network.seats.items() if seat.segment in segments)
        self.pumps = [each for each in seated if isinstance(each, Pump)]
        self.ends: list[End] = []
        for node, (leg, *_) in legs.items():
            mouth = slots[graph.mouth_starts[node] : graph.mouth_starts[node + 1]].copy()
            is_sink, bore = graph.sink_at[node] != NOWHERE, round(graph.bore[leg // 2])
            if len(mouth) or is_sink:
                tip = cells[leg // 2][:: -1 if leg % 2 else 1][: 4 * bore].copy()
                x, y = round(graph.node_x[node]), round(graph.node_y[node])
                self.ends.append(End(node, x, y, bore, tip, mouth, is_sink))

    def filled(self, cells: NDArray[np.int32]) -> int:
        """How many are not air."""
        return int((Cell.material.of(np.asarray(self._matter.grid.cells)[cells]) != EMPTY).sum())

    def is_dipped(self, end: End) -> bool:
        """Whether a liquid or a powder lies at its mouth."""
        phases = phases_of(self._matter, np.asarray(self._matter.grid.cells)[end.mouth])
        return bool(((phases == Phase.LIQUID) | (phases == Phase.POWDER)).any())

    def level_at(self, end: End) -> int:
        """The y of the surface of the pool that an end is in, or else its own."""
        reach = end.bore // 2 + SIDEWAYS_CELLS
        window = np.s_[: max(end.y, 0) + 1, max(end.x - reach, 0) : end.x + reach + 1]
        cells = self._matter.cells[window][::-1]
        is_free, phases = Cell.is_enclosed.of(cells) == 0, phases_of(self._matter, cells)
        is_wet = (is_free & (phases == Phase.LIQUID)).any(axis=1)
        has_ended = ~is_wet & (is_free & (phases < Phase.LIQUID)).any(axis=1)
        pool = np.flatnonzero(is_wet & ~np.logical_or.accumulate(has_ended))
        return end.y - int(pool.max(initial=0))

    @cached_property
    def sides(self) -> dict[Pump, tuple[list[End], list[End]]]:
        """The ends behind each pump, and those ahead of it. On a loop, they are the same."""
        network, found = self._network, {}
        for pump in self.pumps:
            seat = network.seats[pump]
            ahead, behind = (
                _reached(network, network.graph.tips[leg], but=seat.segment)
                for leg in legs_of(seat.segment)[:: seat.way(pump.direction)]
            )
            found[pump] = (
                [end for end in self.ends if end.node in behind],
                [end for end in self.ends if end.node in ahead],
            )
        return found


def runs_of(matter: Matter, network: Network, most_nodes: int) -> list[Run]:
    """Those that fit, between them, in a number of nodes."""
    runs, seen = [], set[int]()
    for node in range(network.graph.node_count):
        if node not in seen:
            nodes = _reached(network, node)
            seen |= nodes
            segments = {leg // 2 for each in nodes for leg in _open_legs(network, each)}
            starts = network.graph.cell_starts
            if len(nodes) <= most_nodes and any(starts[n + 1] > starts[n] for n in segments):
                most_nodes -= len(nodes)
                runs.append(Run(matter, network, nodes))
    return runs


def _open_legs(network: Network, node: int) -> list[int]:
    graph = network.graph
    exits = graph.exits[graph.exit_starts[node] : graph.exit_starts[node + 1]]
    return [leg for leg in exits if not graph.valves_shut[leg // 2]]


def _reached(network: Network, first: int, but: int = NOWHERE) -> set[int]:
    """The nodes that can be reached from one, by any open segment but one."""
    found, waiting = {first}, [first]
    while waiting:
        legs = _open_legs(network, waiting.pop())
        new = {network.graph.tips[leg] for leg in legs if leg // 2 != but} - found
        found |= new
        waiting += new
    return found
