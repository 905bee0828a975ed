"""A tick of the pieces, as a list of phases; and pushing them from outside."""

import math

from ..grid.site import Site, site, site_at
from ..grid.state import Event, Grid, inside, report_sound
from ..kernel import entry, kernel
from .boilers import BURST_TICKS, burst_boilers, has_boiler
from .breaking import land_hard, take_hits
from .contacts import find_contacts, wake_neighbours
from .displacing import Moves
from .forces import feel
from .forming import is_whole, mend
from .hinges import use_hinges
from .impulses import solve
from .loads import Surroundings
from .loosening import free_cut_off
from .panes import smash_through
from .placing import place
from .resting import count_calm, hash_of_surroundings, may_have_changed, surrounding_box
from .shapes import outline_of
from .state import GROUND, Box, Piece, Pieces, Vec, middle_of
from .surfaces import shape_of
from .survey import EVERYWHERE, ground_near, survey
from .touches import Contacts, normal_of

THUD_SPEED = 0.8
MOST_TRAVEL = 16.0
LONGEST_MOVE = 2.0  # cells at a time, or a hull would jump over the water that it should push


@entry
def break_up(grid: Grid, pieces: Pieces) -> None:
    """All that blasts, fire, acid and edits have done to the solids."""
    has_steam = has_boiler(grid)
    look_over(grid, pieces, is_thorough=has_steam or pieces.is_stale != 0)
    pieces.is_stale = int(has_steam)
    if grid.hit_count:
        take_hits(grid, pieces)
        look_over(grid, pieces, is_thorough=False)
    free_cut_off(grid, pieces)


@entry
def strain_boilers(grid: Grid) -> None:
    if grid.tick % BURST_TICKS == 0 and has_boiler(grid):
        burst_boilers(grid)


@kernel
def look_over(grid: Grid, pieces: Pieces, is_thorough: bool) -> None:
    for n in range(1, pieces.end):
        piece = Piece(pieces, n)
        if not pieces.size[n]:
            continue
        if piece.is_awake or is_thorough or may_have_changed(grid, surrounding_box(grid, piece)):
            if not is_whole(grid, piece):
                mend(grid, piece)
            elif not piece.is_awake and hash_of_surroundings(grid, piece) != pieces.surroundings[n]:
                piece.wake()


@entry
def move_pieces(
    grid: Grid, pieces: Pieces, around: Surroundings, contacts: Contacts, moves: Moves
) -> None:
    around.has_boiler = int(has_boiler(grid))
    use_hinges(grid, pieces)
    wake_neighbours(pieces)
    for n in range(1, pieces.end):
        prepare(grid, around, Piece(pieces, n))
    find_contacts(grid, pieces, contacts)
    solve(pieces, contacts)
    pieces.has_spilt = 0
    for n in range(1, pieces.end):
        if Piece(pieces, n).is_awake:
            advance(grid, moves, Piece(pieces, n))
    sound_and_break(grid, pieces, contacts)
    pieces.any_moving = 0
    for n in range(1, pieces.end):
        piece = Piece(pieces, n)
        if pieces.has_broken | pieces.has_spilt and pieces.size[n] and not is_whole(grid, piece):
            mend(grid, piece)
    for n in range(1, pieces.end):
        if Piece(pieces, n).is_awake:
            count_calm(grid, Piece(pieces, n))
            pieces.any_moving |= int(Piece(pieces, n).is_awake)
    free_cut_off(grid, pieces)  # by a smashed pane; the list of cuts is not saved


@kernel
def prepare(grid: Grid, around: Surroundings, piece: Piece) -> None:
    pieces, n = piece
    pieces.dx[n], pieces.dy[n], pieces.turn[n] = 0.0, 0.0, 0.0
    pieces.lightness[n], pieces.turnability[n], pieces.afloat[n] = 0.0, 0.0, 0
    if piece.is_awake:
        pieces.lightness[n] = 0.0 if pieces.hinge[n] else 1 / pieces.mass[n]
        pieces.turnability[n] = 1 / pieces.inertia[n]
        edge_of(grid, piece).stay_awake()
        survey(grid, piece)
        feel(grid, around, piece)
        pieces.was_vx[n], pieces.was_vy[n] = piece.velocity
        pieces.was_spin[n] = pieces.spin[n]


@kernel
def edge_of(grid: Grid, piece: Piece) -> Site:
    """One of its outer cells."""
    return site_at(grid, piece.pieces.store[outline_of(piece).probe(0).slot])


@kernel
def advance(grid: Grid, moves: Moves, piece: Piece) -> None:
    pieces, n = piece
    step, turn = Vec(pieces.dx[n], pieces.dy[n]), pieces.turn[n]
    farthest = step.length + abs(turn) * pieces.reach[n]
    share = min(MOST_TRAVEL / max(farthest, 1e-9), 1.0)
    is_surveyed = farthest < pieces.surveyed[n]
    near = ground_near(piece) if is_surveyed else EVERYWHERE
    while share > 0.0 and is_blocked(grid, piece, near, step.times(share), turn * share):
        share = share / 2 if share > 0.2 else 0.0
        piece.slow(0.5)
    is_clear = is_surveyed and not pieces.is_among_loose[n]
    steps = 1 if is_clear else int(farthest * share / LONGEST_MOVE) + 1
    for _ in range(steps):
        pieces.x[n], pieces.y[n] = piece.position.plus(step, share / steps)
        piece.face(pieces.angle[n] + turn * share / steps)
        place(grid, moves, piece)
    turns = math.floor(pieces.angle[n] / math.tau + 0.5) * math.tau
    pieces.rest_angle[n] = min(max(pieces.rest_angle[n] - turns, -math.tau), math.tau)
    pieces.haunt_angle[n] = min(max(pieces.haunt_angle[n] - turns, -math.tau), math.tau)
    piece.face(pieces.angle[n] - turns)
    piece.keep_to_limits()


