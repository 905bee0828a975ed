"""What can be said about a material. The materials themselves are in `catalog`.

Each class refuses a number that the grid's tables, which are of small ints, could not hold.
"""

from dataclasses import dataclass
from enum import IntEnum

from ..common import checks

ROOM_CELSIUS = 20
COLDEST_CELSIUS, HOTTEST_CELSIUS = -273, 3000
MAX_BUILT_IN_MATERIALS, MAX_OWN_MATERIALS = 128, 64
MAX_STRENGTH = 10_000
LEAST_REPOSE, MOST_REPOSE = 15, 60  # degrees
MAX_MATERIALS = MAX_BUILT_IN_MATERIALS + MAX_OWN_MATERIALS

CELSIUS, SHARE = (COLDEST_CELSIUS, HOTTEST_CELSIUS), (0, 1)
SECONDS = 0, 12.75  # a cell counts up to 17 s, and a life or a burn may be a third longer than this


def _check(owner: object, label: str, **ranges: tuple[float, float]) -> None:
    for name, (low, high) in ranges.items():
        if (value := getattr(owner, name)) is not None:
            checks.number(f"{label}'s {name}", value, low, high)


class Phase(IntEnum):
    AIR = 0
    GAS = 1
    LIQUID = 2
    POWDER = 3
    SOLID = 4


class Trait(IntEnum):
    """What rules can ask of a material with `has`. There is room for 31."""

    # These five follow from the rest of its row.
    BEHAVES = 1 << 0  # it has a rule, ages, reacts or soaks
    AGES = 1 << 1
    REACTS = 1 << 2
    SOAKS = 1 << 13  # it is solid fuel that does not grow, and remembers how damp it is
    BURNS = 1 << 22

    DOUSES = 1 << 3
    MOIST = 1 << 4  # plants drink it
    FLICKERS = 1 << 5  # it gathers into tongues as it rises
    STEADY = 1 << 6  # its life or its burn takes the same time in every cell
    LAUNCHES = 1 << 7
    SNUFFS = 1 << 8  # takes up the flame that lights it, which would else race along it
    SHADED = 1 << 9  # its rule chooses its grain, so that is a picture and not noise
    GROWS = 1 << 10  # it remembers how far it has yet to grow
    COUNTS = 1 << 11  # it remembers the counter of a visitor's rule
    FLUFFY = 1 << 12  # a pipe's jet passes through a heap of it
    SWELLS = 1 << 14  # while it is new it drives the air away, as it takes more room than it did
    SMOTHERS = 1 << 15  # it puts out what it touches, and is not used up
    AIRLESS = 1 << 16  # it carries its own oxygen, so it cannot be smothered
    WATERPROOF = 1 << 17  # it burns under water
    WICKS = 1 << 18  # it burns the wax or oil that it can reach, and itself only without
    FEEDS_WICKS = 1 << 19
    DETONATES = 1 << 20  # a whole charge goes up in one blast, which grows with the charge
    SETS = 1 << 21  # it sets, by cooling or with age, only while it lies still
    QUENCHES = DOUSES | SMOTHERS  # either

    CONDUCTS = 1 << 27  # it carries current
    SPLITS_WATER = 1 << 28  # into hydrogen, while it is powered
    ELECTRIC = 1 << 29  # it announces itself to the circuits, which look for nothing else


@dataclass(frozen=True)
class Change:
    """Turning into something else at a temperature."""

    celsius: float
    into: str
    latent: float = 0  # degrees' worth of heat that the change itself takes or gives
    # What a cell nearby must be, and what that becomes. The change waits until there is one.
    partner: tuple[str, str] | None = None

    def __post_init__(self) -> None:
        _check(self, "a change", celsius=CELSIUS, latent=(0, 700))


@dataclass(frozen=True)
class Fuel:
    ignition_celsius: float
    flammability: float  # chance a tick of catching from a touching flame
    seconds: float
    flames: float = 0.5  # chance a tick of a flame in the air beside it
    blast_cells: int = 0  # the radius; of a full charge, if it DETONATES
    celsius: float = 650  # while it burns
    into: str = "empty"  # what a burnt cell may leave
    chance: float = 1  # of leaving that

    def __post_init__(self) -> None:
        _check(self, "a fuel", ignition_celsius=CELSIUS, flammability=(0.0001, 1), seconds=SECONDS)
        _check(self, "a fuel", flames=SHARE, blast_cells=(0, 64), celsius=CELSIUS, chance=SHARE)


@dataclass(frozen=True)
class Life:
    seconds: float
    into: str = "empty"
    chance: float = 1  # of leaving `into` rather than nothing
    above_celsius: float = HOTTEST_CELSIUS  # the clock starts again while it is hotter than this

    def __post_init__(self) -> None:
        _check(self, "a life", seconds=SECONDS, chance=SHARE, above_celsius=CELSIUS)


@dataclass(frozen=True)
class Structure:
    """Of a solid that can come loose and break."""

    strength: int  # what each cell takes from a blast's ray, whose power is 5 × its radius at most
    crumbs: str = "rubble"
    chunk: tuple[int, int] = 7, 6  # about how wide and high its chunks are

    def __post_init__(self) -> None:
        _check(self, "a structure", strength=(1, MAX_STRENGTH))


@dataclass(frozen=True)
class Material:
    name: str
    description: str
    group: str  # its place in the palette; "" for what only the world itself makes
    phase: Phase
    colors: tuple[str, ...]  # a ramp: across its grains, or over its life if it has one
    texture: str = "grain"
    density: int = 1000  # kg/m³; gases only need their order
    runniness: float | None = 1  # chance a tick of a sideways step; None follows the slider
    repose: float = 38  # degrees: the slope of a poured heap of a powder
    lift: float = 0  # chance a tick of rising, or of sinking if negative, when adrift in the air
    celsius: float | None = None  # when it is made; None for whatever was there
    conductivity: float = 0.03  # share of a difference that crosses to a neighbour in a tick
    heat_capacity: float = 1
    cooling_seconds: float = 12  # for its difference from the room to fall to 1/e
    when_hot: Change | None = None
    when_cold: Change | None = None
    fuel: Fuel | None = None
    life: Life | None = None
    structure: Structure | None = None
    dries_to: str = "empty"  # what a MOIST cell leaves when it is drunk
    acid_proof: bool = False
    traits: tuple[Trait, ...] = ()
    rule: str = ""  # "module.kernel" in this folder, which gets each cell's turn first
    reactions: tuple["Reaction", ...] = ()  # of a visitor's own material
    glow: float = 0  # how brightly it shines in its own colour, from 0 to 1
    # Pictures that are drawn in turn for a cell, each as rows of digits that index `colors` from 1.
    sprite: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        _check(
            self, self.name, density=(0, 100_000), runniness=SHARE, lift=(-1, 1), celsius=CELSIUS
        )
        _check(self, self.name, heat_capacity=(1 / 32, 16), cooling_seconds=(0.55, 1000))
        _check(self, self.name, repose=(LEAST_REPOSE, MOST_REPOSE))
        if self.conductivity:  # with more, a cell would hand four neighbours more than it has
            _check(self, self.name, conductivity=(0.001, min(0.249, self.heat_capacity / 4)))


@dataclass(frozen=True)
class Reaction:
    """agent + other → agent_becomes + other_becomes, with a chance each tick that they touch."""

    agent: str
    other: str
    agent_becomes: str
    other_becomes: str
    chance: float

    def __post_init__(self) -> None:
        _check(self, "a reaction", chance=SHARE)
