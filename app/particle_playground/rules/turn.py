"""All that a rule can do in a cell's turn. Every look and every change goes through `locate`."""

from ..common.chance import scramble
from ..grid.catalog import WALL
from ..grid.cell import EMPTY, GRAINS, MAX_MEMORY, Cell
from ..grid.chances import Chance
from ..grid.material import COLDEST_CELSIUS, HOTTEST_CELSIUS, ROOM_CELSIUS, Trait
from ..grid.offsets import around
from ..grid.properties import DEGREE, has, heat_of
from ..grid.site import Site, site
from ..grid.state import Grid, index, inside
from ..grid.tiles import wake
from ..kernel import I32, Scratch, State, Table, independent, kernel, rare
from .numbers import clamped, offset_of, way_of, wrapped_index

REACH = 4  # cells from where a turn began; under a tile, so that sleeping misses nothing
COLDEST_HEAT, HOTTEST_HEAT = heat_of(COLDEST_CELSIUS), heat_of(HOTTEST_CELSIUS)
MAX_SIDES, MANY_OUTCOMES = 1000, 1 << 16


class Turn(State):
    rehearsals: Table  # by kind: how many a cell may have; 0 if it has no rule
    needs_cpu: Table  # by kind
    before: I32  # the cells as the last tick left them

    home_x: Scratch
    home_y: Scratch
    x: Scratch  # where the cell is now
    y: Scratch
    rolls: Scratch

    # In a rehearsal nothing changes, and the dice fall as `script` says, digit by digit.
    rehearsing: Scratch
    script: Scratch
    outcomes: Scratch

    # What the rules have asked for in this tick; see `outbursts`.
    blasts: I32  # x, y, radius
    blast_count: int
    blast_area: int
    emissions: I32
    emission_count: int


@kernel
def own_site(grid: Grid, turn: Turn) -> Site:
    return site(grid, turn.x, turn.y)


@kernel
def locate(grid: Grid, turn: Turn, way: int) -> Site:
    """What is out of reach is a corner of the border, which is always wall."""
    dx, dy = offset_of(way)
    x, y = turn.x + dx, turn.y + dy
    distance = max(abs(x - turn.home_x), abs(y - turn.home_y))
    # The cells next door are the usual ones, and the grid's border stands in for its edge there.
    if distance > 1 and (distance > REACH or not inside(grid, x, y)):
        x, y = -1, -1
    return site(grid, x, y)


@kernel
def seen(cell: Cell) -> int:
    """A pipe passes for wall, whatever it holds."""
    return WALL if cell.is_enclosed else cell.material


@kernel
def cell_in(turn: Turn, there: Site, before: bool) -> Cell:
    return Cell(turn.before[there.at]) if before else there.cell


@kernel
def seen_at(turn: Turn, there: Site, before: bool) -> int:
    return seen(cell_in(turn, there, before))


@kernel
def look(grid: Grid, turn: Turn, way: int, before: bool) -> int:
    return seen_at(turn, locate(grid, turn, way), before)


@kernel
def phase(grid: Grid, turn: Turn, way: int) -> int:
    return locate(grid, turn, way).phase


@kernel
def count(grid: Grid, turn: Turn, material: int, middle: int, before: bool) -> float:
    dx, dy = offset_of(middle)
    x, y = turn.x + dx, turn.y + dy
    if max(abs(x - turn.home_x), abs(y - turn.home_y)) >= REACH or not inside(grid, x, y):
        return float(count_one_by_one(grid, turn, material, middle, before))
    centre, found = index(grid, x, y), 0  # all eight are in reach, or in the border
    for across in independent(-1, 2):
        for down in (-1, 0, 1):
            at = centre + down * grid.stride + across
            cell = Cell(turn.before[at] if before else grid.cells[at])
            found += int((seen(cell) == material) & (down | across != 0))
    return float(found)


@rare
def count_one_by_one(grid: Grid, turn: Turn, material: int, middle: int, before: bool) -> int:
    found = 0
    for n in range(8):
        found += int(look(grid, turn, middle + way_of(around(n)), before) == material)
    return found


@kernel
def touches(grid: Grid, turn: Turn, material: int) -> bool:
    return count(grid, turn, material, 0, before=False) > 0


@kernel
def for_real(grid: Grid, turn: Turn) -> bool:
    """Ask before any change. A change in a rehearsal shows that the cell must stay awake."""
    if turn.rehearsing:
        wake(grid, turn.home_x, turn.home_y)
    return not turn.rehearsing


@kernel
def trade_places(turn: Turn, there: Site) -> bool:
    here = own_site(there.grid, turn)
    if here.is_empty or not for_real(there.grid, turn):
        return False
    here.move(there.x - here.x, there.y - here.y, here.cell.stopped)
    turn.x, turn.y = there.x, there.y
    return True


@kernel
def step(grid: Grid, turn: Turn, way: int) -> bool:
    there = locate(grid, turn, way)
    return there.is_empty and trade_places(turn, there)


@kernel
def swap(grid: Grid, turn: Turn, way: int) -> bool:
    """Not with a cell that has moved in this tick, or a bubble could cross a dune in one."""
    there = locate(grid, turn, way)
    is_free = way != 0 and seen(there.cell) != WALL and not there.has_moved
    return is_free and trade_places(turn, there)


