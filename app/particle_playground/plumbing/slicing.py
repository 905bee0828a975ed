"""The part of a survey that visits every cell: it finds the networks, and cuts them into slices."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..grid.offsets import AROUND, SIDES, Offset
from ..kernel import I32, U16, Machine, State, entry, kernel
from .cells import flat_step
from .slices import Chains, Slices

# Sides before corners, each in reading order. That settles the order of a slice's links.
NEIGHBOURS = tuple(sorted(AROUND, key=lambda way: (way not in SIDES, way.dy, way.dx)))
UNSEEN = -1
NO_PIPE = -1


class Walk(State):
    """A breadth-first walk through pipe. A cell's rank is its place in `cells`."""

    stride: int
    ranks: U16  # one more than each grid cell's rank, or 0; a world's pipes fit in 16 bits
    cells: I32  # in reading order
    seeds: I32  # the ranks to set out from, in turn
    queue: I32

    # By rank.
    group: I32  # those reached from the same seed
    layer: I32  # how many steps from the seed

    clearance: I32  # by seed
    pairs: I32  # of linked groups: the later one, and then the earlier
    linked: I32  # by group: the last to be linked to it


@kernel
def rank_toward(walk: Walk, cell: int, way: Offset, distance: int = 1) -> int:
    """The rank of the cell that lies that way from a cell, or NO_PIPE."""
    return walk.ranks[cell + flat_step(way, walk.stride) * distance] - 1


@entry
def flood(walk: Walk, seeds: int, along_layers: bool) -> None:
    """Number the groups. Either it numbers the layers too, or each group keeps within one."""
    groups = 0
    for n in range(seeds):
        if walk.group[walk.seeds[n]] == UNSEEN:
            flood_group(walk, walk.seeds[n], groups, along_layers)
            groups += 1


@kernel
def flood_group(walk: Walk, seed: int, group: int, along_layers: bool) -> None:
    walk.group[seed], walk.queue[0] = group, seed
    if not along_layers:
        walk.layer[seed] = 0
    searched, queued = 0, 1
    while searched < queued:
        rank = walk.queue[searched]
        cell = walk.cells[rank]
        searched += 1
        for way in NEIGHBOURS:
            other = rank_toward(walk, cell, way)
            if other == NO_PIPE or walk.group[other] != UNSEEN:
                continue
            if not along_layers:
                walk.layer[other] = walk.layer[rank] + 1
            elif walk.layer[other] != walk.layer[rank]:
                continue
            walk.group[other], walk.queue[queued] = group, other
            queued += 1


@entry
def link(walk: Walk, seeds: int) -> int:
    """Pair each group with those that it touches in the layer before. Returns how many pairs."""
    count = 0
    for n in range(seeds):
        rank = walk.seeds[n]
        cell, later = walk.cells[rank], walk.group[rank]
        for way in NEIGHBOURS:
            other = rank_toward(walk, cell, way)
            if other == NO_PIPE or walk.layer[other] >= walk.layer[rank]:
                continue
            earlier = walk.group[other]
            if walk.linked[earlier] != later:
                walk.linked[earlier] = later
                walk.pairs[2 * count], walk.pairs[2 * count + 1] = later, earlier
                count += 1
    return count


@entry
def measure_clearance(walk: Walk, seeds: int) -> None:
    for n in range(seeds):
        walk.clearance[n] = clearance_of(walk, walk.cells[walk.seeds[n]])


@kernel
def clearance_of(walk: Walk, cell: int) -> int:
    """How many steps lead out of the pipe, going straight in the best of the eight directions."""
    for distance in range(1, walk.stride):
        for way in NEIGHBOURS:
            if rank_toward(walk, cell, way, distance) == NO_PIPE:
                return distance
    return walk.stride


@dataclass(frozen=True)
class Piping:
    """One connected network's cells."""

    cells: frozenset[int]
    ranks: NDArray[np.intp]
    far_end: int  # a rank


class Slicer:
    def __init__(self, machine: Machine, stride: int, grid_cells: int) -> None:
        self._run, self._walk, self._grid_cells = machine.run, Walk(machine), grid_cells
        self._walk.stride = stride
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
        self._run(measure_clearance, walk, len(ranks))
        half_widths = np.maximum.reduceat(self._column("clearance")[: len(ranks)], starts[:-1])
        order, link_starts = _grouped(pairs, len(half_widths))
        partners = pairs.reshape(-1, 2)[:, ::-1].ravel()
        links = partners[order]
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
            walk.allocate("pairs", 2 * count, len(NEIGHBOURS))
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
