"""Finds the networks among the pipes' cells, and cuts them into slices."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..kernel import Machine
from .slices import Chains, Slices, starts_of
from .walking import (
    NEIGHBOURS,
    Walk,
    cut_slices,
    find_networks,
    largest_square,
    link,
    most_clearance,
)


@dataclass(frozen=True, eq=False)
class Piping:
    """One connected network's cells."""

    cells: NDArray[np.int32]  # in reading order
    ranks: NDArray[np.int32]
    far_end: int  # a rank

    def among(self, cells: Collection[int]) -> set[int]:
        """Those of some cells that are its own."""
        wanted = np.fromiter(cells, np.int32, len(cells))
        nearest = self.cells.take(self.cells.searchsorted(wanted), mode="clip")
        return set(wanted[nearest == wanted].tolist())


class Slicer:
    def __init__(self, machine: Machine, stride: int, grid_cells: int) -> None:
        self._run, self._walk, self._grid_cells = machine.run, Walk(machine), grid_cells
        self.stride = self._walk.stride = stride
        self._chains = Chains(machine)
        self._start, self._stop = grid_cells, 0  # of the cells that have ever been pipe

    def note(self, cells: NDArray[np.intp], are_pipe: bool) -> None:
        if not len(self._walk.ranks):
            self._walk.allocate("ranks", self._grid_cells)
        np.asarray(self._walk.ranks)[cells] = are_pipe
        self._start = int(cells.min(initial=self._start))
        self._stop = int(cells.max(initial=self._stop - 1)) + 1

    def outside(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """Those that are not pipe."""
        ranks = np.asarray(self._walk.ranks)
        return cells[ranks[cells] == 0] if len(ranks) else cells

    def networks(self, count: int) -> list[Piping]:
        """Of the `count` cells that are pipe. They are good for `slices` until the next `note`."""
        if not count:
            return []
        self._make_room(count)
        networks = self._run(find_networks, self._walk, self._start, self._stop)
        cells, layer, seeds = (self._column(name, count) for name in ("cells", "layer", "seeds"))
        found = []
        for start, stop in pairwise(self._column("starts", networks + 1).tolist()):
            ranks = seeds[start:stop].copy()
            layers = layer.take(ranks)
            last = ranks[layers == layers.max()]
            found.append(Piping(cells.take(ranks), ranks, int(last[len(last) // 2])))
        return found

    def slices(self, piping: Piping) -> Slices:
        """A slice is a connected part of one layer of the walk from the far end."""
        walk, size = self._walk, len(piping.ranks)
        self._column("members", size)[:] = piping.ranks
        count = self._run(cut_slices, walk, size, piping.far_end)
        cells = np.asarray(walk.cells).take(self._column("seeds", size))
        starts = self._column("starts", count + 1).astype(np.intp)
        sums = self._column("x_sum", count), self._column("y_sum", count)
        pairs = self._column("pairs", 2 * self._run(link, walk, size))
        order = pairs.astype(np.uint16).argsort(kind="stable")  # of 16 bits, it takes linear time
        links = pairs.take(order ^ 1)  # the other of each pair
        link_starts = starts_of(np.bincount(pairs, minlength=count))
        return Slices(self._chains, self.stride, cells, starts, sums, links, link_starts)

    def half_width(self, cells: NDArray[np.int32]) -> int:
        """At the widest of some cells: 1 for a pipe one or two wide, 2 for three or four…"""
        self._column("queue", len(cells))[:] = cells
        return self._run(most_clearance, self._walk, len(cells))

    def bore(self, cells: list[int]) -> int:
        """The side of the largest square of pipe that has one of these cells at a corner."""
        self._column("queue", len(cells))[:] = cells
        return self._run(largest_square, self._walk, len(cells))

    def _make_room(self, count: int) -> None:
        if count >= len(self._walk.cells):
            for name in Walk.fields.keys() - {"stride", "ranks", "pairs"}:
                self._walk.allocate(name, 2 * count)
            self._walk.allocate("pairs", 2 * count, len(NEIGHBOURS))
            for name in Chains.fields:
                self._chains.allocate(name, 2 * count)

    def _column(self, name: str, length: int) -> NDArray[np.int32]:
        return np.asarray(getattr(self._walk, name))[:length]
