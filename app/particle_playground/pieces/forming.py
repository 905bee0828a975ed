"""Makes pieces out of cells, splits those that have come apart, and crumbles the smallest."""

import math

from ..grid.currents import Vector
from ..grid.offsets import AROUND
from ..grid.site import Site, site_at
from ..grid.state import Grid, cell_at, index
from ..kernel import entry, kernel
from .maps import map_of
from .shapes import PROBE_INTS, list_probes, weigh
from .state import GROUND, MOST_PIECES, Box, Piece, Pieces, new_mark

LEAST_PIECE = 6  # cells; what breaks off smaller is crumbs


@kernel
def crumble(here: Site) -> None:
    """It keeps its heat, and goes on burning if its crumbs can."""
    grid, crumbs = here.grid, here.grid.crumbs[here.kind]
    grid.piece[here.at] = GROUND
    if grid.strength[here.kind]:
        is_burning = here.cell.is_burning and grid.flammability[crumbs] > 0
        cell = here.cell.stopped.but(material=crumbs, is_burning=is_burning)
        here.put(cell if is_burning else cell.but(memory=0))


@kernel
def forget(piece: Piece) -> None:
    pieces, n = piece
    pieces.size[n], pieces.map_room[n], pieces.hinge[n] = 0, 0, 0
    pieces.count -= 1
    if pieces.held == n:
        pieces.held = GROUND


@kernel
def crumble_piece(grid: Grid, piece: Piece) -> None:
    left, top, right, bottom = piece.homes
    for y in range(top, bottom):
        for x in range(left, right):
            at = map_of(piece).place_at(x, y)
            if at and grid.piece[at] == piece.n:
                crumble(site_at(grid, at))
    forget(piece)


@kernel
def free_number(grid: Grid, pieces: Pieces, size: int, spared: int) -> int:
    """With none free, a smaller piece gives up its own. GROUND if there is none such."""
    smallest = GROUND
    for n in range(1, MOST_PIECES + 1):
        if not pieces.size[n]:
            return n
        if pieces.size[n] < size and n != spared and not pieces.hinge[n]:
            smallest, size = n, pieces.size[n]
    if smallest != GROUND:
        crumble_piece(grid, Piece(pieces, smallest))
    return smallest


@kernel
def pack_store(pieces: Pieces) -> None:
    """Close the gaps that pieces have left in it."""
    done, end = 0, 0
    for _ in range(pieces.count):
        first = GROUND
        for n in range(1, pieces.end):
            is_due = pieces.map_room[n] > 0 and pieces.map_start[n] >= done
            if is_due and (first == GROUND or pieces.map_start[n] < pieces.map_start[first]):
                first = n
        if first != GROUND:
            start, room = pieces.map_start[first], pieces.map_room[first]
            for step in range(room):
                pieces.store[end + step] = pieces.store[start + step]
            pieces.map_start[first], done, end = end, start + room, end + room
    pieces.store_end = end


@kernel
def begin_map(piece: Piece, homes: Box, size: int) -> bool:
    """A blank one. Returns False if the store is full."""
    pieces, n = piece
    width, height = max(homes.right - homes.left, 0), max(homes.bottom - homes.top, 0)
    room = width * height + PROBE_INTS * size
    if pieces.store_end + room > pieces.store_size:
        pack_store(pieces)
    if pieces.store_end + room > pieces.store_size:
        return False
    pieces.map_start[n], pieces.map_room[n] = pieces.store_end, room
    pieces.map_left[n], pieces.map_top[n] = homes.left, homes.top
    pieces.map_width[n], pieces.map_height[n] = width, height
    pieces.left[n], pieces.top[n], pieces.right[n], pieces.bottom[n] = homes
    for slot in range(pieces.store_end, pieces.store_end + width * height):
        pieces.store[slot] = 0
    pieces.store_end += room
    return True


@kernel
def home_at(grid: Grid, at: int) -> Vector:
    if grid.piece[at]:
        return Vector(grid.home[at])
    here = site_at(grid, at)
    return Vector().but(x=here.x, y=here.y)


@kernel
def form(grid: Grid, pieces: Pieces, size: int, least: int = LEAST_PIECE) -> int:
    """A piece of the first places in `found`, which moves as they did. GROUND if they crumble."""
    parent = Piece(pieces, grid.piece[pieces.found[0]])
    n = free_number(grid, pieces, size, parent.n) if size >= least else GROUND
    if n == GROUND:
        for nth in range(size):
            crumble(site_at(grid, pieces.found[nth]))
        return GROUND
    piece, homes = Piece(pieces, n), Box(1 << 15, 1 << 15, 0, 0)
    for nth in range(size):
        home = home_at(grid, pieces.found[nth])
        left, top = min(homes.left, home.x), min(homes.top, home.y)
        homes = Box(left, top, max(homes.right, home.x + 1), max(homes.bottom, home.y + 1))
    if not begin_map(piece, homes, size):
        for nth in range(size):
            grid.piece[pieces.found[nth]] = GROUND
        return GROUND
    for nth in range(size):
        at = pieces.found[nth]
        home = home_at(grid, at)
        pieces.store[map_of(piece).slot(home.x, home.y)] = at
        grid.home[at], grid.piece[at] = home.bits, n
    pieces.count, pieces.end = pieces.count + 1, max(pieces.end, n + 1)
    inherit(piece, parent)
    weigh(grid, piece)
    site_at(grid, pieces.found[0]).stay_awake()
    return n