@kernel
def is_blocked(grid: Grid, piece: Piece, near: Box, step: Vec, turn: float) -> bool:
    """Whether a probe would enter a wall. Contacts seldom let it, but this makes sure."""
    ground, outline = shape_of(grid, Piece(piece.pieces, GROUND)), outline_of(piece)
    for nth in range(0 if near.is_empty else piece.pieces.probe_count[piece.n]):
        start = piece.place_of(outline.probe(nth).home)
        path = step.plus(start.minus(piece.position).square, turn)
        if not near.is_near_path(start, path) or ground.holds(
            math.floor(start.x), math.floor(start.y)
        ):
            continue
        steps = int(1.5 * (abs(path.x) + abs(path.y))) + 1
        for part in range(1, steps + 1):
            point = start.plus(path, part / steps)
            if ground.holds(math.floor(point.x), math.floor(point.y)):
                return True
    return False


@kernel
def sound_and_break(grid: Grid, pieces: Pieces, contacts: Contacts) -> None:
    """Each piece's hardest contact."""
    pieces.has_broken = 0
    for n in range(pieces.end):
        pieces.shock[n], pieces.shock_at[n] = 0.0, 0
    for nth in range(contacts.count):
        if contacts.most_push[nth] > 0.0 and contacts.approach[nth] > THUD_SPEED:
            one, other = contacts.one[nth], contacts.other[nth]
            note_shock(pieces, one, other, nth, contacts.blow[nth])
            note_shock(pieces, other, one, nth, contacts.blow[nth])
    for n in range(1, pieces.end):
        if pieces.size[n] and pieces.shock[n] > THUD_SPEED:
            piece, nth = Piece(pieces, n), pieces.shock_at[n]
            report_sound(grid, Event.THUD, edge_of(grid, piece).x)
            if grid.is_breakable:
                strike(grid, piece, contacts, nth)
                pieces.has_broken |= pieces.cracked_count


@kernel
def strike(grid: Grid, piece: Piece, contacts: Contacts, nth: int) -> None:
    spot, speed = Vec(contacts.x[nth], contacts.y[nth]), piece.pieces.shock[piece.n]
    way = normal_of(contacts, nth).times(-1.0)
    if contacts.other[nth] != GROUND or not smash_through(grid, piece, spot, way, speed):
        land_hard(grid, piece, spot, speed)


@kernel
def note_shock(pieces: Pieces, n: int, other: int, contact: int, approach: float) -> None:
    """A light thing hardly jolts a heavy one."""
    share = 1.0 if other == GROUND else pieces.mass[other] / (pieces.mass[n] + pieces.mass[other])
    if n != GROUND and approach * share > pieces.shock[n]:
        pieces.shock[n], pieces.shock_at[n] = approach * share, contact


@entry
def stir_pieces(
    grid: Grid, pieces: Pieces, x: float, y: float, radius: float, vx: float, vy: float
) -> None:
    """Each that a disc touches takes a velocity where it is nearest the middle."""
    for n in range(1, pieces.end):
        piece, least, spot = Piece(pieces, n), radius + 1.0, Vec(x, y)
        if not pieces.size[n] or n == pieces.held:
            continue
        for nth in range(pieces.probe_count[n]):
            edge = piece.place_of(outline_of(piece).probe(nth).home)
            if edge.minus(Vec(x, y)).length < least:
                least, spot = edge.minus(Vec(x, y)).length, edge
        if (
            0.0 <= x < grid.width
            and 0.0 <= y < grid.height
            and grid.piece[site(grid, int(x), int(y)).at] == n
        ):
            least, spot = 0.0, Vec(x, y)
        share, arm = min(2 - 2 * least / (radius + 1.0), 1.0), spot.minus(piece.position)
        lack = Vec(vx, vy).minus(piece.velocity_at(arm))
        if share > 0.0:
            lever = arm.cross(lack.unit)
            lightness = 1 / pieces.mass[n] + lever * lever / pieces.inertia[n]
            piece.knock(lack.times(share / lightness), spot)


@entry
def take_hold(grid: Grid, pieces: Pieces, x: int, y: int) -> bool:
    piece = Piece(pieces, grid.piece[site(grid, x, y).at] if inside(grid, x, y) else GROUND)
    pieces.held = piece.n
    if piece.n:
        pieces.hand_x, pieces.hand_y = middle_of(x, y)
        pieces.grip_x, pieces.grip_y = piece.home_of(middle_of(x, y))
        piece.wake()
    return piece.n != GROUND
