"""A network's slices across the flow. There are thousands, so they are numbers into arrays."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_place
from ..kernel import I32, State, entry

Run = NDArray[np.int32]  # slices, each linked to the next


class Chains(State):
    """All but `run` are by slice."""

    degree: I32  # how many links it has
    link_sum: I32  # so that of two links, either gives the other
    is_stop: I32
    run: I32


@entry
def follow(chains: Chains, first: int, second: int, longest: int) -> int:
    """Fill in `run`, and return its length. `longest` ends a ring that has no stop."""
    chains.run[0], chains.run[1] = first, second
    behind, here, length = first, second, 2
    while length < longest and chains.degree[here] == 2 and not chains.is_stop[here]:
        behind, here = here, chains.link_sum[here] - behind
        chains.run[length] = here
        length += 1
    return length


def starts_of(sizes: NDArray[Any]) -> NDArray[np.intp]:
    """Where runs of these sizes start when laid end to end, and then where the last one stops."""
    starts = np.zeros(len(sizes) + 1, np.intp)
    sizes.cumsum(out=starts[1:])
    return starts


def centre_of(cells: list[int], stride: int) -> complex:
    """As x + yj."""
    xs, ys = zip(*(bordered_place(cell, stride) for cell in cells), strict=True)
    return complex(sum(xs) / len(cells), sum(ys) / len(cells))


class Slices:
    """It is good until the next is made with the same `chains`.

    A slice's cells and links run from its start to the next one's. Those behind it come first.
    """

    def __init__(
        self,
        chains: Chains,
        stride: int,
        cells: NDArray[Any],
        starts: NDArray[np.intp],
        sums: tuple[NDArray[Any], NDArray[Any]],  # of each slice's xs, and its ys
        links: NDArray[Any],
        link_starts: NDArray[np.intp],
    ) -> None:
        self.sizes, count = starts[1:] - starts[:-1], len(starts) - 1
        self.is_kept = np.ones(count, np.bool_)
        self.centres = np.empty(count, np.complex128)
        self.centres.real, self.centres.imag = (total / self.sizes for total in sums)
        self._stride, self._cells, self._starts = stride, cells, starts[:-1]
        self._chains, self._links, self._link_starts = chains, links, link_starts
        self._run = np.asarray(chains.run)
        self.degrees = np.asarray(chains.degree)[:count]
        self.degrees[:] = link_starts[1:] - link_starts[:-1]
        link_sums = starts_of(links)[link_starts]
        np.asarray(chains.link_sum)[:count] = link_sums[1:] - link_sums[:-1]
        self.stop_at([])

    def links(self, number: int) -> list[int]:
        links = self._links[self._link_starts[number] : self._link_starts[number + 1]]
        return [link for link in links.tolist() if self.is_kept[link]]

    def cells(self, number: int) -> list[int]:
        return list(self._cells[self._starts[number] :][: self.sizes[number]].tolist())

    def cells_along(self, run: Run) -> NDArray[Any]:
        sizes = self.sizes.take(run)
        shifts = (self._starts.take(run) + sizes - sizes.cumsum()).repeat(sizes)
        return np.asarray(self._cells.take(shifts + np.arange(len(shifts))))

    def holding(self, cell: int) -> int:
        at = np.flatnonzero(self._cells == cell)[-1]
        return int(((self._starts <= at) & (at < self._starts + self.sizes)).argmax())

    def stop_at(self, numbers: Collection[int]) -> None:
        is_stop = np.asarray(self._chains.is_stop)[: len(self.sizes)]
        is_stop.fill(0)
        is_stop[list(numbers)] = 1

    def follow(self, first: int, second: int) -> Run:
        """From one slice through the next and on, to a fork, an end or a stop."""
        chains = self._chains
        length = chains.machine.run(follow, chains, first, second, len(self.sizes) + 1)
        return self._run[:length].copy()

    def merge(self, stub: Run, fork: int) -> None:
        """A dead end becomes part of the fork that it leads to."""
        whole = np.append(fork, stub)
        cells = self.cells_along(whole)
        self._starts[fork], self.sizes[fork] = len(self._cells), len(cells)
        self._cells = np.append(self._cells, cells)
        self.centres[fork] = centre_of(cells.tolist(), self._stride)
        self.is_kept[stub] = False
        self.degrees[fork] -= 1
        self._chains.link_sum[fork] -= int(stub[-1])
