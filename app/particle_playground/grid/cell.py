"""A cell is one int. No other module knows which of its bits are which."""

from ..kernel import Bits, Flag, Packed

EMPTY = 0  # the number of the material that open air is
BEAT_TICKS = 4  # lives and burns are counted in beats
SINKING_SPEED, DROPPING_SPEED, SLIDING_SPEED = 1, 2, 5
SLIDING_DRIFT = 2  # of water that has slid down a step
CARRIED = 30  # the speed of a cell that has a velocity of its own; see currents.py
HELD = 3  # the stamp of a liquid that air pressure keeps from falling; see suction.py


class Cell(Packed):
    material = Bits(0, 8)
    is_enclosed = Flag(8)  # inside a pipe or a sink, which the grid's rules take for a solid
    kind = Bits(0, 9)  # both of those; the tables of properties have a row for each kind

    # 1 or 2 if an even or an odd tick last moved or made the cell. A change keeps its tile awake,
    # and the next tick's visit wipes the stamp, so no other ticks need telling apart. Or HELD.
    stamp = Bits(9, 2)
    is_burning = Flag(11)
    grain = Bits(12, 3)  # picks a shade
    speed = Bits(23, 5)  # 0 at rest, 1 sinking, or else 1 + extra quarter cells a tick; or CARRIED

    # No cell needs two fields of a group at once, so each group shares its bits, as in a C union.
    # The first name in each is for code that only stores or clears them.
    memory = Bits(15, 8)
    beats_left = memory  # of a life or a burn
    restlessness = memory  # beats for which a lasting gas will go on wandering
    reserve = memory  # of a root: how long its water will last
    is_sown = Flag(22)  # of a plant that grew from seed, or of a seed that one has shed
    growth_left = Bits(15, 7)  # cells that a shoot will climb, or a flower will widen
    sap = growth_left  # cells that the water in a plant can still rise
    brightness = memory  # of a lamp
    counter = memory  # of a visitor's rule
    sample = memory  # the material that a cloner makes
    overcast = memory  # how much cloud lies over a cell of cloud

    sideways = Bits(28, 4, signed=True)
    drift = sideways  # of a powder or a liquid, in half cells a tick
    heading = sideways  # the way that a gas is spreading along a ceiling
    lean = sideways  # of a shoot: in how many of eight steps it also goes that way
    dampness = sideways  # of solid fuel

    @property
    def is_empty(self) -> bool:
        return self.bits == 0

    @property
    def is_carried(self) -> bool:
        return self.speed == CARRIED

    @property
    def is_moving(self) -> bool:
        return self.bits & MOTION != 0

    @property
    def stopped(self) -> "Cell":
        return Cell(self.bits & ~MOTION)

    @property
    def kind_at_rest(self) -> int:
        """Its kind; or, if it is falling, a number that is no kind."""
        return self.bits & KIND_AND_SPEED


MOTION = Cell.speed.mask | Cell.sideways.mask
KIND_AND_SPEED = Cell.kind.mask | Cell.speed.mask

AIR = Cell()
MATERIAL_NUMBERS, KINDS, GRAINS = (
    part.highest + 1 for part in (Cell.material, Cell.kind, Cell.grain)
)
MAX_MEMORY, MAX_DRIFT, MAX_SPEED = Cell.memory.highest, Cell.drift.highest, 29
MAX_DAMPNESS = Cell.dampness.highest
