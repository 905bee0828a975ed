"""The pieces from the outside: their memory, a tick, loosening, holding, and saving."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..common.parts import Part
from ..common.shapes import Point, Shape
from ..common.units import TICKS_PER_SECOND
from ..grid.matter import Matter
from ..grid.pockets import Space
from ..grid.state import MAX_REMOVED
from ..kernel import Machine, State
from .displacing import Moves
from .forming import form_found, map_pieces
from .loads import Surroundings
from .loosening import loosen
from .saved import COLUMNS, SavedPieces
from .state import LARGEST_PIECE, MOST_PIECES, REST_TICKS, Pieces
from .tick import break_up, move_pieces, stir_pieces, strain_boilers, take_hold
from .touches import MOST_CONTACTS, Contacts

MOST_STORE, MOST_SERIAL = 1 << 22, 1 << 30


@dataclass(frozen=True)
class PieceReading:
    """A piece at one moment, as `world.pieces` gives it."""

    x: float  # its centre of mass
    y: float
    vx: float  # cells a second
    vy: float
    angle: float  # degrees anticlockwise since it came loose
    spin: float  # degrees a second
    cells: int
    resting: bool


class LoosePieces(Part[SavedPieces]):
    """Most worlds never have a piece, so its memory waits until it is needed."""

    def __init__(self, machine: Machine, matter: Matter, waves: "memoryview[int]") -> None:
        self._machine, self._matter = machine, matter
        self.state = pieces = Pieces(machine)
        pieces.attach("waves", waves)
        self._work: tuple[Surroundings, Contacts, Moves] | None = None
        self._columns = {
            name: pieces.allocate(name, MOST_PIECES + 1)
            for name, field in pieces.fields.items()
            if field.is_array
            and name not in ("waves", "store", "seen", "queue", "found", "cracked")
        }
        pieces.end, pieces.cos[0] = 1, 1.0

    def _ready(self) -> tuple[Surroundings, Contacts, Moves]:
        pieces, grid = self.state, self._matter.grid
        if self._work is None:
            cells = len(grid.cells)
            most = min(max(LARGEST_PIECE, MAX_REMOVED) + 16, cells)
            pieces.store_size = min(16 * cells, MOST_STORE)
            for name, size in {"store": pieces.store_size, "seen": cells, "queue": most}.items():
                pieces.allocate(name, size)
            for name in ("found", "cracked"):
                pieces.allocate(name, most)
            around = Surroundings(self._machine)
            _allocate(around, grid.height)
            self._work = around, Contacts(self._machine), Moves(self._machine)
            _allocate(self._work[1], MOST_CONTACTS)
            _allocate(self._work[2], most)
        if pieces.serial > MOST_SERIAL:
            np.asarray(pieces.seen).fill(0)
            pieces.serial = 0
        return self._work

    @property
    def is_breakable(self) -> bool:
        return bool(self._matter.grid.is_breakable)

    @is_breakable.setter
    def is_breakable(self, value: bool) -> None:
        self._matter.grid.is_breakable = value

    def feel(self, gravity: float) -> None:
        """Nothing falls upwards, as with the cells."""
        pieces, gravity = self.state, max(gravity, 0) / TICKS_PER_SECOND**2
        if gravity != pieces.gravity:
            pieces.gravity, pieces.is_stale = gravity, 1

    def wake_all(self) -> None:
        calm = self._columns["calm"]
        np.minimum(calm, REST_TICKS // 2, out=calm, where=self._columns["size"] > 0)
        self.state.any_moving = int(self.state.count > 0)

    def set_hinges(self, hinges: Sequence[tuple[int, float, bool]]) -> None:
        """Each one's place, its motor's degrees a second anticlockwise, and whether it is idle."""
        pieces = self.state
        for n, (at, speed, is_idle) in enumerate(hinges):
            pieces.hinges[n], pieces.hinge_brakes[n] = at, bool(speed and is_idle)
            pieces.hinge_spins[n] = 0 if is_idle else -math.radians(speed) / TICKS_PER_SECOND
        pieces.hinge_count = len(hinges)

    def sweep_of(self, hinge: int) -> float:
        """The radius that the piece on a hinge turns in, or 0 if there is none."""
        pinned = np.flatnonzero(self._columns["hinge"] == hinge)
        piece = int(pinned[0]) if len(pinned) else self._matter.grid.piece[hinge]
        return self.state.reach[piece] if piece else 0

    def break_up(self) -> None:
        grid, pieces = self._matter.grid, self.state
        may_change = pieces.any_moving or pieces.is_stale or self._matter.is_active
        if grid.hit_count or grid.removed_count or (pieces.count and may_change):
            self._ready()
            self._matter.run(break_up, grid, pieces)

    def move(self, has_waves: bool) -> None:
        grid, pieces = self._matter.grid, self.state
        if grid.is_breakable and grid.any_warm and grid.pocket_count > Space.FIRST_POCKET:
            self._matter.run(strain_boilers, grid)
        self.break_up()
        is_pinned = pieces.hinge_count or (pieces.count and self._columns["hinge"].any())
        if pieces.count and (pieces.any_moving or (is_pinned and self._matter.is_active)):
            around, contacts, moves = self._ready()
            around.has_waves = has_waves
            self._matter.run(move_pieces, grid, pieces, around, contacts, moves)

    def loosen(self, x: int, y: int) -> bool:
        """Returns whether there is a piece there now."""
        self._ready()
        return bool(self._matter.run(loosen, self._matter.grid, self.state, x, y))

    def make(self, shape: Shape) -> None:
        """A piece of just these cells, which must be solid, and in no piece."""
        places = self._matter.indices(shape)
        if 0 < len(places) <= LARGEST_PIECE:
            self._ready()
            np.asarray(self.state.found)[: len(places)] = places
            self._matter.run(form_found, self._matter.grid, self.state, len(places))

    def stir(self, centre: Point, radius: float, velocity: Point) -> None:
        if self.state.count:
            vx, vy = (part / TICKS_PER_SECOND for part in velocity)
            self._matter.run(stir_pieces, self._matter.grid, self.state, *centre, radius, vx, vy)

    def take_hold(self, x: int, y: int) -> bool:
        """Returns whether there was a piece to hold. A hold is not saved."""
        return self._matter.run(take_hold, self._matter.grid, self.state, x, y)

    def drag_to(self, x: float, y: float) -> None:
        self.state.hand_x, self.state.hand_y = x, y

    def let_go(self) -> None:
        self.state.held = 0

    def readings(self) -> list[PieceReading]:
        if not self.state.count:
            return []
        counts = np.bincount(self._matter.piece.reshape(-1))
        return [self._reading(n, int(counts[n])) for n in range(1, len(counts)) if counts[n]]

    def _reading(self, n: int, cells: int) -> PieceReading:
        pieces = self.state
        arm = complex(
            pieces.middle_x[n] - pieces.pivot_x[n], pieces.middle_y[n] - pieces.pivot_y[n]
        )
        arm *= complex(pieces.cos[n], pieces.sin[n])
        velocity = (
            complex(pieces.vx[n], pieces.vy[n]) + 1j * arm * pieces.spin[n]
        ) * TICKS_PER_SECOND
        angle, spin = (0.0 - math.degrees(each[n]) for each in (pieces.angle, pieces.spin))
        return PieceReading(
            *(pieces.x[n] + arm.real, pieces.y[n] + arm.imag, velocity.real, velocity.imag),
            angle=angle,
            spin=spin * TICKS_PER_SECOND,
            cells=cells,
            resting=pieces.calm[n] >= REST_TICKS,
        )

    def export(self) -> SavedPieces:
        arrays = {}
        if self.state.count:
            arrays = {name: self._columns[name][: self.state.end] for name in COLUMNS}
            arrays |= {"piece": self._matter.piece, "home": self._matter.home}
        return SavedPieces(arrays=arrays, is_breakable=self.is_breakable)

    def restore(self, saved: SavedPieces) -> None:
        self.is_breakable = saved.is_breakable
        if saved.arrays:
            for name in COLUMNS:  # but for the ground's, which a new frame must not move
                self._columns[name][1 : len(saved.arrays[name])] = saved.arrays[name][1:]
            self._matter.piece[:], self._matter.home[:] = (
                saved.arrays["piece"],
                saved.arrays["home"],
            )
            self._map()

    def _map(self) -> None:
        self._ready()
        if not self._matter.run(map_pieces, self._matter.grid, self.state):
            raise ValueError("its pieces do not match their cells, or are too large")
        is_awake = (self._columns["size"] > 0) & (self._columns["calm"] < REST_TICKS)
        self.state.any_moving, self.state.is_stale = int(is_awake.any()), 1

    def check_room(self, saved: SavedPieces, box: Shape) -> None:
        if not saved.arrays:
            return
        new, old = saved.arrays, self._columns
        room = sum(
            int(
                (
                    (
                        (each["right"] - each["left"]) * (each["bottom"] - each["top"])
                        + 2 * each["size"]
                    )[each["size"] > 0]
                ).sum()
            )
            for each in (new, old)
        )
        is_crowded = self.state.count + np.count_nonzero(new["size"]) > MOST_PIECES
        if is_crowded or room > min(16 * len(self._matter.grid.cells), MOST_STORE):
            raise ValueError(
                f"a world holds at most {MOST_PIECES} pieces, and fewer if they are vast"
            )

    def paste(self, saved: SavedPieces, box: Shape) -> None:
        if not saved.arrays:
            return
        used = np.flatnonzero(saved.arrays["size"])
        free = np.flatnonzero(self._columns["size"][1:] == 0)[: len(used)] + 1
        for name in COLUMNS:
            self._columns[name][free] = saved.arrays[name][used]
        self._columns["x"][free] += box.left
        self._columns["y"][free] += box.top
        numbers = np.zeros(len(saved.arrays["size"]), np.uint16)
        numbers[used] = free
        is_piece = saved.arrays["piece"] > 0
        self._matter.piece[box.window][is_piece] = numbers[saved.arrays["piece"][is_piece]]
        self._matter.home[box.window][is_piece] = saved.arrays["home"][is_piece]
        self._map()


def _allocate(state: State, size: int) -> None:
    for name, field in state.fields.items():
        if field.is_array:
            state.allocate(name, size)
