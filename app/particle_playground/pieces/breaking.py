"""Blasts and hard landings crack solids into chunks and crumbs, by their strength."""

import math

from ..common.chance import scramble
from ..grid.chances import Chance
from ..grid.currents import UNIT, Vector, block_at, carry, limited
from ..grid.material import Phase
from ..grid.offsets import AROUND
from ..grid.site import Site, site, site_at
from ..grid.state import HIT_INTS, Event, Grid, cell_at, report_sound
from ..grid.structure import note_removed
from ..grid.wind import WAVE_PER_CELL
from ..kernel import kernel
from .forming import crumble, form, home_at
from .maps import map_of
from .state import GROUND, LARGEST_PIECE, Piece, Pieces, Vec, middle_of, new_mark

KNOCK = 200.0  # the impulse on a piece, of a ray of power 1
FLYING_SPEED, POWER_PER_SPEED, FASTEST_CHUNK = 0.5, 25.0, 3.5
TAMPING_CELLS, MOST_TAMPING = 30.0, 3.4  # of water, and times; metal is spared all but its skin
TOUGHNESS = 3200.0  # a landing breaks what has more density × speed² than this × its strength
SNAP_CELLS, MOST_LEVERAGE = 56, 3.0
LEAST_BRITTLE = 30  # cells; a smaller piece survives any fall


@kernel
def take_hits(grid: Grid, pieces: Pieces) -> None:
    """Each is a blast's ray that met a solid."""
    mark = new_mark(pieces)
    pieces.cracked_count = 0
    for nth in range(grid.hit_count):
        first = nth * HIT_INTS
        here, power = site_at(grid, grid.hits[first]), grid.hits[first + 3]
        way = Vec(float(grid.hits[first + 1]), float(grid.hits[first + 2])).unit
        if grid.piece[here.at]:
            Piece(pieces, grid.piece[here.at]).knock(
                way.times(KNOCK * power), middle_of(here.x, here.y)
            )
        if grid.is_breakable:
            crack_along(pieces, here, way, int(power * tamping(pieces, here, way)), mark)
    grid.hit_count = 0
    break_cracked(grid, pieces, mark)


@kernel
def tamping(pieces: Pieces, here: Site, way: Vec) -> float:
    """A large or a confined charge goes off in the pressure of its own first blasts."""
    behind = site_in(here.grid, middle_of(here.x, here.y).plus(way, -2.0))
    wave = pieces.waves[block_at(here.grid, behind.x, behind.y)] / WAVE_PER_CELL
    return min(max(wave / TAMPING_CELLS, 1.0), MOST_TAMPING)


@kernel
def crack_along(pieces: Pieces, here: Site, way: Vec, power: int, mark: int) -> None:
    """Each cell takes its strength from the ray."""
    speed = min(FLYING_SPEED + power / POWER_PER_SPEED, FASTEST_CHUNK)
    # What is driven down comes back off the ground.
    kick = Vec(way.x, -abs(way.y) if here.look(0, 1).is_solid else way.y).times(speed)
    across, down = 0.5, 0.5
    while 0 < here.grid.strength[here.kind] <= power:
        power -= here.grid.strength[here.kind]
        crack(pieces, here, kick, mark)
        if across * abs(way.y) < down * abs(way.x):
            here, across = here.look(1 if way.x > 0.0 else -1, 0), across + 1
        else:
            here, down = here.look(0, 1 if way.y > 0.0 else -1), down + 1


@kernel
def crack(pieces: Pieces, here: Site, kick: Vec, mark: int) -> None:
    """A solid has no use for its velocity, so that holds the kick."""
    if pieces.seen[here.at] != mark and pieces.cracked_count < LARGEST_PIECE:
        pieces.seen[here.at], pieces.cracked[pieces.cracked_count] = mark, here.at
        pieces.cracked_count += 1
        here.grid.velocity[here.at] = limited(int(kick.x * UNIT), int(kick.y * UNIT)).bits


@kernel
def wobble(along: int, size: int) -> int:
    """A zigzag, which keeps cracks from running straight."""
    knot, past = along // size, along % size
    return (scramble(knot) % size * (size - past) + scramble(knot + 1) % size * past) // size


