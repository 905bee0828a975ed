"""What components and loads can tell of their surroundings."""

from ..grid.charge import charge_at
from ..grid.material import Phase, Trait
from ..grid.properties import NEVER
from ..grid.site import Site, site, site_at
from ..grid.state import Grid
from ..grid.tiles import TILE, WIRED, is_awake, tile_at
from ..kernel import entry, kernel
from .conduction import WIRE
from .state import Circuit, Component, Role, is_settled

NO_WIRE, DEAD_WIRE, LIVE_WIRE = 0, 1, 2


@entry
def is_disturbed(grid: Grid, tiles: int) -> bool:
    for tile in range(tiles):
        if grid.wired[tile] and (is_awake(grid, tile) or not grid.sleeps):
            return True
    return False


@entry
def sense(grid: Grid, circuit: Circuit) -> None:
    for n in range(circuit.component_count):
        component = Component(grid, circuit, n)
        if component.role == Role.GATE:
            circuit.readings[n] = int(has_input(component))
        elif component.role == Role.SENSOR:
            circuit.readings[n] = percent_covered(component)
        elif component.role == Role.THERMOSTAT:
            circuit.readings[n] = greatest_heat(component)


@kernel
def has_input(gate: Component) -> bool:
    for slot in range(gate.output_end(1) + 1, gate.girth + gate.output_end(-1)):
        if gate.has_contact(slot) and charge_at(gate.beside(slot)).is_live:
            return True
    return False


@kernel
def percent_covered(sensor: Component) -> int:
    """Of the room that it has, so that it can be set into a wall. It sees into pipes."""
    grid, circuit, n = sensor
    room, covered = 0, 0
    for slot in range(circuit.body_starts[n], circuit.body_starts[n + 1]):
        here = site_at(grid, circuit.bodies[slot])
        if is_creature(here):
            return 100
        phase = grid.phase[here.cell.material]
        if phase != Phase.SOLID or grid.piece[here.at]:
            room += 1
            covered += int(phase > Phase.GAS)
    return 100 * covered // max(room, 1)


@kernel
def is_creature(here: Site) -> bool:
    """It is one cell, but is drawn as many. A visitor's too remembers, and faces some way."""
    return here.has(Trait.COUNTS) and here.has(Trait.SHADED)


@kernel
def greatest_heat(thermostat: Component) -> int:
    """Its own wire is left out, as that is slow to warm and to cool."""
    grid, circuit, n = thermostat
    greatest = -NEVER
    for slot in range(circuit.body_starts[n], circuit.body_starts[n + 1]):
        here = site_at(grid, circuit.bodies[slot])
        if here.kind != WIRE and grid.conductivity[here.kind]:
            greatest = max(greatest, here.temperature)
    return greatest


@entry
def find_idle_loads(grid: Grid, circuit: Circuit) -> bool:
    """Returns whether any has changed."""
    has_changed = False
    for n in range(circuit.load_count):
        best = NO_WIRE
        for slot in range(circuit.load_starts[n], circuit.load_starts[n + 1]):
            here = site_at(grid, circuit.load_cells[slot])
            best = max(best, best_wire_near(here, circuit.load_reach[n]))
        has_changed |= circuit.is_idle[n] != int(best == DEAD_WIRE)
        circuit.is_idle[n] = int(best == DEAD_WIRE)
    return has_changed


@kernel
def best_wire_near(centre: Site, reach: int) -> int:
    grid, best = centre.grid, NO_WIRE
    for y in range(max(centre.y - reach, 0), min(centre.y + reach + 1, grid.height)):
        x, end = max(centre.x - reach, 0), min(centre.x + reach + 1, grid.width)
        while x < end:
            if not grid.wired[tile_at(grid, x, y)] & WIRED:
                x += TILE - x % TILE
                continue
            here, dx, dy = site(grid, x, y), x - centre.x, y - centre.y
            if here.kind == WIRE and is_settled(here) and dx * dx + dy * dy <= reach * (reach + 1):
                best = max(best, LIVE_WIRE if charge_at(here).is_live else DEAD_WIRE)
            x += 1
    return best
