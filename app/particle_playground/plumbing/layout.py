"""Reads the shape of the pipes from their cells alone, however they were drawn.

`slicing` cuts each network into slices across the flow. Chains of slices are
segments, and where chains meet or stop there is a node. Cells are flat indices.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_place, bordered_places
from ..grid.offsets import AROUND, SIDES
from .cells import flat_step
from .slices import Run, centre_of, starts_of
from .slicing import Piping, Slicer

# At a sharp bend. A pitch is the pipe's width and one cell more.
POINT_PITCHES, ARMS_APART_PITCHES = 6, 2.8


@dataclass(eq=False)
class Segment:
    """A queue of cells from one node to another. Its contents move along it as a plug."""

    start: int
    end: int
    cells: NDArray[np.intp]
    slice_starts: NDArray[np.intp]
    centres: NDArray[np.complex128]  # of its slices, as x + yj
    width: float

    @property
    def length(self) -> int:
        return len(self.centres)


@dataclass(eq=False)
class Node:
    centre: complex
    cells: list[int]  # a junction's own; an end has none, as its segment runs right up to it
    near: set[int]  # a source or sink on any of these is connected here
    mouth: list[int] = field(default_factory=list)  # the cells outside an open end, nearest first
    heading: complex = 0  # the way that it faces


@dataclass(eq=False)
class Layout:
    nodes: list[Node]
    segments: list[Segment]


class Surveyor:
    """Surveys one network. Slices go by their numbers."""

    def __init__(self, pipe: set[int], slicer: Slicer, piping: Piping) -> None:
        self.pipe, self.slicer, self.stride = pipe, slicer, slicer.stride
        self.slices = slicer.slices(piping)
        self.around = [flat_step(way, self.stride) for way in AROUND]
        self.sides = [flat_step(way, self.stride) for way in SIDES]
        self._ends: dict[int, Node] = {}
        self._prune()

    def _is_corner(self, stub: Run, fork: int) -> bool:
        """A stub no longer than the pipe is wide is a bulge or a corner, and not a branch.

        So is the point of a sharp bend, where two arms that part slowly have run together.
        """
        slices = self.slices
        if len(stub) <= self.slicer.bore(slices.cells(fork)):
            return True
        arms = [slices.follow(fork, link) for link in slices.links(fork) if link != stub[-1]]
        if len(arms) != 2 or min(map(len, arms)) <= len(stub):
            return False
        one, other = (arm[len(stub)] for arm in arms)
        pitch = self.slicer.bore(slices.cells(one) + slices.cells(other)) + 1
        apart = abs(complex(slices.centres[one] - slices.centres[other]))
        is_sharp = apart <= min(ARMS_APART_PITCHES * pitch, pitch + len(stub))
        return is_sharp and len(stub) <= POINT_PITCHES * pitch

    def _prune(self) -> None:
        """Merge each corner into its fork."""
        slices, has_merged = self.slices, True
        while has_merged:
            has_merged = False
            tips = np.flatnonzero(slices.is_kept & (slices.degrees == 1)).tolist()
            for run in sorted((slices.follow(tip, *slices.links(tip)) for tip in tips), key=len):
                stub, fork = run[:-1], int(run[-1])
                if slices.degrees[fork] > 2 and self._is_corner(stub, fork):
                    slices.merge(stub, fork)
                    has_merged = True

    def survey(self, taps: Collection[int]) -> Layout:
        """`taps` are cells where matter enters or leaves in mid-pipe, which need a node each."""
        slices, layout = self.slices, Layout([], [])
        kept = np.flatnonzero(slices.is_kept)
        if len(kept) == 1:
            return layout
        slices.stop_at([])
        forks_and_ends = kept[slices.degrees[kept] != 2].tolist()
        joints = sorted({*forks_and_ends, *map(slices.holding, taps)}) or [int(kept[0])]
        layout.nodes += map(self._node, joints)
        slices.stop_at(joints)
        numbers = {joint: n for n, joint in enumerate(joints)}
        walked = set[tuple[int, int]]()
        for joint, number in numbers.items():
            for link in slices.links(joint):
                if (joint, link) not in walked:
                    run = slices.follow(joint, link)
                    before, last = run[-2:].tolist()
                    walked.add((last, before))
                    layout.segments.append(self._segment(number, numbers[last], run))
        return layout

    def _segment(self, start: int, end: int, run: Run) -> Segment:
        slices = self.slices
        own = run[int(slices.degrees[run[0]] > 1) : len(run) - int(slices.degrees[run[-1]] > 1)]
        cells = slices.cells_along(own)
        width = len(cells) / len(own) if len(own) else int(slices.sizes[run].min())
        return Segment(start, end, cells, starts_of(slices.sizes[own]), slices.centres[own], width)

    def _node(self, joint: int) -> Node:
        if self.slices.degrees[joint] > 1:
            cells = self.slices.cells(joint)
            return Node(complex(self.slices.centres[joint]), cells, set(cells))
        if joint not in self._ends:
            self._ends[joint] = self._end(joint)
        return self._ends[joint]

    def _end(self, tip: int) -> Node:
        """Its mouth is the cells that lie ahead of it."""
        slices = self.slices
        run = slices.follow(tip, *slices.links(tip))
        half = self.slicer.half_width(slices.cells_along(run[:40:2]))
        thin = slices.sizes[run[:4]].max() == 1
        span = min(1 if thin else 2 * half, len(run) // 2)
        end, behind = (slices.cells_along(run[at : at + span]).tolist() for at in (0, span))
        heading = self._centre(end) - self._centre(behind)
        heading = heading / abs(heading) if heading else 1
        touching = {cell + step for cell in end for step in self.around}
        ahead = self._along(heading, [*touching.union(end)])
        front = max(ahead[cell] for cell in end)
        lip = [cell for cell in end if ahead[cell] >= front - 0.5 * (half - 1) - 0.3]
        outside = {cell + step for cell in lip for step in self.sides} - self.pipe
        beyond = self._centre(lip) + heading * (half + 1)
        mouth = sorted(outside, key=lambda cell: (abs(self._place(cell) - beyond), cell))
        near = {*end, *behind, *mouth, *(cell for cell in touching if ahead[cell] > front)}
        return Node(self._centre(lip), [], near, mouth, heading)

    def _along(self, heading: complex, cells: list[int]) -> dict[int, float]:
        xs, ys = bordered_places(np.array(cells), self.stride)
        distances = (xs * heading.real + ys * heading.imag).round(6)
        return dict(zip(cells, distances.tolist(), strict=True))

    def _place(self, cell: int) -> complex:
        return complex(*bordered_place(cell, self.stride))

    def _centre(self, cells: list[int]) -> complex:
        return centre_of(cells, self.stride)
