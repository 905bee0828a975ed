"""What acts on a piece besides its contacts: gravity, liquid, loads, air pressure and a hand."""

import math
from typing import NamedTuple

from ..common.forces import Forces
from ..common.units import TICKS_PER_SECOND
from ..grid.chances import Chance
from ..grid.currents import UNIT, block_at, velocity_of
from ..grid.masks import holds
from ..grid.material import Phase
from ..grid.offsets import SIDES, Offset
from ..grid.pressures import CELL_PRESSURE, pressure_in, relieve
from ..grid.site import Site, site, site_at
from ..grid.state import Grid, index
from ..grid.wind import WAVE_PER_CELL, place_in_block
from ..kernel import I32, State, kernel
from .boilers import is_boiler
from .shapes import probe
from .state import Piece, Vec, middle_of
from .survey import strongest_wave, within

CELL_OF_WATER = 1000 * Forces.gravity / TICKS_PER_SECOND**2  # its pressure's force on a cell's side
LOOK_CELLS, LOAD_CELLS = 4, 24
DRAG, VISCOUS_DRAG = 0.5, 0.1
LEAST_WAVE = 12.0  # cells of water; the pressures of a mere wind are let be
WAVE_FORCE = 5.0  # the air is far softer than gunpowder's gases, and alone would fire no cannon
STILL_SPEED, RIPPLE_DAMPING = 0.06, 0.5
WALLED = -1
HAND_PULL, HAND_SPEED = 0.3, 4.0


class Surroundings(State):
    has_waves: int
    has_boiler: int
    is_wet: I32  # by row: whether the piece in hand lies in liquid there


class Load(NamedTuple):
    force: Vec
    torque: float

    def plus(self, force: Vec, arm: Vec) -> "Load":
        return Load(self.force.plus(force), self.torque + arm.cross(force))


NO_LOAD = Load(Vec(0.0, 0.0), 0.0)


@kernel
def feel(grid: Grid, around: Surroundings, piece: Piece) -> None:
    pieces, n = piece
    weight = Vec(0.0, pieces.gravity * pieces.mass[n])
    load = NO_LOAD.plus(weight, piece.middle.minus(piece.position))
    if pieces.is_among_loose[n]:
        load = float_up(grid, around, piece, load)
    has_wave = around.has_waves != 0 and strongest_wave(grid, piece) > LEAST_WAVE * WAVE_PER_CELL
    is_pressed = has_wave or around.has_boiler != 0
    if is_pressed or pieces.is_among_loose[n]:
        load = press_on_edges(grid, around, piece, load, is_pressed)
    pieces.ax[n], pieces.ay[n] = load.force.times(pieces.lightness[n])
    pieces.twist[n] = load.torque * pieces.turnability[n]
    if pieces.held == n:
        follow_hand(piece)
    piece.keep_to_limits()


@kernel
def liquid_beside(edge: Site, way: int) -> int:
    """The density of the pool that lies that way, or 0; WALLED if a solid hides that."""
    wet, density = 0, 0
    for step in range(1, LOOK_CELLS + 1):
        there = edge.look(way * step, 0)
        if there.phase > Phase.LIQUID:
            return density if 2 * wet >= step else WALLED * int(step == 1)
        if there.phase == Phase.LIQUID and (there.cell.speed == 0 or there.cell.is_carried):
            wet, density = wet + 1, there.density
    return density if wet >= LOOK_CELLS - 1 else 0


@kernel
def float_up(grid: Grid, around: Surroundings, piece: Piece, load: Load) -> Load:
    """Archimedes, row by row. All between a row's ends counts that is not liquid, as in a hull."""
    pieces, n = piece
    box, gravity = within(grid, piece.box(1.5)), max(pieces.gravity, 0.0)
    left_head, right_head, waterline, rows, wet_rows = 0, 0, 0, 0, 0
    for y in range(box.top, box.bottom):
        first, last, row = box.left, box.right - 1, index(grid, 0, y)
        while first <= last and grid.piece[row + first] != n:
            first += 1
        while last > first and grid.piece[row + last] != n:
            last -= 1
        around.is_wet[y] = 0
        if first > last:
            continue
        rows += 1
        left, right = liquid_beside(site(grid, first, y), -1), liquid_beside(site(grid, last, y), 1)
        left, right = (
            max(right if left == WALLED else left, 0),
            max(left if right == WALLED else right, 0),
        )
        if not (left or right):
            continue
        around.is_wet[y], wet_rows = 1, wet_rows + 1
        waterline = last + 1 - first if wet_rows == 1 else waterline
        left_head, right_head = left_head + left, right_head + right
        arm = middle_of(first, y).minus(piece.position)
        load = load.plus(Vec(gravity * (left_head - right_head), 0.0), arm)
        for x in range(first, last + 1):
            if site(grid, x, y).phase != Phase.LIQUID:
                density = left + (right - left) * (x - first + 0.5) / (last + 1 - first)
                load = load.plus(Vec(0.0, -gravity * density), Vec(arm.x + x - first, arm.y))
    pieces.afloat[n] = wet_rows
    if not 0 < wet_rows < rows:
        return load
    weight = gravity * max(left_head, right_head) / wet_rows
    if piece.speed < STILL_SPEED:
        load = steadied(load, weight, waterline, wet_rows)
    return radiate(piece, load, weight * waterline)


