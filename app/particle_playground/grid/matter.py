"""The grid from the outside: its memory, a tick, and edits made with NumPy."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common import checks
from ..common.borders import bordered_indices, bordered_places
from ..common.chance import scramble, scrambled
from ..common.edges import Edges
from ..common.forces import Forces
from ..common.parts import Part
from ..common.shapes import Shape
from ..kernel import Machine
from .birth import VARIANTS, list_variants
from .catalog import MATERIALS, WALL
from .cell import AIR, EMPTY, Cell
from .conduction import conduct
from .currents import BLOCK
from .heat import follow_findings, list_lines
from .leaving import let_out
from .leveller import Leveller
from .material import COLDEST_CELSIUS, HOTTEST_CELSIUS, MAX_MATERIALS, ROOM_CELSIUS, Material, Trait
from .notes import STRIP
from .properties import DEGREE, NEVER, heat_of, set_viscosity, tabulate
from .saved import SavedGrid, renumbered, uncarried
from .state import (
    EVENT_INTS,
    HIT_INTS,
    MAX_EVENTS,
    MAX_HITS,
    MAX_REMOVED,
    MAX_THROWN,
    THROWN_INTS,
    Grid,
)
from .sweep import sweep
from .tiles import CHANGED, NEXT, TILE, WIRED, WOKEN, count_down_tiles
from .zones import Zones

GRAVITY_PER_PULL = 900  # cells/s² that add a quarter of a cell a tick to the speed, each tick
KINDLING_HEAT = 200 * DEGREE


def _tiles(shape: Shape, margin: int) -> tuple[slice, slice]:
    rows, columns = (
        slice(part.start // TILE + 1 - margin, (part.stop - 1) // TILE + 2 + margin)
        for part in shape.window
    )
    return rows, columns


class Matter(Part[SavedGrid]):
    def __init__(self, machine: Machine, width: int, height: int, seed: int) -> None:
        self.run = machine.run
        self.grid = grid = Grid(machine)
        grid.has_gravity = grid.starts_currents = 1
        grid.width, grid.height, grid.stride, grid.seed = width, height, width + 2, scramble(seed)
        tile_rows, grid.tile_stride = math.ceil(height / TILE) + 2, math.ceil(width / TILE) + 2
        bordered = grid.allocate("cells", height + 2, width + 2)
        bordered[:] = AIR.but(material=WALL).bits
        self.cells: NDArray[np.int32] = bordered[1:-1, 1:-1]
        self.cells[:] = AIR.bits
        self.heat: NDArray[np.int32] = grid.allocate("heat", *bordered.shape)[1:-1, 1:-1]
        self.plate: NDArray[np.uint8] = grid.allocate("plate", *bordered.shape)[1:-1, 1:-1]
        grid.allocate("drained", *bordered.shape)
        grid.allocate("sensed", *bordered.shape)
        grid.allocate("lines", height, grid.tile_stride)
        for name in ("touched", "findings"):
            grid.allocate(name, tile_rows, grid.tile_stride)
        self.awake = grid.allocate("awake", tile_rows, grid.tile_stride)
        self.warm = grid.allocate("warm", tile_rows, grid.tile_stride)
        self.unseen = grid.allocate("unseen", tile_rows, grid.tile_stride)
        self.awake_rows = grid.allocate("awake_rows", tile_rows)
        self._warm_rows = grid.allocate("warm_rows", tile_rows)
        self.wired = grid.allocate("wired", tile_rows, grid.tile_stride)
        grid.allocate("gassy", tile_rows, grid.tile_stride)
        grid.allocate("gassy_rows", tile_rows)
        self.blocks = math.ceil(height / BLOCK) + 2, math.ceil(width / BLOCK) + 2  # with a border
        grid.block_stride = self.blocks[1]
        for name in ("wind_across", "wind_down", "airy", "blasted", "fumes"):
            grid.allocate(name, *self.blocks)
        self.piece: NDArray[np.uint16] = grid.allocate("piece", *bordered.shape)[1:-1, 1:-1]
        self.home: NDArray[np.int32] = grid.allocate("home", *bordered.shape)[1:-1, 1:-1]
        grid.allocate("removed", MAX_REMOVED)
        grid.allocate("hits", MAX_HITS, HIT_INTS)
        self.events = grid.allocate("events", MAX_EVENTS, EVENT_INTS)
        self.thrown = grid.allocate("thrown", MAX_THROWN, THROWN_INTS)
        self._variants: NDArray[np.int32] = grid.allocate("variants", VARIANTS)
        grid.allocate("outcomes", MAX_MATERIALS, MAX_MATERIALS)
        self.zones = Zones(grid)
        self.leveller = Leveller(machine, grid)
        self.use(list(MATERIALS))
        self._tile_cells = np.outer(
            np.diff([*range(0, height, TILE), height]), np.diff([*range(0, width, TILE), width])
        )

    def use(self, materials: list[Material]) -> None:
        self.materials = materials
        self.numbers = {material.name: n for n, material in enumerate(materials)}
        tabulate(self.grid, materials)
        self._is_electric = np.asarray(self.grid.traits) & Trait.ELECTRIC != 0

    def number(self, material: object, argument: str = "material") -> int:
        return self.numbers[checks.choice(argument, material, self.numbers)]

    def feel(self, forces: Forces) -> None:
        set_viscosity(self.grid, self.materials, forces.viscosity)
        felt = round(forces.wind), int(forces.gravity > 0)
        if (self.grid.wind, self.grid.has_gravity) != felt:
            self.grid.wind, self.grid.has_gravity = felt
            self.wake_all()

    @property
    def sleeps(self) -> bool:
        return bool(self.grid.sleeps)

    @sleeps.setter
    def sleeps(self, value: bool) -> None:
        self.grid.sleeps = value

    @property
    def edges(self) -> Edges:
        return Edges(self.grid.edges)

    @edges.setter
    def edges(self, value: Edges) -> None:
        self.grid.edges = value
        self.leveller.forget_pockets()
        self.wake_all()

    @property
    def is_active(self) -> bool:
        return bool(self.grid.any_awake or not self.grid.sleeps)

    @property
    def active_cells(self) -> int:
        if not self.grid.sleeps:
            return self.cells.size
        return int(self._tile_cells[self.awake[1:-1, 1:-1] > 0].sum()) if self.is_active else 0

    def begin_tick(self, tick: int, gravity: float, throw_room: int) -> None:
        grid, pull = self.grid, max(gravity, 0) / GRAVITY_PER_PULL
        grid.tick = tick & 0x7FFFFFFF
        grid.salt = scramble(scramble(grid.tick) ^ grid.seed)
        grid.stamp = 1 + tick % 2
        grid.pull = int((tick + 1) * pull) - int(tick * pull)
        self.forget_events(throw_room)

    def forget_events(self, throw_room: int) -> None:
        grid = self.grid
        grid.throw_room = throw_room
        grid.event_count = grid.thrown_count = grid.flames = grid.hisses = 0

    def spread_heat(self) -> None:
        if self.grid.any_warm or not self.grid.sleeps:
            self.run(list_lines, self.grid)
            self.run(conduct, self.grid)
            self.run(follow_findings, self.grid)

    def checker(self, is_checkered: bool) -> None:
        """Choose the order of the cells' turns: a GPU's, or else row by row."""
        grid = self.grid
        grid.is_checkered = is_checkered
        if is_checkered and not len(grid.notes):
            for name in ("notes", "reports"):
                grid.allocate(name, len(grid.cells) // STRIP + 1)

    def move_cells(self) -> None:
        if self.is_active and self.grid.is_checkered:
            from .parallel_sweep import sweep_squares, take_postponed_turns  # few worlds need it

            self.run(sweep_squares, self.grid)
            self.run(take_postponed_turns, self.grid)
        elif self.is_active:
            self.run(sweep, self.grid)

    def level_liquids(self) -> None:
        if self.is_active:
            self.leveller.level()

    def let_out(self) -> None:
        if self.grid.edges != Edges.WALLS and self.is_active:
            self.run(let_out, self.grid)

    def end_tick(self) -> None:
        if self.grid.any_awake:
            self.run(count_down_tiles, self.grid, len(self.awake_rows))

    def wake(self, shape: Shape) -> None:
        self._wake(*_tiles(shape, margin=1))

    def tiles_of(self, indices: NDArray[np.intp]) -> NDArray[np.intp]:
        xs, ys = bordered_places(indices, self.grid.stride)
        return bordered_indices(xs // TILE, ys // TILE, self.grid.tile_stride)

    def wake_cells(self, indices: NDArray[np.intp]) -> None:
        """Wake the box round some cells."""
        if len(indices):
            rows, columns = np.divmod(self.tiles_of(indices), self.grid.tile_stride)
            self._wake(*(slice(part.min() - 1, part.max() + 2) for part in (rows, columns)))

    def wake_all(self) -> None:
        self._wake(slice(None), slice(None))

    def _wake(self, rows: slice, columns: slice) -> None:
        self.awake[rows, columns] = self.awake_rows[rows] = WOKEN
        self.unseen[rows, columns] = CHANGED
        self.grid.any_awake = 1

    def _warm_up(self, shape: Shape) -> None:
        rows, columns = _tiles(shape, margin=0)
        self.warm[rows, columns] = self._warm_rows[rows] = NEXT
        self.grid.any_warm = 1

    def fresh(self, material: int, xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.int32]:
        """New cells of a material, each with the grain that its place and this tick give it."""
        if material == EMPTY:
            return np.zeros(xs.shape, np.int32)
        self.run(list_variants, self.grid, material)
        places = (xs | ys << 12).astype(np.uint32) ^ np.uint32(self.grid.salt ^ self.grid.seed)
        return self._variants.take((scrambled(places) >> 8) % VARIANTS)

    def write(self, shape: Shape, material: int) -> None:
        """Overwrite cells. Those in a pipe stay in it."""
        if not shape.mask.any():
            return
        heat = self.grid.birth_heat[material]
        self.replace_cells(shape, self.fresh(material, *shape.cells()))
        self.piece[shape.window][shape.mask] = 0
        if self._is_electric[material]:
            self.note_wired(shape, WIRED)
        self.heat[shape.window][shape.mask] = 0 if heat == NEVER else heat
        if heat != NEVER:
            self._warm_up(shape)
        self.wake(shape)
        self.grid.edited_at = self.grid.tick

    def replace_cells(self, shape: Shape, new: NDArray[np.int32]) -> None:
        """One for each of the shape's cells, in reading order. Their heat is left as it is."""
        cells = self.cells[shape.window]
        cells[shape.mask] = Cell.is_enclosed.into(new, Cell.is_enclosed.of(cells[shape.mask]))

    def note_wired(self, shape: Shape, flag: int) -> None:
        """Have the circuits look at these cells in the very next tick."""
        if shape.mask.any():
            self.wired.reshape(-1)[self.tiles_of(self.indices(shape))] |= flag
            self.grid.any_wired = 1

    def _note_electric(self, shape: Shape, cells: NDArray[np.int32]) -> None:
        self.note_wired(shape.where(self._is_electric.take(Cell.material.of(cells))), WIRED)

    def ignite(self, shape: Shape) -> None:
        """Bring the fuel in a shape well past its ignition point."""
        points = np.asarray(self.grid.ignition_heat)[Cell.kind.of(self.cells[shape.window])]
        self.set_heat(shape.where(points != NEVER), points + KINDLING_HEAT)

    def indices(self, shape: Shape) -> NDArray[np.intp]:
        """Where the kernels find these cells."""
        return bordered_indices(*shape.cells(), self.grid.stride)

    def add_heat(self, shape: Shape, degrees: float) -> None:
        heat = self.heat[shape.window] + round(degrees * DEGREE)
        self.set_heat(shape, np.clip(heat, heat_of(COLDEST_CELSIUS), heat_of(HOTTEST_CELSIUS)))

    def set_heat(self, shape: Shape, heat: int | NDArray[np.int32]) -> None:
        conducts = np.asarray(self.grid.conductivity)[Cell.kind.of(self.cells[shape.window])] > 0
        if conducts.size:
            np.copyto(self.heat[shape.window], heat, where=shape.mask & conducts)
            self._warm_up(shape)
            self.wake(shape)

    def materials_in(self, window: tuple[slice, slice] = np.s_[:, :]) -> NDArray[np.int32]:
        return Cell.material.of(self.cells[window])

    def enclosed_in(self, window: tuple[slice, slice] = np.s_[:, :]) -> NDArray[np.bool_]:
        return np.asarray(Cell.is_enclosed.of(self.cells[window]) != 0)

    def celsius(self, window: tuple[slice, slice] = np.s_[:, :]) -> NDArray[np.float64]:
        kinds = Cell.kind.of(self.cells[window])
        cold, hot = np.asarray(self.grid.cold_limit), np.asarray(self.grid.hot_limit)
        return np.clip(self.heat[window], cold[kinds], hot[kinds]) / DEGREE + ROOM_CELSIUS

    def export(self) -> SavedGrid:
        planes = {"cells": self.cells, "heat": self.heat, "zone": self.zones.numbers}
        tiles = {"awake": self.awake[1:-1, 1:-1], "warm": self.warm[1:-1, 1:-1]}
        return SavedGrid(
            arrays=planes | tiles | self.leveller.export(),
            materials=list(self.numbers),
            pushes=dict(self.zones.pushes),
            edges=self.edges,
        )

    def restore(self, saved: SavedGrid) -> None:
        """Which cells are enclosed is left as the plumbing has said."""
        cells = renumbered(saved.arrays["cells"], saved.materials, self.numbers)
        self.cells[:] = Cell.changed(cells, is_enclosed=Cell.is_enclosed.of(self.cells))
        self._note_electric(Shape(0, 0, np.ones(cells.shape, np.bool_)), cells)
        self.heat[:], self.grid.edges = saved.arrays["heat"], saved.edges
        self.zones.restore(saved.arrays["zone"], saved.pushes)
        self.leveller.restore(saved.arrays)
        self.awake.fill(0)
        self.awake[1:-1, 1:-1] = saved.arrays.get("awake", WOKEN)
        self.warm[1:-1, 1:-1] = saved.arrays.get("warm", NEXT)
        self.awake_rows[:] = np.bitwise_or.reduce(self.awake, axis=1)
        self._warm_rows[:] = self.warm.max(axis=1)
        self.grid.any_awake, self.grid.any_warm = int(self.awake.any()), int(self.warm.any())

    def paste(self, saved: SavedGrid, box: Shape) -> None:
        cells = renumbered(saved.arrays["cells"], saved.materials, self.numbers)
        if saved.pushes:
            self.wake(self.zones.paste(box, saved.arrays["zone"], saved.pushes))
        filled = box.where(Cell.material.of(cells) != EMPTY)
        self.replace_cells(filled, Cell.changed(uncarried(cells[filled.mask]), stamp=0))
        self._note_electric(box, cells)
        self.heat[box.window][filled.mask] = self.piece[box.window][filled.mask] = 0
        self.set_heat(filled, saved.arrays["heat"])
        self.grid.edited_at = self.grid.tick