@kernel
def convert(grid: Grid, turn: Turn, way: int, material: int) -> bool:
    return convert_at(turn, locate(grid, turn, way), material)


@kernel
def convert_at(turn: Turn, there: Site, material: int) -> bool:
    old = seen(there.cell)
    if old in (WALL, material) or material == WALL or not for_real(there.grid, turn):
        return False
    there.become(material)
    return True


@kernel
def transform(grid: Grid, turn: Turn, material: int) -> bool:
    return convert_at(turn, own_site(grid, turn), material)


@kernel
def write_counter(grid: Grid, turn: Turn, way: int, number: float) -> bool:
    """Other materials use the same bits for other things, and are left alone."""
    there, counted = locate(grid, turn, way), int(clamped(number, 0.0, float(MAX_MEMORY)))
    if counted == there.cell.counter or not there.has(Trait.COUNTS) or not for_real(grid, turn):
        return False
    there.put(there.cell.but(counter=counted))
    return True


@kernel
def set_counter(grid: Grid, turn: Turn, way: int, number: float) -> bool:
    """A burning cell times its burn with those bits."""
    return not locate(grid, turn, way).cell.is_burning and write_counter(grid, turn, way, number)


@kernel
def counter(grid: Grid, turn: Turn) -> float:
    here = own_site(grid, turn)
    return float(here.cell.counter if here.has(Trait.COUNTS) else 0)


@kernel
def counter_at(grid: Grid, turn: Turn, way: int, before: bool) -> float:
    cell = cell_in(turn, locate(grid, turn, way), before)
    return float(cell.counter if has(grid, cell.kind, Trait.COUNTS) and not cell.is_burning else 0)


@kernel
def shade_at(grid: Grid, turn: Turn, way: int, before: bool) -> float:
    cell = cell_in(turn, locate(grid, turn, way), before)
    return float(0 if seen(cell) == WALL else cell.grain)


@kernel
def shade(grid: Grid, turn: Turn) -> float:
    return float(own_site(grid, turn).cell.grain)


@kernel
def write_shade(grid: Grid, turn: Turn, number: float) -> None:
    here, grain = own_site(grid, turn), wrapped_index(number, GRAINS)
    if grain != here.cell.grain and not here.is_empty and for_real(grid, turn):
        here.put(here.cell.but(grain=grain))


@kernel
def set_shade(grid: Grid, turn: Turn, way: int, number: float) -> bool:
    there, grain = locate(grid, turn, way), wrapped_index(number, GRAINS)
    if grain == there.cell.grain or seen(there.cell) in (EMPTY, WALL) or not for_real(grid, turn):
        return False
    there.put(there.cell.but(grain=grain))
    return True


@kernel
def column(grid: Grid, turn: Turn) -> float:
    return float(turn.x)


@kernel
def row(grid: Grid, turn: Turn) -> float:
    return float(turn.y)


@kernel
def tick(grid: Grid, turn: Turn) -> float:
    """A cell that watches the clock may act at any time, so it cannot sleep."""
    wake(grid, turn.home_x, turn.home_y)
    return float(grid.tick)


@kernel
def spawn(grid: Grid, turn: Turn, way: int, material: int, number: float) -> bool:
    there = locate(grid, turn, way)
    if not there.is_empty or not convert_at(turn, there, material):
        return False
    if has(grid, material, Trait.COUNTS):
        write_counter(grid, turn, way, number)
    return True


@kernel
def temperature(grid: Grid, turn: Turn) -> float:
    return own_site(grid, turn).temperature / DEGREE + ROOM_CELSIUS


@kernel
def heat(grid: Grid, turn: Turn, degrees: float) -> None:
    here = own_site(grid, turn)
    new = int(clamped(here.heat + degrees * DEGREE, float(COLDEST_HEAT), float(HOTTEST_HEAT)))
    if new != here.heat and for_real(grid, turn):
        here.set_heat(new)
        here.stay_awake()


@kernel
def scripted(turn: Turn, sides: int) -> int:
    side = turn.script % sides
    turn.script //= sides
    turn.outcomes = min(turn.outcomes * sides, MANY_OUTCOMES)
    return side


@kernel
def fraction(grid: Grid, turn: Turn) -> float:
    """From 0 up to 1."""
    turn.rolls += 1
    home = site(grid, turn.home_x, turn.home_y)
    return scramble(home.roll(Chance.OWN_RULE) + turn.rolls) / 2147483648.0


@kernel
def choose(grid: Grid, turn: Turn, sides: int) -> int:
    return scripted(turn, sides) if turn.rehearsing else int(fraction(grid, turn) * sides)


@kernel
def roll(grid: Grid, turn: Turn, sides: float) -> float:
    return float(1 + choose(grid, turn, int(clamped(sides, 1.0, float(MAX_SIDES)))))


@kernel
def chance(grid: Grid, turn: Turn, share: float) -> bool:
    if not 0 < share < 1:
        return share >= 1
    return scripted(turn, 2) == 0 if turn.rehearsing else fraction(grid, turn) < share
