"""Explosions. They travel along rays, which any solid stops."""

import math

from ..kernel import cpu_only, entry, kernel, rare
from .catalog import FIRE, SMOKE
from .cell import AIR
from .chances import Chance
from .currents import BLOCK, UNIT, News, block_at, carry, limited, tell
from .ignition import ignite, spend
from .material import Phase, Trait
from .offsets import Offset
from .site import Site, site
from .state import THROWN_INTS, Event, Grid
from .structure import note_hit
from .tiles import TILE
from .wind import blast_air_at

SAME_BANG_CELLS = 2  # explosive this close goes up at once; the rest is lit, and follows
LEAST_SMOKY_RADIUS, MOST_FUMING_TICKS = 6, 120
BLAST_POWER = 5  # of a ray, for each cell of radius, against the strengths of the cells on its way
WAVE_SPEED = 3 * UNIT  # at the rim of a blast
CHARGE_CELLS, LEAST_CHARGE_RADIUS = 300, 8  # of a full charge, and the blast of the smallest


@entry
def set_off(grid: Grid, x: int, y: int, radius: int) -> None:
    """A blast with no explosive. Inside a solid it is muffled."""
    here = site(grid, x, y)
    strike(here, Offset(0, -1), radius + 1)
    explode(here, radius)


@cpu_only
@rare
def detonate(here: Site) -> None:
    """It takes up the charge along its column and those cells' rows. The blast lights any more."""
    cells = 0
    for up_or_down in (-1, 1):
        for down in range(int(up_or_down > 0), 2 * TILE):
            spine = here.look(0, up_or_down * down)
            if spine.kind != here.kind:
                break
            left, right = run_of(spine, -1), run_of(spine, 1)
            for dx in range(-left, right + 1):
                spine.look(dx, 0).become(FIRE)
            cells += left + right + 1
    most = here.grid.blast_cells[here.kind]
    share = math.sqrt(min(cells, CHARGE_CELLS) / CHARGE_CELLS)
    explode(here, LEAST_CHARGE_RADIUS + int((most - LEAST_CHARGE_RADIUS) * share))


@kernel
def run_of(start: Site, way: int) -> int:
    """How many cells of its kind lie next to it on one side, up to two tiles."""
    count = 0
    while count < 2 * TILE and start.look(way * (count + 1), 0).kind == start.kind:
        count += 1
    return count


@cpu_only
@kernel
def explode(here: Site, radius: int) -> None:
    here.report(Event.BLAST, size=radius)
    blast_air_at(here)
    if radius >= LEAST_SMOKY_RADIUS:
        leave_fumes(here, radius)
    for along in range(-radius, radius):
        aim = Offset(along, -radius)
        for _ in range(4):
            cast_ray(here, aim, radius)
            aim = Offset(-aim.dy, aim.dx)  # a quarter turn


@kernel
def leave_fumes(centre: Site, radius: int) -> None:
    """The ground under a blast goes on smoking, which gives the fireball its stem."""
    seat = centre
    for _ in range(radius):
        if seat.look(0, 1).phase <= Phase.GAS:
            seat = seat.look(0, 1)
    if seat.look(0, 1).phase <= Phase.GAS or centre.grid.blast_cells[seat.look(0, 1).kind]:
        return
    for _ in range(BLOCK // 2):  # up into a block that is mostly on this side of a thin floor
        if seat.look(0, -1).phase <= Phase.GAS:
            seat = seat.look(0, -1)
    for way in (-1, 1):
        here = seat
        for _ in range(1 + radius // 6):
            if here.phase > Phase.GAS:
                break
            at = block_at(here.grid, here.x, here.y)
            here.grid.fumes[at] = min(here.grid.fumes[at] + radius, MOST_FUMING_TICKS)
            blast_air_at(here)
            here = here.look(way, 0)


@kernel
def cast_ray(centre: Site, aim: Offset, radius: int) -> None:
    """It steps across or down but never both, and so cannot slip between two corners."""
    across, down = 0, 0
    for _ in range(3 * radius):
        if (2 * across + 1) * abs(aim.dy) < (2 * down + 1) * abs(aim.dx):
            across += 1
        else:
            down += 1
        distance_squared = across * across + down * down
        away = Offset(across if aim.dx > 0 else -across, down if aim.dy > 0 else -down)
        target = centre.toward(away)
        if distance_squared > radius * radius:
            if target.phase != Phase.LIQUID or distance_squared > 4 * radius * radius:
                return
            shove(target, away, radius)
            continue
        strike(target, away, radius)
        if target.phase == Phase.SOLID:
            power = BLAST_POWER * radius * (1 - math.sqrt(distance_squared) / (radius + 2))
            note_hit(target.grid, target.at, aim, int(power))
            return
        blast_air_at(target)


@kernel
def strike(here: Site, away: Offset, radius: int) -> None:
    """What a blast does to one cell."""
    is_explosive = here.grid.blast_cells[here.kind] > 0
    is_close = abs(away.dx) + abs(away.dy) <= SAME_BANG_CELLS
    if is_explosive and is_close and not here.has(Trait.DETONATES):
        spend(here, FIRE)
    elif here.is_empty or here.kind == SMOKE:
        is_near = 4 * (away.dx * away.dx + away.dy * away.dy) <= radius * radius
        if is_near or here.one_in(4, Chance.BLAST_FLAME):
            here.become(FIRE)
        elif radius >= LEAST_SMOKY_RADIUS and here.is_empty:
            here.become(SMOKE)
    else:
        ignite(here)
        if here.phase in (Phase.LIQUID, Phase.POWDER) and not is_explosive:
            throw(here.again(), away)


@kernel
def shove(here: Site, away: Offset, radius: int) -> None:
    """Liquid beyond a blast's reach is driven outwards, which raises a wave."""
    speed = WAVE_SPEED * radius // (away.dx * away.dx + away.dy * away.dy)
    carry(here, limited(away.dx * speed, away.dy * speed))
    tell(here, News.STARTS)
    here.grid.edited_at = here.grid.tick


@kernel
def throw(here: Site, away: Offset) -> None:
    """Hand a cell over to the particles. If they have no room for it, it stays."""
    grid = here.grid
    if grid.thrown_count >= grid.throw_room:
        return
    at, cell = grid.thrown_count * THROWN_INTS, here.cell.stopped.but(stamp=0)
    for number in (here.x, here.y, away.dx, away.dy, cell.bits, here.heat):
        grid.thrown[at] = number
        at += 1
    grid.thrown_count += 1
    grid.heat[here.at] = 0
    here.put(AIR)