@entry
def form_found(grid: Grid, pieces: Pieces, size: int) -> None:
    form(grid, pieces, size, least=1)


@kernel
def inherit(piece: Piece, parent: Piece) -> None:
    pieces, n = piece
    pieces.x[n], pieces.y[n] = parent.position
    pieces.pivot_x[n], pieces.pivot_y[n] = parent.pivot
    pieces.rest_x[n], pieces.rest_y[n], pieces.rest_angle[n] = 0.0, 0.0, 0.0
    pieces.haunt_x[n], pieces.haunt_y[n], pieces.haunt_angle[n] = 0.0, 0.0, 0.0
    pieces.calm[n], pieces.surroundings[n], pieces.tired_until[n], pieces.any_moving = 0, 0, 0, 1
    piece.face(pieces.angle[parent.n])
    piece.set_velocity(parent.velocity, pieces.spin[parent.n])


@kernel
def is_whole(grid: Grid, piece: Piece) -> bool:
    """Whether it has the cells that it was weighed with. Lost ones leave its map."""
    pieces, n = piece
    size, mass = 0, 0.0
    left, top, right, bottom = piece.homes
    for y in range(top, bottom):
        first = map_of(piece).slot(left, y)
        for slot in range(first, first + right - left):
            at = pieces.store[slot]
            if not at:
                continue
            kind = cell_at(grid, at).kind
            if grid.piece[at] != n:
                pieces.store[slot] = 0
            elif grid.strength[kind]:
                size, mass = size + 1, mass + max(grid.density[kind], 1)
            else:
                pieces.store[slot], grid.piece[at] = 0, GROUND
    return size == pieces.size[n] and mass == pieces.mass[n]


@kernel
def gather_part(grid: Grid, piece: Piece, x: int, y: int, mark: int) -> int:
    """Lists in `found` the cells that are joined to a home, and says how many."""
    pieces, cells, size, done = piece.pieces, map_of(piece), 1, 0
    pieces.found[0] = cells.place_at(x, y)
    pieces.seen[pieces.found[0]] = mark
    while done < size:
        home = Vector(grid.home[pieces.found[done]])
        done += 1
        for way in AROUND:
            at = cells.place_at(home.x + way.dx, home.y + way.dy)
            if at and pieces.seen[at] != mark:
                pieces.seen[at], pieces.found[size], size = mark, at, size + 1
    return size


@kernel
def mend(grid: Grid, piece: Piece) -> None:
    """For one that is not whole. The largest of its parts goes on as the piece."""
    pieces, cells = piece.pieces, map_of(piece)
    largest, most, parts = 0, 0, 0
    left, top, right, bottom = piece.homes
    for is_splitting in (False, True):
        mark = new_mark(pieces)
        for y in range(top, bottom):
            for x in range(left, right if parts > 1 or not is_splitting else left):
                at = pieces.store[cells.slot(x, y)]
                if at and pieces.seen[at] != mark:
                    size = gather_part(grid, piece, x, y, mark)
                    if is_splitting and at != largest:
                        form(grid, pieces, size)
                        cells = map_of(piece)  # the store may have been packed
                    elif not is_splitting:
                        parts += 1
                        largest, most = at if size > most else largest, max(size, most)
    is_whole(grid, piece)
    if most < min(LEAST_PIECE, pieces.size[piece.n]):
        crumble_piece(grid, piece)
    else:
        weigh(grid, piece)
        piece.wake()


@entry
def map_pieces(grid: Grid, pieces: Pieces) -> bool:
    """From the grid's planes, as after a load. False if they do not fit the pieces or the store."""
    pieces.store_end, pieces.count, pieces.end = 0, 0, 1
    for n in range(1, MOST_PIECES + 1):
        pieces.map_room[n], pieces.probe_count[n] = 0, 0
    for n in range(1, MOST_PIECES + 1):
        piece = Piece(pieces, n)
        if pieces.size[n]:
            piece.face(pieces.angle[n])
            pieces.radius[n] = min(pieces.radius[n], math.sqrt(pieces.size[n] / math.pi))
            pieces.count, pieces.end = pieces.count + 1, n + 1
            if not begin_map(piece, piece.homes, pieces.size[n]):
                return False
    for y in range(grid.height):
        for at in range(index(grid, 0, y), index(grid, grid.width, y)):
            if grid.piece[at] and not map_cell(grid, Piece(pieces, grid.piece[at]), at):
                return False
    for n in range(1, pieces.end):
        if pieces.size[n]:
            list_probes(grid, Piece(pieces, n))
    return True


@kernel
def map_cell(grid: Grid, piece: Piece, at: int) -> bool:
    pieces, n = piece
    home = Vector(grid.home[at])
    is_inside = piece.homes.meets(Box(home.x, home.y, home.x + 1, home.y + 1))
    if (
        pieces.probe_count[n] == pieces.size[n]
        or not is_inside
        or map_of(piece).holds(home.x, home.y)
    ):
        return False
    pieces.store[map_of(piece).slot(home.x, home.y)] = at
    pieces.probe_count[n] += 1  # it counts the cells for now
    return True
