"""What can be said about a material. The materials themselves are in `catalog`."""

from dataclasses import dataclass
from enum import IntEnum

ROOM_CELSIUS = 20
COLDEST_CELSIUS, HOTTEST_CELSIUS = -273, 3000


class Phase(IntEnum):
    AIR = 0
    GAS = 1
    LIQUID = 2
    POWDER = 3
    SOLID = 4


class Trait(IntEnum):
    """Bits that call for a rule besides movement. The last few only inform other cells' rules."""

    AGES = 1
    REACTS = 2
    FLAME = 4
    SPROUTS = 8
    DRINKS = 16
    GROWS = 32
    BLOOMS = 64
    FLUTTERS = 128
    DOUSES = 256
    MOIST = 512
    STEADY = 1024
    LAUNCHES = 2048
    SNUFFS = 4096  # takes up the flame that lights it, which would else race along it
    COUNTS = 8192  # its timer is the counter of a visitor's rule


@dataclass(frozen=True)
class Change:
    """Turning into something else at a temperature."""

    celsius: float
    into: str
    latent: float = 0  # degrees' worth of heat that the change itself takes or gives
    or_into: str | None = None  # half of the cells become this instead


@dataclass(frozen=True)
class Fuel:
    ignition_celsius: float
    flammability: float  # chance a tick of catching from a touching flame
    seconds: float
    flames: float = 0.5  # chance a tick of a flame in the air beside it
    blast_cells: int = 0


@dataclass(frozen=True)
class Life:
    seconds: float
    into: str = "empty"
    chance: float = 1  # of leaving `into` rather than nothing
    above_celsius: float = HOTTEST_CELSIUS  # the clock starts again while it is hotter than this


@dataclass(frozen=True)
class Material:
    name: str
    description: str
    group: str  # its place in the palette; "" for what only the world itself makes
    phase: Phase
    colors: tuple[str, ...]  # a ramp: across its grains, or over its life if it has one
    texture: str = "grain"
    density: int = 1000  # kg/m³ for liquids and powders; gases only need their order
    runniness: float | None = 1  # chance a tick of a sideways step; None follows the slider
    lift: float = 0  # chance a tick of rising, or of sinking if negative, when adrift in the air
    celsius: float | None = None  # when it is made; None for whatever was there
    conductivity: float = 0.03  # share of a difference that crosses to a neighbour in a tick
    heat_capacity: float = 1
    cooling_seconds: float = 12  # for its difference from the room to fall to 1/e
    when_hot: Change | None = None
    when_cold: Change | None = None
    fuel: Fuel | None = None
    life: Life | None = None
    dries_to: str = "empty"  # what a MOIST cell leaves when it is drunk
    acid_proof: bool = False
    traits: tuple[Trait, ...] = ()
    reactions: tuple["Reaction", ...] = ()  # of a visitor's own material


@dataclass(frozen=True)
class Reaction:
    """agent + other → agent_becomes + other_becomes, with a chance each tick that they touch."""

    agent: str
    other: str
    agent_becomes: str
    other_becomes: str
    chance: float
