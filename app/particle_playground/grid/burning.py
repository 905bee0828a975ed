"""Flames, and fuel that is alight."""

from ..common.chance import CERTAIN
from ..kernel import cpu_only, kernel, rare
from .blast import detonate, explode
from .catalog import FIRE
from .cell import EMPTY, Cell
from .chances import Chance
from .changes import boil
from .currents import UNIT
from .gases import FASTEST_CELLS
from .ignition import can_ignite, ignite, spend
from .material import Phase, Trait
from .offsets import AROUND, Offset, around
from .properties import heat_of
from .site import Site
from .soaking import dampness_offered
from .state import Event
from .wicks import burn_wick
from .wind import steady_wind, wind_at

DOUSED_HEAT = heat_of(60)
SPUTTERING_HEAT, SPUTTER_ONE_IN = heat_of(2000), 24
DOUSED_DAMPNESS = 3  # what a drop leaves in the fuel that it puts out
FANNING_WIND, FANNING_ODDS, FLAME_CELLS = UNIT * 3 // 4, CERTAIN // 6, 7
TEARING_WIND, TORN_BOILS_ONE_IN = UNIT // 8, 3
ROCKET_CELLS = 3  # how far along its row and column a rocket gathers up its powder
IN_A_BLAZE = Cell.kind.mask | Cell.is_burning.mask | Cell.dampness.mask  # what its cells share


@kernel
def flame(here: Site) -> bool:
    """The rule of fire. A flame clings to fuel until it has lit it."""
    here.grid.flames += 1
    if is_deep_in_flames(here) and here.cell.beats_left > here.beat:
        here.put(here.cell.but(beats_left=here.cell.beats_left - here.beat))
        return True
    here.stay_awake()
    near = traits_around(here)
    if near & Trait.QUENCHES and is_put_out(here):
        here.become(EMPTY)
        here.set_heat(DOUSED_HEAT)
        return True
    clings = near & Trait.BURNS != 0 and kindle(here, surely=False)
    if clings and near & Trait.SNUFFS:
        here.become(EMPTY)
    return clings


@kernel
def is_deep_in_flames(here: Site) -> bool:
    """Then it has nowhere to go, and nothing to do but burn down."""
    is_covered = here.look(0, -min(FASTEST_CELLS, here.y)).kind == here.kind
    return is_covered and unlikeness_around(here).kind == 0


@rare
def is_put_out(flame: Site) -> bool:
    return douse(flame, flame.look(0, 1).cell.is_burning, boils(flame)) or is_smothered(flame)


@kernel
def boils(flame: Site) -> bool:
    """One that the wind has torn off often does not, or a draught would boil a hose dry."""
    across, down = wind_at(flame)
    return abs(across) + abs(down) < TEARING_WIND or flame.one_in(TORN_BOILS_ONE_IN, Chance.BOIL)


@kernel
def burn(here: Site) -> None:
    here.grid.flames += 1
    unlike = unlikeness_around(here)
    is_buried = unlike.bits & IN_A_BLAZE == 0  # so no neighbour can wet it, or be lit
    if not is_buried and is_wetted(here, unlike):
        return
    if here.has(Trait.WICKS) and burn_wick(here):
        return
    beats_left = here.cell.beats_left - here.beat
    if beats_left <= 0:
        burn_out(here)
        return
    here.put(here.cell.but(beats_left=beats_left))
    if not here.has(Trait.STEADY):
        heat = here.grid.burning_heat[here.kind]
        here.set_heat(heat)
        if heat > SPUTTERING_HEAT and here.one_in(SPUTTER_ONE_IN, Chance.SPUTTER):
            sputter(here)
        if not is_buried:
            spread(here, is_afloat=here.phase == Phase.LIQUID)
            fan(here)


@kernel
def is_wetted(here: Site, unlike: Cell) -> bool:
    """Returns whether that has put it out."""
    is_by_water = traits_around(here) & Trait.QUENCHES != 0
    if is_by_water and is_quenched(here, is_afloat=here.phase == Phase.LIQUID):
        put_out(here, DOUSED_DAMPNESS)
        return True
    if (is_by_water or unlike.dampness != 0) and here.has(Trait.SOAKS) and dampness_offered(here):
        put_out(here, 1)
        return True
    return False


@rare
def sputter(here: Site) -> None:
    if here.look(0, -1).phase <= Phase.GAS:
        here.look(0, -1).report(Event.SHOWER)


@rare
def is_quenched(fuel: Site, is_afloat: bool) -> bool:
    if not fuel.has(Trait.WATERPROOF) and douse(fuel, is_afloat, is_boiled=True):
        return True
    return not fuel.has(Trait.AIRLESS) and is_smothered(fuel)


@rare
def is_smothered(here: Site) -> bool:
    for n in range(8):
        if here.toward(around(n)).has(Trait.SMOTHERS) and here.reaches(around(n)):
            return True
    return False


