"""What acts on a piece besides its contacts: gravity, liquid, loads, air pressure and a hand."""

from ..common.forces import Forces
from ..common.units import TICKS_PER_SECOND
from ..grid.chances import Chance
from ..grid.currents import UNIT, block_at, velocity_of
from ..grid.masks import holds
from ..grid.material import Phase
from ..grid.offsets import SIDES, Offset
from ..grid.pressures import CELL_PRESSURE, pressure_in, relieve
from ..grid.site import Site, site_at
from ..grid.state import Grid
from ..grid.wind import WAVE_PER_CELL, place_in_block
from ..kernel import kernel
from .boilers import is_boiler
from .floating import LOOK_CELLS, STILL_SPEED, beyond, float_up
from .loads import NO_LOAD, Load, Surroundings
from .shapes import outline_of
from .state import Piece, Vec, middle_of
from .survey import strongest_wave

CELL_OF_WATER = 1000 * Forces.gravity / TICKS_PER_SECOND**2  # its pressure's force on a cell's side
LOAD_CELLS = 24
DRAG, VISCOUS_DRAG = 0.5, 0.1
LEAST_WAVE = 12.0  # cells of water; the pressures of a mere wind are let be
WAVE_FORCE = 5.0  # the air is far softer than gunpowder's gases, and alone would fire no cannon
HAND_PULL, HAND_SPEED = 0.3, 4.0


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
def press_on_edges(
    grid: Grid, around: Surroundings, piece: Piece, load: Load, is_pressed: bool
) -> Load:
    pieces, n = piece
    drag, damping, turning_damping = NO_LOAD, 0.0, 0.0
    outline = outline_of(piece)
    for nth in range(pieces.probe_count[n]):
        at = pieces.store[outline.probe(nth).slot]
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
