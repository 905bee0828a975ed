"""A piece smashes the fixed glass, ice or foliage that it strikes, if it has the energy."""

import math

from ..grid.material import Phase
from ..grid.site import Site
from ..grid.state import Grid
from ..kernel import kernel
from .breaking import TOUGHNESS, break_cracked, crack, site_in
from .state import FASTEST, Piece, Vec, new_mark

BRITTLE = 2  # a fixed solid that is no stronger is a pane
DEEPEST_HOLE, WIDEST_HOLE, CLEARANCE = 24, 64, 3
CRUSHING_SHARE = 0.96  # what keeps more of its speed leaves only crumbs, which cannot wedge it
STIFFENING_CELLS = 4.0  # a thick pane is stronger than the sum of its cells


@kernel
def smash_through(grid: Grid, piece: Piece, place: Vec, way: Vec, speed: float) -> bool:
    """Says whether it does. If so, it goes on with what energy is left."""
    pieces, n = piece
    thickness, is_backed = thickness_at(grid, place, way)
    if is_backed and not thickness:
        return False
    thickness = max(thickness, 2)  # its path may only graze a corner
    half = int(min(pieces.reach[n], WIDEST_HOLE / 2))
    aside = piece.middle.minus(place).dot(way.square)
    middle, strength = place.plus(way.square, min(max(aside, float(-half)), float(half))), 0
    for across in range(-half, half):
        for deep in range(thickness + 1):
            here = site_in(grid, middle.plus(way.square, across + 0.5).plus(way, deep + 0.5))
            strength += grid.strength[here.kind] * int(is_pane(here))
    stiffness = 1 + (DEEPEST_HOLE if is_backed else thickness) / STIFFENING_CELLS
    left = speed * speed - TOUGHNESS * strength * stiffness / 2 / pieces.mass[n]
    if left <= 0.0 or not strength:
        return False
    mark, pieces.cracked_count = new_mark(pieces), 0
    for across in range(-2 * (half + CLEARANCE), 2 * (half + CLEARANCE) + 1):  # in half cells
        for deep in range(-2, 2 * (thickness + CLEARANCE)):
            here = site_in(grid, middle.plus(way.square, across / 2).plus(way, deep / 2))
            if is_pane(here):
                crack(pieces, here, way.times(speed / 2).plus(way.square, across / 40), mark)
    share = math.sqrt(left) / speed
    break_cracked(grid, pieces, mark, is_crushed=share > CRUSHING_SHARE)
    piece.set_velocity(Vec(pieces.was_vx[n], pieces.was_vy[n]), pieces.was_spin[n])
    piece.slow(share)
    return True


@kernel
def is_pane(here: Site) -> bool:
    return 0 < here.grid.strength[here.kind] <= BRITTLE and not here.grid.piece[here.at]


@kernel
def thickness_at(grid: Grid, place: Vec, way: Vec) -> tuple[int, bool]:
    """To a pane's far side, or 0 if there is none; and whether a solid or a powder backs it."""
    thickness = 0
    for deep in range(DEEPEST_HOLE):
        here = site_in(grid, place.plus(way, deep + 0.5))
        if is_pane(here):
            thickness = deep + 1
        elif here.phase > Phase.LIQUID and not grid.piece[here.at]:
            return thickness, True
        elif thickness or deep > FASTEST:
            return thickness, False
    return thickness, True
