"""A rule's view of the grid: one place, its neighbours by offset, its luck, and a few moves."""

from typing import NamedTuple

from ..common.borders import bordered_place
from ..common.chance import either_side, passes, scramble
from ..kernel import in_schedule, kernel, rare
from .birth import newborn
from .cell import BEAT_TICKS, EMPTY, Cell
from .chances import Chance, Draw
from .material import Phase, Trait
from .notes import Notes, leave_note, leave_report
from .offsets import Offset
from .properties import NEVER, has
from .state import Event, Grid, cell_at, index, report, temperature_at
from .structure import remove_solid
from .tiles import mark_warm, wake


class Site(NamedTuple):
    """A place, and the cell that was there when it was looked at. After a change, look `again`."""

    grid: Grid
    x: int
    y: int
    at: int  # its index in the grid's arrays
    cell: Cell

    # Looking

    def look(self, dx: int, dy: int) -> "Site":
        at = self.at + dy * self.grid.stride + dx
        return Site(self.grid, self.x + dx, self.y + dy, at, cell_at(self.grid, at))

    def toward(self, way: Offset) -> "Site":
        return self.look(way.dx, way.dy)

    def again(self) -> "Site":
        return Site(self.grid, self.x, self.y, self.at, cell_at(self.grid, self.at))

    def reaches(self, way: Offset) -> bool:
        """False for a diagonal neighbour on the far side of a wall that touches only at corners."""
        if way.dx == 0 or way.dy == 0:
            return True
        return not (self.look(way.dx, 0).seals and self.look(0, way.dy).seals)

    # What is here

    @property
    def kind(self) -> int:
        return self.cell.kind

    @property
    def is_empty(self) -> bool:
        return self.cell.is_empty

    @property
    def phase(self) -> int:
        return self.grid.phase[self.cell.kind]

    @property
    def density(self) -> int:
        return self.grid.density[self.cell.kind]

    @property
    def is_solid(self) -> bool:
        return self.phase == Phase.SOLID

    @property
    def seals(self) -> bool:
        return self.phase == Phase.SOLID and not self.grid.flammability[self.kind]

    @property
    def has_moved(self) -> bool:
        """In this tick."""
        return self.cell.stamp == self.grid.stamp

    @property
    def heat(self) -> int:
        return self.grid.heat[self.at]

    @property
    def temperature(self) -> int:
        return temperature_at(self.grid, self.at)

    @property
    def beat(self) -> int:
        """1 in a tick when lives and burns count down, and otherwise 0."""
        return int(self.grid.tick % BEAT_TICKS == 0)

    def has(self, trait: Trait) -> bool:
        return has(self.grid, self.cell.kind, trait)

    # Luck

    def roll(self, chance: Draw) -> int:
        """A large number that depends only on the seed, the tick, the place and what it is for."""
        question = self.x | self.y << 12 | chance.stream << 24
        return scramble(question ^ self.grid.salt) >> chance.skipped_bits

    def happens(self, odds: int, chance: Draw) -> bool:
        """True `odds` times in CERTAIN."""
        return passes(self.roll(chance), odds)

    def pick(self, count: int, chance: Draw) -> int:
        """From 0 to `count` - 1."""
        return self.roll(chance) % count

    def one_in(self, count: int, chance: Draw) -> bool:
        return self.pick(count, chance) == 0

    def either_side(self, chance: Draw) -> int:
        """-1 or 1."""
        return either_side(self.roll(chance))

    def is_lucky_place(self, odds: int) -> bool:
        """The tick is left out of this chance, so a rule that it stops need not stay awake."""
        return passes(scramble((self.x | self.y << 12) ^ self.grid.seed), odds)

    # Changing

    def stay_awake(self) -> None:
        wake(self.grid, self.x, self.y)

    def put(self, cell: Cell) -> None:
        self.grid.cells[self.at] = cell.bits
        self.stay_awake()

    def put_done(self, cell: Cell) -> None:
        """Put a cell that is not to have another turn in this tick."""
        self.put(stamped(self.grid, cell))

    def set_heat(self, heat: int) -> None:
        self.grid.heat[self.at] = heat
        mark_warm(self.grid, self.x, self.y)

    def move(self, dx: int, dy: int, cell: Cell) -> None:
        """Leave as `cell`, trading places and heat with whatever is at the other end."""
        grid, there = self.grid, self.look(dx, dy)
        if cell.is_carried or there.cell.is_carried:
            trade_motion(grid, self.at, there.at)
        self.trade(there, cell.but(stamp=grid.stamp), stamped(grid, there.cell))
        self.stay_awake()
        there.stay_awake()

    def trade(self, there: "Site", leaving: Cell, arriving: Cell) -> None:
        """The heart of a move, for a caller that sees to stamps and waking."""
        self.grid.cells[self.at], self.grid.cells[there.at] = arriving.bits, leaving.bits
        if (in_schedule() or self.grid.any_warm) and self.heat != there.heat:
            heat = self.heat
            self.set_heat(there.heat)
            there.set_heat(heat)

    def become(self, material: int) -> None:
        """Turn into a fresh cell of another material."""
        if self.grid.strength[self.kind] and not self.grid.strength[material]:
            if in_schedule():
                leave_note(self.grid, self.at, Notes().but(removed=1))
            else:
                remove_solid(self.grid, self.at)
        heat = self.grid.birth_heat[material]
        heat = self.temperature if heat == NEVER else heat
        if heat | self.heat:  # or a cold world would be searched for warmth
            self.set_heat(heat)
        cell = newborn(self.grid, material, self.roll(Chance.BIRTH))
        self.put_done(cell.but(is_enclosed=self.cell.is_enclosed))

    def report(self, event: Event, material: int = 0, size: int = 0) -> bool:
        if in_schedule():
            leave_report(self.grid, self.at, event, material, size)
            return True
        return report(self.grid, event, self.x, self.y, material, size)


@rare
def trade_motion(grid: Grid, one: int, other: int) -> None:
    grid.velocity[one], grid.velocity[other] = grid.velocity[other], grid.velocity[one]
    grid.lag[one], grid.lag[other] = grid.lag[other], grid.lag[one]


@kernel
def stamped(grid: Grid, cell: Cell) -> Cell:
    """Air is never stamped, so that it stays all zeros."""
    return cell if cell.material == EMPTY else cell.but(stamp=grid.stamp)


@kernel
def site(grid: Grid, x: int, y: int) -> Site:
    at = index(grid, x, y)
    return Site(grid, x, y, at, cell_at(grid, at))


@kernel
def site_at(grid: Grid, at: int) -> Site:
    x, y = bordered_place(at, grid.stride)
    return Site(grid, x, y, at, cell_at(grid, at))
