"""What a piece covers goes round it to the nearest free place: behind it, or at the surface."""

from ..grid.cell import Cell
from ..grid.chances import Chance
from ..grid.currents import UNIT, News, carry, limited, tell
from ..grid.material import Phase
from ..grid.offsets import DOWN, LEFT, RIGHT, UP
from ..grid.site import Site, site_at
from ..grid.state import Event, Grid, report_sound
from ..kernel import I32, State, kernel
from .state import LARGEST_PIECE, Piece, new_mark
from .waterline import along_surface, surface_near

SEARCH_CELLS = LARGEST_PIECE  # which the queue can hold
SPLASHING_SPEED = 0.45
PLOUGHING = 6.0  # times its own mass that a grain takes momentum for, as it is wedged among others
DONE = 0


class Moves(State):
    """Of one piece."""

    count: int
    slot: I32
    x: I32
    y: I32
    source: I32
    target: I32
    cell: I32
    heat: I32
    home: I32

    covered_count: int
    covered: I32  # places; DONE once what lay there has found another
    covered_cell: I32
    covered_heat: I32
    waiting: I32  # those that the search in hand has met

    gap_count: int
    gaps: I32  # the places that it has left


@kernel
def put_down(there: Site, cell: Cell, heat: int) -> None:
    there.put(cell)
    if heat != there.heat:
        there.set_heat(heat)


@kernel
def take_gap(grid: Grid, moves: Moves, x: int, y: int) -> Site:
    """The nearest that is still free. There is one for each cell that has yet to find a place."""
    best, least = 0, 1 << 30
    for nth in range(moves.gap_count):
        gap = site_at(grid, moves.gaps[nth])
        distance = (gap.x - x) * (gap.x - x) + (gap.y - y) * (gap.y - y)
        if gap.is_empty and distance < least:
            best, least = gap.at, distance
    return site_at(grid, best)


@kernel
def displace(grid: Grid, moves: Moves, piece: Piece) -> None:
    pieces = piece.pieces
    if not moves.covered_count:
        return
    first, grains, liquid = pieces.serial + 1, 0, 0  # each covered place has a mark of its own
    for nth in range(moves.covered_count):
        kind = Cell(moves.covered_cell[nth]).kind
        pieces.seen[moves.covered[nth]] = new_mark(pieces)
        grains += grid.density[kind] * int(grid.phase[kind] == Phase.POWDER)
        liquid += int(grid.phase[kind] == Phase.LIQUID)
    gap_mark = new_mark(pieces)
    for nth in range(moves.gap_count):
        pieces.seen[moves.gaps[nth]] = gap_mark
    if liquid and piece.speed > 2 * SPLASHING_SPEED and not pieces.afloat[piece.n]:
        report_sound(grid, Event.PLUNGE, site_at(grid, moves.covered[0]).x)
    for nth in range(moves.covered_count):
        at = moves.covered[nth]
        is_free_gas = (
            grid.phase[Cell(moves.covered_cell[nth]).kind] == Phase.GAS and not grid.pocket[at]
        )
        if at != DONE and not is_free_gas:
            send_round(grid, moves, piece, nth, first, gap_mark)
    for nth in range(moves.covered_count):
        if moves.covered[nth] != DONE:
            old = site_at(grid, moves.covered[nth])
            settle(take_gap(grid, moves, old.x, old.y), moves, piece, nth, is_gap=True)
    piece.slow(pieces.mass[piece.n] / (pieces.mass[piece.n] + PLOUGHING * grains))


@kernel
def send_round(
    grid: Grid, moves: Moves, piece: Piece, start: int, first: int, gap_mark: int
) -> None:
    """Search outwards through loose matter, and so never into a hull or through a wall."""
    pieces, mark = piece.pieces, new_mark(piece.pieces)
    size, done, met, served = 1, 0, 1, 0
    pieces.queue[0], moves.waiting[0] = moves.covered[start], start
    if pieces.seen[moves.covered[start]] != first + start:
        return  # an earlier search has failed for it
    pieces.seen[moves.covered[start]] = mark
    while done < size < SEARCH_CELLS and served < met:
        here = site_at(grid, pieces.queue[done])
        done += 1
        side = here.either_side(Chance.DISPLACE)
        for way in (UP, RIGHT if side > 0 else LEFT, LEFT if side > 0 else RIGHT, DOWN):
            other = here.toward(way)
            seen = pieces.seen[other.at]
            if seen == mark or (here.is_solid and seen == gap_mark):
                continue
            if first <= seen < gap_mark:
                moves.waiting[met], met = seen - first, met + 1
            elif other.is_solid:
                continue
            elif other.is_empty:
                while served < met and other.again().is_empty:
                    settle(other, moves, piece, moves.waiting[served], is_gap=seen == gap_mark)
                    served += 1
                if other.again().is_empty:
                    continue
            pieces.seen[other.at], pieces.queue[size], size = mark, other.at, size + 1


@kernel
def settle(there: Site, moves: Moves, piece: Piece, nth: int, is_gap: bool) -> None:
    """What a fast piece throws up at a surface flies."""
    cell = Cell(moves.covered_cell[nth]).but(stamp=0)
    phase, speed = there.grid.phase[cell.kind], piece.velocity.length
    is_on_a_pool = there.look(0, 1).phase == Phase.LIQUID and there.look(0, -1).is_empty
    if phase == Phase.LIQUID and is_on_a_pool and speed < SPLASHING_SPEED and not is_gap:
        outwards = -1 if there.x + 0.5 < piece.position.x else 1
        there = along_surface(there.look(0, 1), outwards, is_taking=False).look(0, -1)
    moves.covered[nth] = DONE
    put_down(there, cell if phase == Phase.GAS else cell.stopped, moves.covered_heat[nth])
    there = there.again()
    if there.phase == Phase.GAS or speed < SPLASHING_SPEED:
        return
    if there.look(0, -1).is_empty:
        share = speed * UNIT * (4 + there.pick(8, Chance.SPLASH)) / 12
        aside = share / 3 if there.x > piece.position.x else -share / 3
        carry(there, limited(int(aside + piece.velocity.x * UNIT / 2), -int(share)))
    if there.phase == Phase.LIQUID and 10 * piece.pieces.size[piece.n] * speed > 600:
        tell(there, News.STARTS)


@kernel
def close_up_behind(grid: Grid, moves: Moves, piece: Piece) -> None:
    """Liquid follows it through a pool, or air would be left under it."""
    if not piece.pieces.afloat[piece.n] or piece.velocity.y > SPLASHING_SPEED:
        return
    for nth in range(moves.gap_count - 1, -1, -1):
        gap = site_at(grid, moves.gaps[nth])
        outwards = -1 if gap.x + 0.5 < piece.position.x else 1
        liquid = gap.look(0, 1) if gap.look(0, 1).phase == Phase.LIQUID else gap.look(outwards, 0)
        if gap.is_empty and liquid.phase == Phase.LIQUID:
            top = surface_near(liquid, outwards, gap.y)
            giver = along_surface(top, outwards, is_taking=True)
            if giver.y < gap.y:
                giver.move(gap.x - giver.x, gap.y - giver.y, giver.cell.stopped)