@kernel
def radiate(piece: Piece, load: Load, stiffness: float) -> Load:
    """Bobbing and rocking spend themselves on ripples, which are too fine for the currents."""
    pieces, n = piece
    rate = min(RIPPLE_DAMPING * math.sqrt(stiffness / pieces.mass[n]), 0.5)
    rate *= STILL_SPEED / max(STILL_SPEED, abs(pieces.vy[n]) / 4)  # a plunge has its own drag
    heave = Vec(0.0, -rate * pieces.mass[n] * pieces.vy[n])
    rocking = 0.0 if pieces.hinge[n] else rate * pieces.inertia[n] * pieces.spin[n]
    return Load(load.force.plus(heave), load.torque - rocking)


@kernel
def steadied(load: Load, weight: float, waterline: int, draught: int) -> Load:
    """A level is known only to within a cell, and to chase the rest is to bob for ever."""
    x = beyond(load.force.x, weight * (draught + 1))
    y = beyond(load.force.y, weight * waterline * 0.6)
    return Load(
        Vec(x, y),
        beyond(load.torque, weight * (waterline * waterline / 14 + draught * draught / 6)),
    )


@kernel
def beyond(amount: float, slack: float) -> float:
    return amount - min(max(amount, -slack), slack)


@kernel
def press_on_edges(
    grid: Grid, around: Surroundings, piece: Piece, load: Load, is_pressed: bool
) -> Load:
    pieces, n = piece
    drag, damping, turning_damping = NO_LOAD, 0.0, 0.0
    for nth in range(pieces.probe_count[n]):
        at = pieces.store[probe(piece, nth).slot]
        here = site_at(grid, at)
        arm = middle_of(here.x, here.y).minus(piece.position)
        for way in SIDES:
            outside, inwards = here.toward(way), Vec(float(-way.dx), float(-way.dy))
            if outside.phase <= Phase.GAS:
                if is_pressed:
                    load = load.plus(inwards.times(air_pressure(around, piece, outside, way)), arm)
            elif outside.phase != Phase.SOLID:
                if way.dy < 0:
                    weight = weight_on(outside, around.is_wet[here.y] != 0)
                    load = load.plus(Vec(0.0, pieces.gravity * weight), arm)
                flow = flow_past(outside, way).dot(inwards)
                closing = flow - piece.velocity_at(arm).dot(inwards)
                # What rides in a bucket goes with it, though it has no velocity to show for that.
                is_felt = around.is_wet[here.y] != 0 or min(flow, closing) > STILL_SPEED
                if outside.phase == Phase.LIQUID and is_felt:
                    grip = outside.density * (DRAG * abs(closing) + VISCOUS_DRAG)
                    drag = drag.plus(inwards.times(grip * closing), arm)
                    damping += grip
                    turning_damping += grip * arm.cross(inwards) * arm.cross(inwards)
    # Implicitly, or a light piece would overshoot the liquid's speed.
    force = load.force.plus(drag.force, 1 / (1 + damping / pieces.mass[n]))
    return Load(force, load.torque + drag.torque / (1 + turning_damping / pieces.inertia[n]))


@kernel
def flow_past(liquid: Site, way: Offset) -> Vec:
    """From a little way off, as a current stops at the piece itself."""
    for _ in range(LOOK_CELLS - 1):
        if liquid.toward(way).phase == Phase.LIQUID:
            liquid = liquid.toward(way)
    velocity = velocity_of(liquid)
    return Vec(velocity.x / UNIT, velocity.y / UNIT)


@kernel
def weight_on(lowest: Site, is_under_liquid: bool) -> int:
    weight = 0
    for _ in range(LOAD_CELLS):
        if lowest.phase != Phase.POWDER and (lowest.phase != Phase.LIQUID or is_under_liquid):
            break
        weight, lowest = weight + lowest.density, lowest.look(0, -1)
    return weight


@kernel
def air_pressure(around: Surroundings, piece: Piece, air: Site, way: Offset) -> float:
    """A blast's wave; and a boiler's steam, which is used up as the piece gives way."""
    grid, pressure = air.grid, 0.0
    at = block_at(grid, air.x, air.y)
    if around.has_waves and holds(grid.airy[at], place_in_block(air.x, air.y)):
        pressure = beyond(piece.pieces.waves[at] / WAVE_PER_CELL, LEAST_WAVE) * WAVE_FORCE
    for _ in range(LOOK_CELLS):  # a place that it has only just left is in no pocket yet
        if not grid.pocket[air.at] and air.toward(way).phase <= Phase.GAS:
            air = air.toward(way)
    pocket = grid.pocket[air.at]
    if is_boiler(grid, pocket) and not piece.pieces.afloat[piece.n]:
        pressure += pressure_in(grid, pocket) / CELL_PRESSURE
        yielding = -(piece.velocity.x * way.dx + piece.velocity.y * way.dy)
        if air.pick(256, Chance.PISTON) < 256 * abs(yielding):
            relieve(grid, pocket, is_drawing=yielding > 0.0)
    return pressure * CELL_OF_WATER


@kernel
def follow_hand(piece: Piece) -> None:
    """It swings from where it is held."""
    pieces, n = piece
    place = piece.place_of(Vec(pieces.grip_x, pieces.grip_y))
    arm, wanted = (
        place.minus(piece.position),
        Vec(pieces.hand_x, pieces.hand_y).minus(place).times(HAND_PULL),
    )
    wanted = wanted.times(HAND_SPEED / max(wanted.length, HAND_SPEED))
    pieces.spin[n] *= 0.9
    pieces.calm[n] = 0
    for _ in range(3):
        for way in (Vec(1.0, 0.0), Vec(0.0, 1.0)):
            lever = arm.cross(way)
            lightness = (
                pieces.lightness[n] + pieces.turnability[n] * lever * lever + 1e-3 / pieces.mass[n]
            )
            piece.knock(way.times(wanted.minus(piece.velocity_at(arm)).dot(way) / lightness), place)
