"""The part of a survey that visits every cell: it finds the networks, and cuts them into slices."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernel import I32, U16, Machine, State, Table, entry, kernel
from .slices import Chains, Slices

NEIGHBOURS = 8
UNSEEN = -1
MOST_CELLS = 2**16 - 1  # a world's pipes have fewer, so ranks fit in 16 bits


class Walk(State):
    """A breadth-first walk through pipe. A cell's rank is its place in `cells`."""

    around: Table  # the steps to a cell's neighbours
    ranks: U16  # one more than each grid cell's rank, or 0 where there is no pipe
    cells: I32  # in reading order
    seeds: I32  # the ranks to set out from, in turn
    queue: I32

    # By rank.
    group: I32  # those reached from the same seed
    layer: I32  # how many steps from the seed

    clearance: I32  # by seed
    pairs: I32  # of linked groups: the later one, and then the earlier
    linked: I32  # by group: the last to be linked to it


@entry
def flood(walk: Walk, seeds: int, along_layers: bool) -> None:
    """Number the groups. Either it numbers the layers too, or each group keeps within one."""
    groups = 0
    stop = 0
    for n in range(seeds):
        seed = walk.seeds[n]
        if walk.group[seed] != UNSEEN:
            continue
        walk.group[seed] = groups
        if not along_layers:
            walk.layer[seed] = 0
        walk.queue[stop] = seed
        stop += 1
        for head in range(stop - 1, MOST_CELLS):
            if head == stop:
                break
            rank = walk.queue[head]
            for side in range(NEIGHBOURS):
                other = walk.ranks[walk.cells[rank] + walk.around[side]] - 1
                if other < 0 or walk.group[other] != UNSEEN:
                    continue
                if not along_layers:
                    walk.layer[other] = walk.layer[rank] + 1
                elif walk.layer[other] != walk.layer[rank]:
                    continue
                walk.group[other] = groups
                walk.queue[stop] = other
                stop += 1
        groups += 1


@entry
def link(walk: Walk, seeds: int) -> int:
    """Pair each group with those that it touches in the layer before. Returns how many pairs."""
    count = 0
    for n in range(seeds):
        rank = walk.seeds[n]
        for side in range(NEIGHBOURS):
            other = walk.ranks[walk.cells[rank] + walk.around[side]] - 1
            if other < 0 or walk.layer[other] >= walk.layer[rank]:
                continue
            if walk.linked[walk.group[other]] != walk.group[rank]:
                walk.linked[walk.group[other]] = walk.group[rank]
                walk.pairs[2 * count] = walk.group[rank]
                walk.pairs[2 * count + 1] = walk.group[other]
                count += 1
    return count


@kernel
def clearance_of(walk: Walk, cell: int) -> int:
    """How many steps lead out of the pipe, going straight in the best of the eight directions."""
    for reach in range(1, MOST_CELLS):
        for side in range(NEIGHBOURS):
            if not walk.ranks[cell + walk.around[side] * reach]:
                return reach
    return 0


@entry
def measure(walk: Walk, seeds: int) -> None:
    for n in range(seeds):
        walk.clearance[n] = clearance_of(walk, walk.cells[walk.seeds[n]])


@dataclass(frozen=True)
class Piping:
    """One connected network's cells."""

    cells: frozenset[int]
    ranks: NDArray[np.intp]
    far_end: int  # a rank


def steps_around(stride: int) -> tuple[int, ...]:
    """From a cell to its neighbours, with the four at its sides first."""
    return -stride, -1, 1, stride, -stride - 1, -stride + 1, stride - 1, stride + 1


class Slicer:
    def __init__(self, machine: Machine, stride: int, grid_cells: int) -> None:
        self._run, self._walk, self._grid_cells = machine.run, Walk(machine), grid_cells
        np.asarray(self._walk.around)[:NEIGHBOURS] = steps_around(stride)
        self._chains, self._count = Chains(machine), 0

    def networks(self, pipe: Collection[int]) -> list[Piping]:
        """They are good for `slices` until the next call."""
        if not pipe:
            return []
        self._take(pipe)
        self._flood(np.arange(self._count), along_layers=False)
        cells, layer = self._column("cells"), self._column("layer")
        order, starts = _grouped(self._column("group"))
        found = []
        for start, stop in pairwise(starts.tolist()):
            ranks = order[start:stop]
            layers = layer[ranks]
            last = ranks[layers == layers.max()]
            found.append(Piping(frozenset(cells[ranks].tolist()), ranks, int(last[len(last) // 2])))
        return found

    def slices(self, piping: Piping) -> Slices:
        """A slice is a connected part of one layer of the walk from the far end."""
        walk, ranks = self._walk, piping.ranks
        self._flood(np.array([piping.far_end]), along_layers=False)
        self._flood(ranks[_order(self._column("layer")[ranks])], along_layers=True)
        order, starts = _grouped(self._column("group")[ranks])
        self._column("seeds")[: len(ranks)] = ranks = ranks[order]
        self._column("linked").fill(UNSEEN)
        pairs = np.asarray(walk.pairs)[: 2 * self._run(link, walk, len(ranks))]
        self._run(measure, walk, len(ranks))
        half_widths = np.maximum.reduceat(self._column("clearance")[: len(ranks)], starts[:-1])
        order, link_starts = _grouped(pairs, len(half_widths))
        links = pairs[order ^ 1]
        return Slices(
            self._chains, self._column("cells")[ranks], starts, links, link_starts, half_widths
        )

    def _take(self, pipe: Collection[int]) -> None:
        walk = self._walk
        if not len(walk.ranks):
            walk.allocate("ranks", self._grid_cells)
        ranks = np.asarray(walk.ranks)
        ranks[self._column("cells")] = 0
        self._count = count = len(pipe)
        if count > len(walk.cells):
            for name in ("cells", "seeds", "queue", "group", "layer", "clearance", "linked"):
                walk.allocate(name, 2 * count)
            walk.allocate("pairs", 2 * count, NEIGHBOURS)
            for name in Chains.fields:
                self._chains.allocate(name, 2 * count)
        self._column("cells")[:] = np.sort(np.fromiter(pipe, np.int32, count))
        ranks[self._column("cells")] = np.arange(1, count + 1)

    def _flood(self, seeds: NDArray[Any], along_layers: bool) -> None:
        self._column("group").fill(UNSEEN)
        self._column("seeds")[: len(seeds)] = seeds
        self._run(flood, self._walk, len(seeds), along_layers)

    def _column(self, name: str) -> NDArray[np.int32]:
        return np.asarray(getattr(self._walk, name))[: self._count]


def _order(numbers: NDArray[Any]) -> NDArray[np.intp]:
    """NumPy sorts numbers of 16 bits in linear time."""
    return np.argsort(numbers.astype(np.uint16), kind="stable")


def _grouped(numbers: NDArray[Any], least: int = 0) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The order that brings equal numbers together, and where each number's run then starts."""
    return _order(numbers), np.append(0, np.bincount(numbers, minlength=least).cumsum())
