"""Reads the shape of the pipes from their cells alone, however they were drawn.

A breadth-first walk from one end cuts each network into slices across the flow. Chains of
slices are segments, and where chains meet or stop there is a node. Cells are flat indices.
"""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import accumulate, chain

# At a sharp bend. A pitch is the pipe's width and one cell more.
POINT_PITCHES, ARMS_APART_PITCHES = 6, 2.8


@dataclass(eq=False)
class Slice:
    cells: list[int]
    links: list["Slice"] = field(default_factory=list)


@dataclass(eq=False)
class Segment:
    """A queue of cells from one node to another. Its contents move along it as a plug."""

    start: int
    end: int
    cells: list[int]
    slice_starts: list[int]
    centres: list[complex]  # of its slices, as x + yj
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
    def __init__(self, pipe: Collection[int], stride: int) -> None:
        self.pipe, self.stride = pipe, stride
        self.sides = (-stride, -1, 1, stride)
        self.around = (*self.sides, -stride - 1, -stride + 1, stride - 1, stride + 1)

    def networks(self) -> list[tuple[frozenset[int], int]]:
        """The cells of each connected network, and one at a far end of it."""
        found, seen = [], set[int]()
        for cell in sorted(self.pipe):
            if cell not in seen:
                layers = self._layers([cell], self.pipe.__contains__)
                cells = frozenset(chain.from_iterable(layers))
                seen |= cells
                found.append((cells, layers[-1][len(layers[-1]) // 2]))
        return found

    def _layers(self, start: list[int], allowed: Callable[[int], bool]) -> list[list[int]]:
        layers, seen = [start], set(start)
        while True:
            reached = {cell + step for cell in layers[-1] for step in self.around} - seen
            seen |= reached
            if not (layer := sorted(filter(allowed, reached))):
                return layers
            layers.append(layer)

    def _slices(self, first: int) -> list[Slice]:
        slices: list[Slice] = []
        previous: dict[int, Slice] = {}
        for layer in self._layers([first], self.pipe.__contains__):
            members, current = set(layer), dict[int, Slice]()
            for cell in layer:
                if cell not in current:
                    piece = Slice(sorted(chain(*self._layers([cell], members.__contains__))))
                    current |= dict.fromkeys(piece.cells, piece)
                    behind = (previous.get(at + step) for at in piece.cells for step in self.around)
                    for other in dict.fromkeys(filter(None, behind)):
                        piece.links.append(other)
                        other.links.append(piece)
                    slices.append(piece)
            previous = current
        return slices

    def _half_width(self, cells: list[int]) -> int:
        """1 for a pipe one or two cells wide, 2 for three or four, and so on."""

        def clearance(cell: int) -> int:
            reach = 1
            while all(cell + step * reach in self.pipe for step in self.around):
                reach += 1
            return reach

        return max(map(clearance, cells))

    def _follow(self, first: Slice, second: Slice, joints: Collection[Slice] = ()) -> list[Slice]:
        """From one slice through the next and on, to a fork, an end or one of `joints`."""
        run = [first, second]
        while len(run[-1].links) == 2 and run[-1] not in joints:
            run.append(next(link for link in run[-1].links if link is not run[-2]))
        return run

    def _bore(self, cells: list[int]) -> int:
        """The side of the largest square of pipe that has one of these cells at a corner."""

        def side(cell: int, across: int, down: int) -> int:
            size = 1
            while all(cell + step * size in self.pipe for step in (across, down, across + down)):
                size += 1
            return size

        corners = [(across, down) for across in (-1, 1) for down in (-self.stride, self.stride)]
        return max(side(cell, *corner) for cell in cells for corner in corners)

    def _is_corner(self, stub: list[Slice], fork: Slice) -> bool:
        """A stub no longer than the pipe is wide is a bulge or a corner, and not a branch.

        So is the point of a sharp bend, where two arms that part slowly have run together.
        """
        if len(stub) <= self._bore(fork.cells):
            return True
        arms = [self._follow(fork, link) for link in fork.links if link is not stub[-1]]
        if len(arms) != 2 or min(map(len, arms)) <= len(stub):
            return False
        one, other = (arm[len(stub)].cells for arm in arms)
        pitch = self._bore(one + other) + 1
        apart = abs(self._centre(one) - self._centre(other))
        is_sharp = apart <= min(ARMS_APART_PITCHES * pitch, pitch + len(stub))
        return is_sharp and len(stub) <= POINT_PITCHES * pitch

    def _pruned(self, slices: list[Slice]) -> list[Slice]:
        while True:
            stubs = [self._follow(tip, tip.links[0]) for tip in slices if len(tip.links) == 1]
            merged = set[Slice]()
            for *stub, fork in sorted(stubs, key=len):
                if len(fork.links) > 2 and self._is_corner(stub, fork):
                    fork.links.remove(stub[-1])
                    fork.cells += [cell for piece in stub for cell in piece.cells]
                    merged.update(stub)
            if not merged:
                return slices
            slices = [piece for piece in slices if piece not in merged]

    def survey(self, first: int, taps: Collection[int]) -> Layout:
        """`taps` are cells where matter enters or leaves in mid-pipe, which need a node each."""
        slices = self._pruned(self._slices(first))
        layout = Layout([], [])
        if len(slices) == 1:
            return layout
        joints = [s for s in slices if len(s.links) != 2 or any(cell in taps for cell in s.cells)]
        numbers = {joint: n for n, joint in enumerate(joints or slices[:1])}
        walked = set[tuple[Slice, Slice]]()
        for joint, number in numbers.items():
            layout.nodes.append(self._end(joint) if len(joint.links) == 1 else self._fork(joint))
            for link in joint.links:
                if (joint, link) not in walked:
                    run = self._follow(joint, link, numbers)
                    walked.add((run[-1], run[-2]))
                    layout.segments.append(self._segment(number, numbers[run[-1]], run))
        return layout

    def _segment(self, start: int, end: int, run: list[Slice]) -> Segment:
        own = run[len(run[0].links) > 1 : len(run) - (len(run[-1].links) > 1)]
        cells = [cell for piece in own for cell in piece.cells]
        starts = [0, *accumulate(len(piece.cells) for piece in own)]
        centres = [self._centre(piece.cells) for piece in own]
        width = len(cells) / len(own) if own else min(len(piece.cells) for piece in run)
        return Segment(start, end, cells, starts, centres, width)

    def _fork(self, joint: Slice) -> Node:
        return Node(self._centre(joint.cells), joint.cells, set(joint.cells))

    def _end(self, tip: Slice) -> Node:
        """Its mouth is the cells that lie ahead of it."""
        run = self._follow(tip, tip.links[0])
        half = max(self._half_width(piece.cells) for piece in run[:40:2])
        thin = all(len(piece.cells) == 1 for piece in run[:4])
        span = min(1 if thin else 2 * half, len(run) // 2)
        end, behind = (
            [cell for piece in part for cell in piece.cells]
            for part in (run[:span], run[span : 2 * span])
        )
        heading = self._centre(end) - self._centre(behind)
        heading = heading / abs(heading) if heading else 1

        def ahead(cell: int) -> float:
            return round((self._centre([cell]) / heading).real, 6)

        front = max(map(ahead, end))
        lip = [cell for cell in end if ahead(cell) >= front - 0.5 * (half - 1) - 0.3]
        outside = {cell + step for cell in lip for step in self.sides}
        beyond = self._centre(lip) + heading * (half + 1)
        mouth = sorted(
            (cell for cell in outside if cell not in self.pipe),
            key=lambda cell: (abs(self._centre([cell]) - beyond), cell),
        )
        touching = {cell + step for cell in end for step in self.around}
        near = {*end, *behind, *mouth, *(cell for cell in touching if ahead(cell) > front)}
        return Node(self._centre(lip), [], near, mouth, heading)

    def _centre(self, cells: list[int]) -> complex:
        x = math.fsum(cell % self.stride for cell in cells) / len(cells)
        y = math.fsum(cell // self.stride for cell in cells) / len(cells)
        return complex(x - 1, y - 1)
