"""The circuits' memory, as kernels see it."""

from enum import IntEnum
from typing import NamedTuple

from ..grid.material import Trait
from ..grid.site import Site, site_at
from ..grid.state import Grid
from ..kernel import I32, U8, State, kernel

CONE = 6  # a gate's output is within this part of a turn of the way that it points


class Role(IntEnum):
    """The first three join all their wires while they are on."""

    SWITCH = 0
    SENSOR = 1
    THERMOSTAT = 2
    GATE = 3
    CROSSING = 4


class Circuit(State):
    queue: I32  # `Step`s of the current that is being traced
    queued: int

    under: U8  # by cell: 1 + the component that covers it, and so cuts any wire there; or 0
    component_count: int
    roles: I32
    is_on: I32
    is_waiting: I32  # for a time to pass, which keeps it awake
    readings: I32  # what each one senses
    body_starts: I32  # where each one's cells begin in `bodies`
    bodies: I32
    ring_starts: I32
    rings: I32  # the cells round each one, in order from the way that it points

    load_count: int
    load_starts: I32
    load_cells: I32
    load_reach: I32  # how far from those a wire still touches it
    is_idle: I32  # it has a wire, and no power


@kernel
def conducts(circuit: Circuit, here: Site) -> bool:
    return here.has(Trait.CONDUCTS) and not circuit.under[here.at]


@kernel
def is_settled(here: Site) -> bool:
    """False for a cell made in the last tick, which has not yet announced itself.

    Whether such a cell were found would depend on what else is in its tile.
    """
    return here.cell.stamp == 0


class Component(NamedTuple):
    grid: Grid
    circuit: Circuit
    n: int

    @property
    def role(self) -> int:
        return self.circuit.roles[self.n]

    @property
    def girth(self) -> int:
        """How many cells lie round it."""
        return self.circuit.ring_starts[self.n + 1] - self.circuit.ring_starts[self.n]

    def beside(self, slot: int) -> Site:
        """One of those, counting either way from its front."""
        first = self.circuit.ring_starts[self.n]
        return site_at(self.grid, self.circuit.rings[first + slot % self.girth])

    def has_contact(self, slot: int) -> bool:
        """Only a solid makes contact, so that brine does not short it out."""
        here = self.beside(slot)
        return conducts(self.circuit, here) and here.is_solid

    def output_end(self, way: int) -> int:
        """The last slot of a gate's output, going one way. All of a thick wire belongs to it."""
        slot = way * (self.girth // CONE)
        while (
            2 * abs(slot) < self.girth and self.has_contact(slot) and self.has_contact(slot + way)
        ):
            slot += way
        return slot