@kernel
def fan(here: Site) -> None:
    """Wind over a fire leans its flames on what lies downwind, and makes it burn faster."""
    above = here.look(0, -1)
    if above.phase > Phase.GAS:
        return
    across, _ = wind_at(above)
    wind = across + steady_wind(above)
    if not here.happens((abs(wind) - FANNING_WIND) * FANNING_ODDS // UNIT, Chance.FAN_FLAMES):
        return
    here.put(here.again().cell.but(beats_left=max(here.again().cell.beats_left - 1, 1)))
    flame = above
    for _ in range(1 + here.pick(FLAME_CELLS, Chance.FAN_FLAMES)):
        if flame.look(1 if wind > 0 else -1, 0).phase <= Phase.GAS:
            flame = flame.look(1 if wind > 0 else -1, 0)
    if flame.is_empty and here.grid.flame_odds[here.kind]:
        flame.become(FIRE)


@kernel
def spread(here: Site, is_afloat: bool) -> None:
    """Burning fuel tries one neighbour in a tick: it puts a flame in air, and lights other fuel."""
    grid, way = here.grid, around(here.pick(8, Chance.SPREAD))
    if (is_afloat or here.pick(2, Chance.SPREAD_UP)) and here.look(0, -1).is_empty:
        way = Offset(way.dx, -1)
    if not here.reaches(way):
        return
    other = here.toward(way)
    if other.is_empty:
        if here.happens(grid.flame_odds[here.kind], Chance.SPREAD):
            other.become(FIRE)
    elif not is_afloat and here.happens(
        min(4 * grid.flammability[other.kind], CERTAIN), Chance.SPREAD
    ):
        ignite(other)


@kernel
def unlikeness_around(here: Site) -> Cell:
    """The bits in which any neighbour differs from it."""
    unlike = 0
    for way in AROUND:
        unlike |= here.toward(way).cell.bits ^ here.cell.bits
    return Cell(unlike)


@kernel
def traits_around(here: Site) -> int:
    """All that the cell and its neighbours have between them."""
    found = 0
    for dy in range(-1, 2):
        for dx in (-1, 0, 1):
            found |= here.grid.traits[here.look(dx, dy).kind]
    return found


@kernel
def douse(here: Site, is_afloat: bool, is_boiled: bool) -> bool:
    """Boil one touching cell of water, if any. A slick and its flames ignore water below."""
    first = here.pick(8, Chance.DOUSE)
    for n in range(first, first + 8):
        way = around(n)
        if is_afloat and way.dy >= 0:
            continue
        other = here.toward(way)
        if other.has(Trait.DOUSES) and here.reaches(way):
            if is_boiled:
                boil(other)
            here.grid.hisses += 1
            return True
    return False


@kernel
def put_out(here: Site, dampness: int) -> None:
    cell = here.cell.but(is_burning=False, beats_left=0)
    here.put(cell.but(dampness=dampness) if here.has(Trait.SOAKS) else cell)
    here.set_heat(DOUSED_HEAT)


@kernel
def kindle(here: Site, surely: bool) -> bool:
    """Give each touching fuel its chance to catch. Returns whether there was any."""
    found = False
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            other = here.look(dx, dy)
            if can_ignite(other) and here.reaches(Offset(dx, dy)):
                found = True
                chance = Chance.CATCH.nth(3 * (dy + 1) + dx + 1)
                if surely or here.happens(here.grid.flammability[other.kind], chance):
                    ignite(other)
    return found


@rare
def burn_out(here: Site) -> None:
    """Spent fuel lights all that it touches, so a fire never stalls halfway along a beam."""
    blast_cells = here.grid.blast_cells[here.kind]
    if here.has(Trait.DETONATES):
        detonate(here)
    elif blast_cells:
        spend(here, FIRE)
        explode(here, blast_cells)
    elif not here.has(Trait.LAUNCHES):
        kindle(here, surely=True)
        if here.has(Trait.STEADY):
            here.report(Event.SPARK)
        spend(here, FIRE if here.grid.flame_odds[here.kind] else EMPTY)
    elif here.report(Event.LAUNCH):
        gather_powder(here)
    else:
        here.stay_awake()


@cpu_only
@kernel
def gather_powder(here: Site) -> None:
    """One rocket takes the powder around it, so that a heap goes up as a volley."""
    for way in (-1, 1):
        for down in range(int(way > 0), ROCKET_CELLS + 1):
            middle = here.look(0, way * down)
            if middle.kind != here.kind:
                break
            gather_row(middle)


@kernel
def gather_row(middle: Site) -> None:
    for way in (-1, 1):
        for across in range(int(way > 0), ROCKET_CELLS + 1):
            powder = middle.look(way * across, 0)
            if powder.kind != middle.kind:
                break
            kindle(powder, surely=True)
            powder.become(EMPTY)
