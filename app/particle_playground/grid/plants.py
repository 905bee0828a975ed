"""Plants. A shoot climbs and leaves a stem behind it, with leaves, branches and a flower."""

from ..common.chance import CERTAIN
from ..kernel import kernel
from .catalog import NUMBERS
from .cell import GRAINS, MAX_DRIFT, Cell
from .chances import Chance
from .chemistry import first_side
from .material import Phase, Trait
from .offsets import DOWN, SIDES, UP, Offset, side
from .site import Site

PLANT, SHOOT, FLOWER = (Cell().but(material=NUMBERS[name]) for name in ("plant", "shoot", "flower"))
SPROUT_ODDS, DRINK_ODDS, GROW_ODDS = CERTAIN // 20, CERTAIN // 150, CERTAIN // 5
BUD_ODDS = CERTAIN // 5  # that water which reaches a tip starts a new shoot there
STEM_CELLS, BUD_CELLS, SAP_CELLS, LEAF_SPACING, PETAL_CELLS = 22, 7, 40, 5, 2


@kernel
def sprout(here: Site) -> bool:
    """The rule of a seed."""
    if here.cell.speed or not drink(here, SPROUT_ODDS):
        return False
    length = STEM_CELLS + here.pick(STEM_CELLS, Chance.SEEDLING_LENGTH)
    here.put_done(SHOOT.but(growth_left=length, lean=here.pick(5, Chance.SEEDLING_LEAN) - 2))
    return True


@kernel
def climb(here: Site) -> bool:
    """The rule of a shoot."""
    here.stay_awake()
    if not here.happens(GROW_ODDS, Chance.GROW):
        return True
    length, lean = here.cell.growth_left, here.cell.lean
    way = 1 if lean > 0 else -1
    step = Offset(way if here.pick(8, Chance.STRAY) < abs(lean) else 0, -1)
    if here.one_in(4, Chance.WAVER):  # it wavers, but bends back towards the light
        lean += here.either_side(Chance.GROW) if abs(lean) < 2 else -way
    tip = SHOOT.but(growth_left=length - 1, lean=lean)
    if length and (grow_into(here, step, tip) or grow_into(here, UP, tip)):
        here.put(PLANT.but(grain=1 + here.pick(2, Chance.SHADE)))
        if length % LEAF_SPACING == 0:
            branch_out(here, length)
    elif length < BUD_CELLS:
        color = 1 + here.pick(GRAINS - 1, Chance.SHADE)
        here.put(FLOWER.but(grain=color, growth_left=PETAL_CELLS))
    else:
        here.put(PLANT)
    return True


@kernel
def branch_out(here: Site, length: int) -> None:
    """A leaf or a side shoot, to the left and the right in turn."""
    way = 1 if length // LEAF_SPACING % 2 else -1
    if length > 2 * LEAF_SPACING and here.one_in(4, Chance.BRANCH):
        branch = SHOOT.but(growth_left=length * 2 // 3, lean=way * (MAX_DRIFT - 1))
        grow_into(here, Offset(way, 0), branch)
    else:
        grow_leaf(here, way, 3 + min(length // 10, 2) + here.pick(2, Chance.LEAF_LENGTH))


@kernel
def grow_leaf(here: Site, way: int, length: int) -> None:
    for n in range(length):
        step = Offset(way, -(n % 2))
        if not grow_into(here, step, PLANT.but(grain=4 + n % 4)):
            return
        here = here.toward(step)
        if 0 < n < length - 1:
            grow_into(here, DOWN, PLANT.but(grain=3))


@kernel
def draw_sap(here: Site) -> bool:
    """The rule of a plant: drink, and pass the water up. Where the plant ends, it may bud."""
    sap = here.cell.sap
    if sap == 0:
        if drink(here, DRINK_ODDS):
            here.put(here.cell.but(sap=SAP_CELLS))
        return True
    here.put(here.cell.but(sap=0))
    first = here.pick(3, Chance.SAP)
    for n in range(first, first + 3):
        way = Offset(n % 3 - 1, -1)
        above = here.toward(way)
        if above.kind == here.kind and above.cell.sap == 0 and here.reaches(way):
            above.put_done(above.cell.but(sap=sap - 1))
            return True
    if here.happens(BUD_ODDS, Chance.SAP):
        length = BUD_CELLS + here.pick(STEM_CELLS, Chance.BUD_LENGTH)
        grow_into(here, UP, SHOOT.but(growth_left=length, lean=here.pick(7, Chance.SAP) - 3))
    return True


@kernel
def bloom(here: Site) -> bool:
    """The rule of a flower."""
    width = here.cell.growth_left
    if width:
        here.stay_awake()
        if here.happens(GROW_ODDS // 2, Chance.BLOOM):
            for way in SIDES:
                grow_into(here, way, here.cell.but(growth_left=width - 1))
            is_heart = width == PETAL_CELLS
            here.put(FLOWER.but(grain=0 if is_heart else here.cell.grain))
    return True


@kernel
def drink(here: Site, odds: int) -> bool:
    first = first_side(here)
    for n in range(first, first + 4):
        other = here.toward(side(n))
        if other.has(Trait.MOIST):
            here.stay_awake()
            if not here.happens(odds, Chance.DRINK):
                return False
            other.become(here.grid.dries_to[other.kind])
            return True
    return False


@kernel
def grow_into(here: Site, way: Offset, cell: Cell) -> bool:
    """Plants grow through air and water, and never between the corners of a wall.

    One that has come loose grows no more, as it would leave the growth hanging behind it.
    """
    other = here.toward(way)
    is_water = other.has(Trait.MOIST) and other.phase == Phase.LIQUID
    has_room = (other.is_empty or is_water) and here.reaches(way) and not here.grid.piece[here.at]
    if has_room:
        other.put_done(cell)
    return has_room
