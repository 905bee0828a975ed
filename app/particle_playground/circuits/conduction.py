"""Traces the current outwards from its sources, breadth first, in each tick that could change it.

It runs freely through what is live already, and a few cells a tick into what is not. What it no
longer reaches goes dead at once, so a loop of wire cannot keep itself powered.
"""

from ..common.chance import CERTAIN
from ..grid.catalog import NUMBERS
from ..grid.chances import Chance
from ..grid.charge import DEAD, Charge
from ..grid.material import Trait
from ..grid.offsets import AROUND, Offset
from ..grid.site import Site, site, site_at
from ..grid.state import Grid
from ..grid.tiles import CHANGED, LIVE, TILE, WIRED, tile_at
from ..kernel import Bits, Packed, entry, kernel, rare
from .state import CONE, Circuit, Component, Role, conducts, is_settled

WIRE, SOURCES = NUMBERS["wire"], (NUMBERS["battery"], NUMBERS["lightning"])
WATER, HYDROGEN = NUMBERS["water"], NUMBERS["hydrogen"]
CELLS_A_TICK = 12
WIDEST_PIPE_CELLS = 24  # that a wire passes behind
SPLITTING_ODDS = CERTAIN // 150  # in a tick, for each cell of water against an electrode


class Step(Packed):
    at = Bits(0, 24)
    cells_left = Bits(24, 4)  # of dead conductor that the current can enter in this tick
    distance = Bits(28, 4)


SOURCE = Step().but(cells_left=CELLS_A_TICK)


@entry
def conduct(grid: Grid, circuit: Circuit) -> None:
    circuit.queued = 0
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            if grid.wired[tile_at(grid, left, top)] & WIRED:
                find_sources(grid, circuit, left, top)
    for n in range(circuit.component_count):
        drive(Component(grid, circuit, n))
    done = 0
    while done < circuit.queued:
        spread(grid, circuit, Step(circuit.queue[done]))
        done += 1
    grid.any_wired = 0
    for top in range(0, grid.height, TILE):
        for left in range(0, grid.width, TILE):
            if grid.wired[tile_at(grid, left, top)] & LIVE:
                cut_off(grid, left, top)
            grid.any_wired |= grid.wired[tile_at(grid, left, top)]


@kernel
def find_sources(grid: Grid, circuit: Circuit, left: int, top: int) -> None:
    is_wired = False
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            here = site(grid, x, y)
            is_wired |= here.has(Trait.ELECTRIC)
            if here.kind in SOURCES and is_settled(here):
                reach(circuit, here, SOURCE)
    if not is_wired:
        grid.wired[tile_at(grid, left, top)] &= ~WIRED


@kernel
def drive(component: Component) -> None:
    """A gate that is on is a source, for the wires in front of it."""
    grid, circuit, n = component
    if circuit.is_waiting[n]:
        site_at(grid, circuit.bodies[circuit.body_starts[n]]).stay_awake()
    if component.role == Role.GATE and circuit.is_on[n]:
        for slot in range(component.output_end(-1), component.output_end(1) + 1):
            leave_by(component, slot, SOURCE)


@rare
def reach(circuit: Circuit, here: Site, came: Step) -> None:
    grid = here.grid
    before = Charge(grid.charge[here.at])
    if before.is_reached or not (before.is_live or came.cells_left) or not conducts(circuit, here):
        return
    cells_left = CELLS_A_TICK if before.is_live else came.cells_left - 1
    step = came.but(at=here.at, cells_left=cells_left, distance=came.distance + 1)
    circuit.queue[circuit.queued] = step.bits
    circuit.queued += 1
    charge = DEAD.but(is_live=True, is_fresh=not before.is_live, distance=step.distance)
    grid.charge[here.at] = charge.but(is_reached=True).bits
    if charge != before:
        grid.wired[tile_at(grid, here.x, here.y)] |= LIVE
        grid.unseen[tile_at(grid, here.x, here.y)] |= CHANGED
    if charge.is_fresh:
        here.stay_awake()


@kernel
def spread(grid: Grid, circuit: Circuit, step: Step) -> None:
    here = site_at(grid, step.at)
    for way in AROUND:
        there = here.toward(way)
        if Charge(grid.charge[there.at]).is_reached:
            continue
        if circuit.under[there.at]:
            if here.is_solid:
                pass_through(Component(grid, circuit, circuit.under[there.at] - 1), step)
        elif there.has(Trait.CONDUCTS):
            if (here.is_solid and there.is_solid) or here.reaches(way):
                reach(circuit, there, step)
        elif there.cell.is_enclosed and here.kind == WIRE:
            pass_behind_pipe(circuit, there, way, step)
        elif there.kind == WATER and here.has(Trait.SPLITS_WATER) and here.reaches(way):
            split(there)


@rare
def pass_through(component: Component, step: Step) -> None:
    if component.role == Role.CROSSING:
        for slot in range(component.girth):
            if component.beside(slot).at == step.at:
                cross(component, slot + component.girth // 2, step)
    elif component.role != Role.GATE and component.circuit.is_on[component.n]:
        for slot in range(component.girth):
            leave_by(component, slot, step)


@kernel
def cross(component: Component, opposite: int, step: Step) -> None:
    """To the wire that is most nearly straight ahead."""
    for aside in range(component.girth // CONE + 1):
        for slot in (opposite - aside, opposite + aside):
            if component.has_contact(slot):
                leave_by(component, slot, step)
                return


@kernel
def leave_by(component: Component, slot: int, step: Step) -> None:
    if component.has_contact(slot):
        reach(component.circuit, component.beside(slot), step)


@rare
def pass_behind_pipe(circuit: Circuit, here: Site, way: Offset, step: Step) -> None:
    """The brush goes round a pipe, which would else cut every wire that is drawn across it."""
    for _ in range(WIDEST_PIPE_CELLS):
        if here.cell.is_enclosed:
            here = here.toward(way)
    if here.kind == WIRE:
        reach(circuit, here, step)


@rare
def split(water: Site) -> None:
    """2 H₂O → 2 H₂ + O₂. The oxygen joins the air, and burning takes it back."""
    water.stay_awake()
    if water.happens(SPLITTING_ODDS, Chance.ELECTROLYSIS):
        water.become(HYDROGEN)


@kernel
def cut_off(grid: Grid, left: int, top: int) -> None:
    any_live = False
    for y in range(top, min(top + TILE, grid.height)):
        for x in range(left, min(left + TILE, grid.width)):
            here = site(grid, x, y)
            charge = Charge(grid.charge[here.at])
            any_live |= charge.is_reached
            if charge.is_reached:
                grid.charge[here.at] = charge.but(is_reached=False).bits
            elif charge != DEAD:
                grid.charge[here.at] = DEAD.bits
                here.stay_awake()
    if not any_live:
        grid.wired[tile_at(grid, left, top)] &= ~LIVE