@kernel
def chunk_at(grid: Grid, at: int) -> int:
    """A number that the cells of one chunk share."""
    home, kind = home_at(grid, at), cell_at(grid, at).kind
    width, height = grid.chunk_width[kind], grid.chunk_height[kind]
    row = (home.y + wobble(home.x, width) * height // width) // height
    column = (home.x + wobble(home.y + 999, width) + scramble(row) % width) // width
    return scramble(column ^ row << 12) ^ kind ^ grid.piece[at] << 9


@kernel
def break_cracked(grid: Grid, pieces: Pieces, mark: int, is_crushed: bool = False) -> None:
    """Some cells along the cracks crumble, or the chunks would stay locked together."""
    for nth in range(pieces.cracked_count):
        here = site_at(grid, pieces.cracked[nth])
        if grid.piece[here.at]:
            Piece(pieces, grid.piece[here.at]).wake()
        else:
            note_removed(grid, here.at, may_part=True)
        if nth == 0:
            report_sound(grid, Event.SHATTER, here.x)
    for nth in range(pieces.cracked_count):
        here = site_at(grid, pieces.cracked[nth])
        if is_crushed or (is_on_a_crack(here) and here.one_in(2, Chance.CRUMBLE)):
            pieces.seen[here.at] = 0
            throw_crumb(here)
    for nth in range(pieces.cracked_count):
        if pieces.seen[pieces.cracked[nth]] == mark:
            break_off(grid, pieces, pieces.cracked[nth], mark)


@kernel
def is_on_a_crack(here: Site) -> bool:
    found = False
    for other in (here.look(1, 0), here.look(0, 1)):
        if here.grid.strength[other.kind] and here.grid.strength[here.kind]:
            found |= chunk_at(here.grid, other.at) != chunk_at(here.grid, here.at)
    return found


@kernel
def throw_crumb(here: Site) -> None:
    kick, share = Vector(here.grid.velocity[here.at]), 4 + here.pick(8, Chance.CRUMB_SPEED)
    crumble(here)
    if here.again().phase == Phase.POWDER:
        carry(here.again(), limited(kick.x * share // 8, kick.y * share // 8))


@kernel
def break_off(grid: Grid, pieces: Pieces, start: int, mark: int) -> None:
    size, done = 1, 0
    pieces.found[0], pieces.seen[start] = start, 0
    if not grid.strength[cell_at(grid, start).kind]:
        return  # its piece was crumbled to make room for another
    chunk, kick = chunk_at(grid, start), Vector(grid.velocity[start])
    while done < size:
        for way in AROUND:
            other = site_at(grid, pieces.found[done]).toward(way)
            is_cracked = pieces.seen[other.at] == mark and grid.strength[other.kind] > 0
            if (
                is_cracked
                and chunk_at(grid, other.at) == chunk
                and grid.piece[other.at] == grid.piece[start]
            ):
                pieces.found[size], pieces.seen[other.at], size = other.at, 0, size + 1
        done += 1
    piece = Piece(pieces, form(grid, pieces, size))
    if piece.n != GROUND:
        velocity = Vec(kick.x / UNIT, kick.y / UNIT)
        spin = (site_at(grid, start).pick(64, Chance.CRUMB_SPEED) - 31.5) / 400 * velocity.length
        piece.set_velocity(piece.velocity.plus(velocity), pieces.spin[piece.n] + spin)
        piece.keep_to_limits()
        return
    for nth in range(size):
        crumb = site_at(grid, pieces.found[nth])
        if crumb.phase == Phase.POWDER:
            throw_crumb(crumb)


@kernel
def land_hard(grid: Grid, piece: Piece, place: Vec, speed: float) -> None:
    """It cracks round where it struck. A long one also snaps into lengths, and more easily."""
    pieces, n = piece
    mark, home = new_mark(pieces), piece.home_of(place)
    leverage = min(2 * pieces.reach[n] / SNAP_CELLS, MOST_LEVERAGE)
    pieces.cracked_count = 0
    left, top, right, bottom = piece.homes
    for y in range(top, bottom if pieces.size[n] >= LEAST_BRITTLE else top):
        for x in range(left, right):
            here = site_at(grid, map_of(piece).place_at(x, y))
            if here.at and grid.strength[here.kind]:
                load = here.density * speed * speed / (TOUGHNESS * grid.strength[here.kind])
                arm = middle_of(x, y).minus(home)
                is_snapped = (
                    load * leverage > 1.0 and int(arm.length) % SNAP_CELLS >= SNAP_CELLS - 4
                )
                if is_snapped or (load > 1.0 and arm.length < 8.0 * load * load):
                    kick = piece.to_world(arm.unit).times(speed / 4)
                    crack(pieces, here, kick, mark)
    break_cracked(grid, pieces, mark)


@kernel
def site_in(grid: Grid, place: Vec) -> Site:
    """Beyond the world's edge, it is the wall there."""
    x, y = math.floor(place.x), math.floor(place.y)
    return site(grid, min(max(x, -1), grid.width), min(max(y, -1), grid.height))
