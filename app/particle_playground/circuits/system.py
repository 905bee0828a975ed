"""The circuits from the outside: their memory, their components and loads, and a tick."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common.borders import bordered_places
from ..common.parts import Part
from ..common.portable_math import cos, sin
from ..common.shapes import Shape
from ..grid.charge import Charge
from ..grid.matter import Matter
from ..grid.offsets import AROUND
from ..grid.tiles import LIVE, WATCHED
from ..kernel import Machine
from .conduction import conduct
from .saved import SavedCircuits
from .sensing import find_idle_loads, is_disturbed, sense
from .state import Circuit, Role

Cells = NDArray[np.intp]


class Footprint(NamedTuple):
    """Of a component."""

    role: Role
    cells: frozenset[int]
    direction: float


class Load(NamedTuple):
    """Something that a wire can switch."""

    cells: Sequence[int]
    reach: int


@lru_cache(maxsize=512)
def _body_and_ring(cells: frozenset[int], direction: float, stride: int) -> tuple[Cells, Cells]:
    ring = {at + way.dy * stride + way.dx for at in cells for way in AROUND} - cells
    body, around = (np.array(sorted(each), np.intp) for each in (cells, ring))
    (xs, ys), middle = bordered_places(around, stride), bordered_places(body, stride)
    dx, dy = xs - middle[0].mean(), middle[1].mean() - ys
    ahead, aside = cos(math.radians(direction)), sin(math.radians(direction))
    # Rounded, as the last digits of an arctangent differ between runtimes.
    turns = (np.arctan2(dy * ahead - dx * aside, dx * ahead + dy * aside) / math.tau).round(6) % 1
    return body, around[turns.argsort(kind="stable")]


class Circuits(Part[SavedCircuits]):
    """Most worlds never have a circuit, so its memory waits until it is needed."""

    def __init__(self, machine: Machine, matter: Matter) -> None:
        self._matter, self.state = matter, Circuit(machine)

    def _charges(self) -> NDArray[np.uint8]:
        grid = self._matter.grid
        if not len(grid.charge):
            grid.allocate("charge", len(grid.cells))
            for name in ("under", "queue"):
                self.state.allocate(name, len(grid.cells))
        return np.asarray(grid.charge).reshape(-1, grid.stride)[1:-1, 1:-1]

    def powered(self, window: tuple[slice, slice] = np.s_[:, :]) -> NDArray[np.bool_]:
        if not len(self._matter.grid.charge):
            return np.zeros(self._matter.cells[window].shape, np.bool_)
        return np.asarray(self._charges()[window] != 0)

    def _store(self, name: str, values: ArrayLike) -> None:
        new = np.asarray(values)
        if len(new) > len(getattr(self.state, name)):
            self.state.allocate(name, 2 * len(new))
        np.asarray(getattr(self.state, name))[: len(new)] = new

    def _store_runs(self, name: str, starts: str, runs: Sequence[Sequence[int] | Cells]) -> None:
        self._store(name, np.concatenate([[], *runs]))
        self._store(starts, [0, *accumulate(map(len, runs))])

    def set_components(self, components: Sequence[Footprint]) -> None:
        self._charges()
        matter, under = self._matter, np.asarray(self.state.under)
        found = [_body_and_ring(c.cells, c.direction, matter.grid.stride) for c in components]
        self._store_runs("bodies", "body_starts", [body for body, _ in found])
        self._store_runs("rings", "ring_starts", [ring for _, ring in found])
        for name in ("roles", "readings"):
            self._store(name, [each.role for each in components])
        self.state.component_count = len(components)
        under.fill(0)
        matter.wired &= ~np.uint8(WATCHED)
        for n, (body, _) in enumerate(found):
            under[body] = n + 1
            matter.wired.reshape(-1)[matter.tiles_of(body)] |= WATCHED

    def set_loads(self, loads: Sequence[Load]) -> None:
        self._store_runs("load_cells", "load_starts", [each.cells for each in loads])
        self._store("load_reach", [each.reach for each in loads])
        self._store("is_idle", [-1] * len(loads))  # neither, so that each is news
        self.state.load_count = len(loads)

    def is_disturbed(self) -> bool:
        matter = self._matter
        return matter.is_active and matter.run(is_disturbed, matter.grid, matter.wired.size)

    def sense(self) -> list[int]:
        """For each component: a gate's input, a sensor's percentage, or a thermostat's heat."""
        if self.state.component_count:
            self._matter.run(sense, self._matter.grid, self.state)
        return self.state.readings[: self.state.component_count].tolist()

    def conduct(self, are_on: Sequence[bool], are_waiting: Sequence[bool]) -> None:
        self._store("is_on", are_on)
        self._store("is_waiting", are_waiting)
        self._matter.run(conduct, self._matter.grid, self.state)

    def idle_loads(self) -> list[int] | None:
        """For each, whether it has a wire and no power; or None if that is as it was."""
        state = self.state
        has_changed = state.load_count and self._matter.run(
            find_idle_loads, self._matter.grid, state
        )
        return state.is_idle[: state.load_count].tolist() if has_changed else None

    def export(self) -> SavedCircuits:
        is_live = (self._matter.wired & LIVE).any()
        return SavedCircuits(arrays={"charge": self._charges()} if is_live else {})

    def restore(self, saved: SavedCircuits) -> None:
        self.paste(saved, Shape(0, 0, np.ones(self._matter.cells.shape, np.bool_)))

    def paste(self, saved: SavedCircuits, box: Shape) -> None:
        if charges := [*saved.arrays.values()]:
            live = box.where(Charge.is_live.of(charges[0]) != 0)
            self._charges()[box.window][live.mask] = charges[0][live.mask]
            self._matter.note_wired(live, LIVE)
