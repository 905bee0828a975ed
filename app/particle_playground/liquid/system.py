"""The currents from the outside: their memory, a tick, stirring, and saving."""

import numpy as np

from ..common.parts import Part
from ..common.shapes import Point
from ..common.units import TICKS_PER_SECOND
from ..grid.cell import CARRIED, Cell
from ..grid.currents import UNIT
from ..grid.matter import Matter
from ..grid.pockets import MOST_POCKETS
from ..kernel import Machine
from .airlocks import Airlocks
from .blocks import RUNNINESSES, Blocks, Faces
from .equations import FIRST_SWEEPS, Equations, solve
from .saved import SavedCurrents
from .solver import flow, prepare, stir


def _drags() -> list[int]:
    """By runniness. At this, lava overshoots once, and honey at its usual setting not at all."""
    thickness = [RUNNINESSES / max(n, 1) for n in range(RUNNINESSES + 1)]
    return [min(round(UNIT * 0.0011 * (each * each - 1)), UNIT * 9 // 10) for each in thickness]


DRAGS = _drags()


def _equations(machine: Machine, rows: int, stride: int) -> Equations:
    made = Equations(machine)
    made.row_squares = stride | 1
    made.half = (rows * made.row_squares + 1) // 2
    sizes = {"is_due": FIRST_SWEEPS + 1, "high_sum": 2 * MOST_POCKETS, "low_sum": 2 * MOST_POCKETS}
    for name, field in made.fields.items():
        if field.is_array:
            made.allocate(name, sizes.get(name, 2 * made.half))
    return made


class Currents(Part[SavedCurrents]):
    def __init__(self, machine: Machine, matter: Matter) -> None:
        self._matter, grid = matter, matter.grid
        self._blocks = blocks = Blocks(machine)
        self._faces = across, down = Faces(machine), Faces(machine)
        shape = matter.blocks
        blocks.rows, blocks.stride = shape
        across.step, down.step = 1, blocks.stride
        for state in (blocks, across, down):
            for name, field in state.fields.items():
                if field.is_array and not field.is_table:
                    state.allocate(name, *shape)
        self._locks = locks = Airlocks(machine)
        locks.capacity = blocks.rows * blocks.stride
        for name in ("wet", "dry", "pocket", "ease"):
            locks.allocate(name, locks.capacity)
        for name in ("total_ease", "inflow", "roof"):
            locks.allocate(name, MOST_POCKETS)
        self._equations = _equations(machine, *shape)
        np.asarray(blocks.drag)[: len(DRAGS)] = DRAGS
        self._by_block = {
            "news": grid.allocate("news", *shape)[1:-1, 1:-1],
            "astir_until": grid.allocate("astir_until", *shape)[1:-1, 1:-1],
            "pressure": np.asarray(blocks.pressure).reshape(shape)[1:-1, 1:-1],
        }
        self._by_cell = {
            name: grid.allocate(name, grid.height + 2, grid.stride)[1:-1, 1:-1]
            for name in ("velocity", "lag")
        }

    def flow(self, gravity: float) -> None:
        grid, blocks, equations = self._matter.grid, self._blocks, self._equations
        run = self._matter.run
        grid.has_currents = int(grid.any_news or blocks.latest > grid.tick)
        if grid.has_currents:
            blocks.gravity = round(max(gravity, 0) * UNIT / TICKS_PER_SECOND**2)
            run(prepare, grid, blocks, *self._faces, self._locks, equations)
            if equations.span_count:
                run(solve, equations)
            run(flow, grid, blocks, *self._faces, equations)

    def stir(self, centre: Point, radius: float, velocity: Point) -> None:
        """In cells a second."""
        vx, vy = (part * UNIT / TICKS_PER_SECOND for part in velocity)
        self._matter.run(stir, self._matter.grid, self._blocks, *centre, radius, vx, vy)

    def export(self) -> SavedCurrents:
        """Most of the time nothing is carried, and then there is little to keep."""
        arrays = {name: array for name, array in self._by_block.items() if array.any()}
        if (
            self._matter.grid.any_awake
            and (carried := Cell.speed.of(self._matter.cells) == CARRIED).any()
        ):
            arrays |= {name: plane * carried for name, plane in self._by_cell.items()}
        return SavedCurrents(arrays=arrays, edited_at=self._matter.grid.edited_at)

    def restore(self, saved: SavedCurrents) -> None:
        for name, array in saved.arrays.items():
            (self._by_block | self._by_cell)[name][:] = array
        self._matter.grid.edited_at = saved.edited_at
        self._matter.grid.any_news = int(self._by_block["news"].any())
        self._blocks.latest = int(self._by_block["astir_until"].max())
