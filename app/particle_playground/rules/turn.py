"""All that a rule can do in a cell's turn. Every look and every change goes through `locate`."""

from ..chance import scramble
from ..grid.burning import neighbour_x, neighbour_y
from ..grid.catalog import WALL
from ..grid.cell import (
    DRIFT,
    EMPTY,
    ENCLOSED,
    MATERIAL,
    SPEED,
    TIMER_MAX,
    timer_of,
    with_timer,
)
from ..grid.material import COLDEST_CELSIUS, HOTTEST_CELSIUS, ROOM_CELSIUS, Trait
from ..grid.properties import DEGREE, heat_of
from ..grid.state import Grid, become, dice, has, index, inside, move, put, set_heat, touch
from ..grid.state import temperature as felt_heat
from ..kernel import I32, State, Table, kernel
from .numbers import across, clamped, down, way_of

REACH = 4  # cells from where a turn began; under a tile, so that sleeping misses nothing
BORDER = 0  # the index of a cell outside the world, which is always wall
COLDEST_HEAT, HOTTEST_HEAT = heat_of(COLDEST_CELSIUS), heat_of(HOTTEST_CELSIUS)
RULE_DICE = 64  # a purpose that no built-in roll has
MAX_SIDES, MANY_OUTCOMES = 1000, 1 << 16


class Turn(State):
    rehearsals: Table  # by kind: how many a cell may have; 0 if it has no rule
    before: I32  # the cells as the last tick left them

    home_x: int
    home_y: int
    x: int  # where the cell is now
    y: int
    rolls: int

    # In a rehearsal nothing changes, and the dice fall as `script` says, digit by digit.
    rehearsing: int
    script: int
    outcomes: int


@kernel
def locate(grid: Grid, turn: Turn, way: int) -> int:
    x = turn.x + across(way)
    y = turn.y + down(way)
    dx = x - turn.home_x
    dy = y - turn.home_y
    # The cells next door are the usual ones, and the grid's border stands in for its edge there.
    if (dx + 1 | dy + 1 | 1 - dx | 1 - dy) >= 0:
        return index(grid, x, y)
    return index(grid, x, y) if max(abs(dx), abs(dy)) <= REACH and inside(grid, x, y) else BORDER


@kernel
def seen(cell: int) -> int:
    """A pipe passes for wall, whatever it holds."""
    return WALL if cell & ENCLOSED else cell & MATERIAL


@kernel
def look(grid: Grid, turn: Turn, way: int, before: bool) -> int:
    at = locate(grid, turn, way)
    return seen(turn.before[at] if before else grid.cells[at])


@kernel
def phase(grid: Grid, turn: Turn, way: int) -> int:
    return grid.phase[seen(grid.cells[locate(grid, turn, way)])]


@kernel
def count(grid: Grid, turn: Turn, material: int, around: int, before: bool) -> float:
    found = 0
    x = turn.x + across(around)
    y = turn.y + down(around)
    if max(abs(x - turn.home_x), abs(y - turn.home_y)) >= REACH or not inside(grid, x, y):
        for n in range(8):
            way = around + way_of(neighbour_x(n), neighbour_y(n))
            found += int(look(grid, turn, way, before) == material)
        return float(found)
    centre = index(grid, x, y)  # all eight are in reach, and the border stands in for the edge
    for row in range(-1, 2):
        for at in range(centre + row * grid.stride - 1, centre + row * grid.stride + 2):
            cell = turn.before[at] if before else grid.cells[at]
            found += int(seen(cell) == material) & int(at != centre)
    return float(found)


@kernel
def touches(grid: Grid, turn: Turn, material: int) -> bool:
    return count(grid, turn, material, 0, False) > 0


@kernel
def for_real(grid: Grid, turn: Turn) -> bool:
    """Ask before any change. A change in a rehearsal shows that the cell must stay awake."""
    if turn.rehearsing:
        touch(grid, turn.home_x, turn.home_y)
    return not turn.rehearsing


@kernel
def trade_places(grid: Grid, turn: Turn, way: int) -> bool:
    cell = grid.cells[index(grid, turn.x, turn.y)]
    if cell == EMPTY or not for_real(grid, turn):
        return False
    to_x = turn.x + across(way)
    to_y = turn.y + down(way)
    move(grid, turn.x, turn.y, to_x, to_y, cell & ~(SPEED | DRIFT))
    turn.x = to_x
    turn.y = to_y
    return True


@kernel
def step(grid: Grid, turn: Turn, way: int) -> bool:
    return grid.cells[locate(grid, turn, way)] == EMPTY and trade_places(grid, turn, way)


@kernel
def swap(grid: Grid, turn: Turn, way: int) -> bool:
    """Not with a cell that has moved in this tick, or a bubble could cross a dune in one."""
    other = grid.cells[locate(grid, turn, way)]
    free = way != 0 and seen(other) != WALL and not other & grid.stamp
    return free and trade_places(grid, turn, way)


@kernel
def convert(grid: Grid, turn: Turn, way: int, material: int) -> bool:
    old = seen(grid.cells[locate(grid, turn, way)])
    is_wall = old == WALL or material == WALL
    if is_wall or old == material or not for_real(grid, turn):
        return False
    become(grid, turn.x + across(way), turn.y + down(way), material)
    return True


@kernel
def transform(grid: Grid, turn: Turn, material: int) -> bool:
    return convert(grid, turn, 0, material)


@kernel
def write_counter(grid: Grid, turn: Turn, way: int, number: float) -> None:
    """Other materials' timers mean other things, and are left alone."""
    cell = grid.cells[locate(grid, turn, way)]
    counted = with_timer(cell, int(clamped(number, 0.0, float(TIMER_MAX))))
    if counted != cell and has(grid, cell, Trait.COUNTS) and for_real(grid, turn):
        put(grid, turn.x + across(way), turn.y + down(way), counted)


@kernel
def counter(grid: Grid, turn: Turn) -> float:
    cell = grid.cells[index(grid, turn.x, turn.y)]
    return float(timer_of(cell) if has(grid, cell, Trait.COUNTS) else 0)


@kernel
def spawn(grid: Grid, turn: Turn, way: int, material: int, number: float) -> bool:
    if grid.cells[locate(grid, turn, way)] != EMPTY or not convert(grid, turn, way, material):
        return False
    write_counter(grid, turn, way, number)
    return True


@kernel
def temperature(grid: Grid, turn: Turn) -> float:
    return felt_heat(grid, index(grid, turn.x, turn.y)) / DEGREE + ROOM_CELSIUS


@kernel
def heat(grid: Grid, turn: Turn, degrees: float) -> None:
    old = grid.heat[index(grid, turn.x, turn.y)]
    new = int(clamped(old + degrees * DEGREE, float(COLDEST_HEAT), float(HOTTEST_HEAT)))
    if new != old and for_real(grid, turn):
        set_heat(grid, turn.x, turn.y, new)
        touch(grid, turn.x, turn.y)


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
    return scramble(dice(grid, turn.home_x, turn.home_y, RULE_DICE) + turn.rolls) / 2147483648.0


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
