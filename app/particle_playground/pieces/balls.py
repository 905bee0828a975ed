"""Where a ball touches things. It is a true circle, and stairs are the slopes that they stand for.

As a ring of probes on real steps, it would lose half of its speed on a ramp.
"""

import math

from ..grid.material import Phase
from ..grid.offsets import Offset
from ..grid.site import site
from ..grid.state import Grid, inside
from ..kernel import kernel
from .state import GROUND, Box, Piece, Vec, middle_of
from .surfaces import SIGHT_CELLS, Shape, Slope, shape_of, slope_at
from .touches import BEARING, DENTING_SPEED, NO_TOUCH, PARALLEL, Contacts, Touch, add, normal_of

LONGEST_TREAD = 32
GENTLE = 0.4  # a steeper slope has treads too short to be judged by one


@kernel
def list_ball_touches(grid: Grid, contacts: Contacts, ball: Piece, other: Piece) -> None:
    pieces, first, middle = ball.pieces, contacts.count, ball.middle
    radius = pieces.radius[ball.n]
    if pieces.radius[other.n] > 0.0:
        apart = middle.minus(other.middle)
        gap = apart.length - radius - pieces.radius[other.n]
        add_nearest(contacts, first, ball, Touch(apart.unit, gap))
        return
    velocity = ball.velocity_at(middle.minus(ball.position))
    path = other.to_home(velocity.minus(other.velocity_at(middle.minus(other.position))))
    shape = shape_of(grid, other, has_powder=ball.velocity.y < DENTING_SPEED)
    centre, reach = other.home_of(middle), radius + 2.5
    box = swept_box(centre, path, reach)
    for y in range(box.top, box.bottom):
        for x in range(box.left, box.right):
            if shape.holds(x, y) and distance_to(middle_of(x, y), centre, path) < reach:
                touch = touch_cell(shape, x, y, centre, radius)
                is_powder = other.n == GROUND and inside(grid, x, y)
                is_powder = is_powder and site(grid, x, y).phase == Phase.POWDER
                if touch.gap < path.length + 1 and (touch.normal.y < BEARING or not is_powder):
                    turned = Touch(other.to_world(touch.normal), touch.gap)
                    add_nearest(contacts, first, ball, turned)


@kernel
def swept_box(start: Vec, path: Vec, margin: float) -> Box:
    left, top = start.x + min(path.x, 0.0) - margin, start.y + min(path.y, 0.0) - margin
    right, bottom = start.x + max(path.x, 0.0) + margin, start.y + max(path.y, 0.0) + margin
    return Box(math.floor(left), math.floor(top), math.floor(right) + 1, math.floor(bottom) + 1)


@kernel
def nearest_on(start: Vec, path: Vec, point: Vec) -> Vec:
    share = point.minus(start).dot(path) / max(path.dot(path), 1e-9)
    return start.plus(path, min(max(share, 0.0), 1.0))


@kernel
def distance_to(point: Vec, start: Vec, path: Vec) -> float:
    return point.minus(nearest_on(start, path, point)).length


@kernel
def add_nearest(contacts: Contacts, first: int, ball: Piece, touch: Touch) -> None:
    """One contact for each way that it is pushed, through its middle."""
    for n in range(first, contacts.count):
        if normal_of(contacts, n).dot(touch.normal) > PARALLEL:
            contacts.gap[n] = min(contacts.gap[n], touch.gap)
            return
    add(contacts, ball.middle.plus(touch.normal, -ball.pieces.radius[ball.n]), touch)


@kernel
def touch_cell(shape: Shape, x: int, y: int, centre: Vec, radius: float) -> Touch:
    """Along the slope's normal; or straight from the cell, if the surface ends there."""
    slope = slope_at(shape, x, y, centre.minus(middle_of(x, y)))
    if slope.before < 0:
        return NO_TOUCH
    up = Vec(float(slope.up.dx), float(slope.up.dy))
    low, high = heights_over(shape, x, y, slope.up)
    start = middle_of(x, y).plus(up, 0.5 + low).plus(up.square, -0.5)
    face = up.square.plus(up, high - low)
    away = centre.minus(nearest_on(start, face, centre))
    is_gentle = 0.0 < abs(high - low) < GENTLE
    normal = face.square.unit.times(-1.0) if is_gentle else slope.normal
    is_beside = goes_on(slope, away.dot(normal.square)) and away.dot(normal) > 0.0
    return Touch(normal if is_beside else away.unit, away.length - radius)


@kernel
def goes_on(slope: Slope, cells: float) -> bool:
    run = slope.after if cells > 0.0 else slope.before
    return run == SIGHT_CELLS or abs(cells) <= run


@kernel
def heights_over(shape: Shape, x: int, y: int, up: Offset) -> tuple[float, float]:
    """Of the line through the corners of the steps, at a cell's two ends."""
    before, step_before = tread(shape, x, y, up, -1)
    after, step_after = tread(shape, x, y, up, 1)
    if (step_before > 0) == (step_after > 0):
        return 0.0, 0.0
    to_riser = before if step_before > 0 else after
    length = before + after + 1
    if step_before + step_after != 0:  # the foot of a slope
        length = min(length, SIGHT_CELLS)
    near, far = max(1 - to_riser / length, 0.0), max(1 - (to_riser + 1) / length, 0.0)
    return near if step_before > 0 else far, far if step_before > 0 else near


@kernel
def tread(shape: Shape, x: int, y: int, up: Offset, way: int) -> tuple[int, int]:
    """How far a surface is level, and then whether it takes one step up (1) or any down (-1)."""
    for run in range(LONGEST_TREAD):
        x, y = x - up.dy * way, y + up.dx * way
        if shape.holds(x + up.dx, y + up.dy):
            return run, int(not shape.holds(x + 2 * up.dx, y + 2 * up.dy))
        if not shape.holds(x, y):
            return run, -1
    return LONGEST_TREAD, 0
