"""Plants. A shoot climbs and leaves a stem behind it, with leaves, branches and a flower.

A cell that `is_sown` grew from seed, and lives on its root (see `roots`). Its sap is one less than
that of its best neighbour, so it runs dry from the tips in if the root does, or if it is cut off.
"""

from ..common.chance import CERTAIN
from ..kernel import kernel, rare
from .catalog import NUMBERS
from .cell import EMPTY, GRAINS, MAX_DRIFT, Cell
from .chances import Chance
from .chemistry import first_side
from .material import Phase, Trait
from .offsets import AROUND, DOWN, SIDES, UP, Offset, side
from .site import Site
from .tiles import TILE

PLANT, SHOOT, FLOWER, ROOT, SEED = (
    Cell().but(material=NUMBERS[name]) for name in ("plant", "shoot", "flower", "root", "seed")
)
ASH, STRAW = NUMBERS["ash"], NUMBERS["straw"]
SPROUT_ODDS, DRINK_ODDS, GROW_ODDS = CERTAIN // 20, CERTAIN // 150, CERTAIN // 5
BUD_ODDS = CERTAIN // 5  # that water which reaches a tip starts a new shoot there
STEM_CELLS, BUD_CELLS, SAP_CELLS, LEAF_SPACING, PETAL_CELLS = 22, 7, 40, 5, 2
MOST_SAP, FIRST_SAP, LEAST_SAP = Cell.sap.highest, 64, PETAL_CELLS + 1  # of a sown cell
FIRST_RESERVE, ELBOW_ROOM, LAST_STEM_GRAIN, DRIP_CELLS = 120, 4, 2, 4
SAP_TICKS = 2  # no more, or a tile could fall asleep between two
# Each is the mean wait in ticks.
BUD_ONE_IN, SHED_ONE_IN, SPOIL_ONE_IN, FEED_ONE_IN = 240, 600, 1200, 40


@kernel
def sprout(here: Site) -> bool:
    """The rule of a seed. One that a flower has shed spoils, unless it finds a place of its own."""
    if here.cell.is_sown:
        here.stay_awake()
        if here.one_in(SPOIL_ONE_IN, Chance.WITHER):
            here.become(EMPTY)
            return True
    if here.cell.speed or not finds_water(here, SPROUT_ODDS).has(Trait.MOIST):
        return False
    return take_root(here)


@rare
def take_root(here: Site) -> bool:
    if here.cell.is_sown and is_crowded(here):
        return False
    here.put_done(ROOT.but(reserve=FIRST_RESERVE, grain=here.cell.grain))
    send_up(here, UP, seedling(here, STEM_CELLS))
    return True


@kernel
def is_crowded(here: Site) -> bool:
    """It needs mud below it, air above it, and no root near."""
    if here.look(0, 1).phase != Phase.POWDER or not here.look(0, -1).is_empty:
        return True
    for y in range(max(here.y - ELBOW_ROOM, 0), min(here.y + ELBOW_ROOM + 1, here.grid.height)):
        for x in range(max(here.x - ELBOW_ROOM, 0), min(here.x + ELBOW_ROOM + 1, here.grid.width)):
            if here.look(x - here.x, y - here.y).kind == ROOT.kind:
                return True
    return False


@kernel
def seedling(here: Site, least_cells: int) -> Cell:
    length = least_cells + here.pick(STEM_CELLS, Chance.SEEDLING_LENGTH)
    return SHOOT.but(is_sown=True, growth_left=length, lean=here.pick(5, Chance.SEEDLING_LEAN) - 2)


@kernel
def tissue(shoot: Site, grain: int) -> Cell:
    """A cell of the plant that a shoot is making."""
    is_sown = shoot.cell.is_sown
    return PLANT.but(grain=grain, is_sown=is_sown, sap=FIRST_SAP * int(is_sown))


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
    tip = SHOOT.but(is_sown=here.cell.is_sown, growth_left=length - 1, lean=lean)
    if length and (grow_into(here, step, tip) or grow_into(here, UP, tip)):
        here.put(tissue(here, 1 + here.pick(2, Chance.SHADE)))
        if length % LEAF_SPACING == 0:
            branch_out(here, length)
    elif length < BUD_CELLS:
        color = 1 + here.pick(GRAINS - 1, Chance.SHADE)
        here.put(FLOWER.but(is_sown=here.cell.is_sown, grain=color, growth_left=PETAL_CELLS))
    else:
        here.put(tissue(here, 0))
    return True


@kernel
def branch_out(here: Site, length: int) -> None:
    """A leaf or a side shoot, to the left and the right in turn."""
    way = 1 if length // LEAF_SPACING % 2 else -1
    if length > 2 * LEAF_SPACING and here.one_in(4, Chance.BRANCH):
        branch = SHOOT.but(growth_left=length * 2 // 3, lean=way * (MAX_DRIFT - 1))
        grow_into(here, Offset(way, 0), branch.but(is_sown=here.cell.is_sown))
    else:
        grow_leaf(here, way, 3 + min(length // 10, 2) + here.pick(2, Chance.LEAF_LENGTH))


@kernel
def grow_leaf(shoot: Site, way: int, length: int) -> None:
    here = shoot
    for n in range(length):
        step = Offset(way, -(n % 2))
        if not grow_into(here, step, tissue(shoot, 4 + n % 4)):
            return
        here = here.toward(step)
        if 0 < n < length - 1:
            grow_into(here, DOWN, tissue(shoot, 3))


@kernel
def draw_sap(here: Site) -> bool:
    """The rule of a plant: drink, and pass the water up. Where the plant ends, it may bud."""
    take_up_ash(here)
    if here.cell.is_sown:
        if here.look(0, -1).phase == Phase.LIQUID:
            let_drip(here)
        if here.grid.tick % SAP_TICKS == 0 and share_sap(here):
            regrow(here)
        return True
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


@rare
def let_drip(leaf: Site) -> None:
    """Or rain would fill the cups between leaves, and hang there as ponds."""
    drop, below = leaf.look(0, -1), leaf.look(0, 1)
    for _ in range(DRIP_CELLS):
        if below.kind == PLANT.kind and below.cell.is_sown:
            below = below.look(0, 1)
    if below.is_empty:
        leaf.stay_awake()
        if not drop.has_moved:
            drop.move(0, below.y - drop.y, drop.cell)


@kernel
def take_up_ash(here: Site) -> None:
    for way in SIDES:
        if here.toward(way).kind == ASH:
            feed(here, way)


@rare
def feed(here: Site, way: Offset) -> None:
    """One grain of ash in three starts a shoot where it lay."""
    here.stay_awake()
    if here.one_in(FEED_ONE_IN, Chance.FEED):
        ash = here.toward(way)
        ash.become(EMPTY)
        if ash.one_in(3, Chance.BRANCH):
            ash.put_done(seedling(ash, 1).but(is_sown=here.cell.is_sown))


@rare
def share_sap(here: Site) -> bool:
    """Returns whether its sap is steady."""
    best = 0
    for way in AROUND:
        other = here.toward(way).cell
        if other.kind == ROOT.kind and not other.is_burning:
            best = max(best, min(other.reserve, MOST_SAP))
        elif other.is_sown and other.kind in (PLANT.kind, FLOWER.kind):
            best = max(best, other.sap)
    sap = max(best, here.cell.sap) - 1
    if sap < LEAST_SAP:
        here.become(STRAW)
    elif sap != here.cell.sap:
        here.put(here.cell.but(sap=sap))
    return sap == here.cell.sap


@rare
def regrow(here: Site) -> None:
    """A stem that has been bitten off low down sends up a new shoot."""
    height = MOST_SAP - here.cell.sap
    if here.cell.grain > LAST_STEM_GRAIN or height >= STEM_CELLS - BUD_CELLS:
        return
    for dx in range(-1, 2):
        for up in range(1, ELBOW_ROOM + 1):  # it stops at the border, which is wall
            there = here.look(dx, -up)
            is_crumb = up == 1 and there.phase == Phase.POWDER  # as of its own rotted top
            if not (there.is_empty or is_crumb):
                return
    here.stay_awake()
    if here.one_in(BUD_ONE_IN // SAP_TICKS, Chance.SAP):
        aside = 0 if here.look(0, -1).is_empty else here.either_side(Chance.STRAY)
        send_up(here, Offset(aside, -1), seedling(here, STEM_CELLS - height))


@kernel
def bloom(here: Site) -> bool:
    """The rule of a flower. Once a sown one is open, it holds sap as the rest of its plant does."""
    cell = here.cell
    width = cell.growth_left
    if cell.is_sown and width > PETAL_CELLS:
        if here.grid.tick % SAP_TICKS == 0 and share_sap(here) and cell.grain == 0:
            shed(here)
    elif width or cell.is_sown:
        here.stay_awake()
        if width == 0 or here.happens(GROW_ODDS // 2, Chance.BLOOM):
            for n in range(4 if width else 0):
                grow_into(here, side(n), cell.but(growth_left=width - 1))
            grain = 0 if width == PETAL_CELLS else cell.grain  # the heart is yellow
            here.put(tissue(here, grain).but(material=FLOWER.material))
    return True


@rare
def shed(heart: Site) -> None:
    """Now and then a flower tosses a seed out to one side."""
    heart.stay_awake()
    if heart.one_in(SHED_ONE_IN // SAP_TICKS, Chance.SHED):
        way = heart.either_side(Chance.WITHER)
        edge = heart.look(way, 0)
        for _ in range(PETAL_CELLS):
            if edge.kind == heart.kind:
                edge = edge.look(way, 0)
        if edge.is_empty:
            edge.put_done(SEED.but(is_sown=True, grain=4, drift=way * edge.pick(3, Chance.SHED)))


@kernel
def drink(here: Site, odds: int) -> bool:
    water = finds_water(here, odds)
    if water.has(Trait.MOIST):
        water.become(here.grid.dries_to[water.kind])
    return water.has(Trait.MOIST)


@kernel
def finds_water(here: Site, odds: int) -> Site:
    """A moist neighbour, by chance. Otherwise it gives `here`."""
    first = first_side(here)
    for n in range(first, first + 4):
        other = here.toward(side(n))
        if other.has(Trait.MOIST):
            here.stay_awake()
            return other if here.happens(odds, Chance.DRINK) else here
    return here


@rare
def send_up(here: Site, way: Offset, shoot: Cell) -> None:
    grow_into(here, way, shoot)


@kernel
def grow_into(here: Site, way: Offset, cell: Cell) -> bool:
    """Plants grow through air and water, and never between the corners of a wall.

    One that has come loose grows no more, as it would leave the growth hanging behind it.
    """
    other = here.toward(way)
    is_water = other.has(Trait.MOIST) and other.phase == Phase.LIQUID
    has_room = (other.is_empty or is_water) and here.reaches(way) and not here.grid.piece[here.at]
    if has_room and is_water and cell.is_sown:
        has_room = push_up(other)
    if has_room:
        other.put_done(cell)
    return has_room


@rare
def push_up(water: Site) -> bool:
    """Out of the way of a sown plant. Returns whether the plant may have its place.

    Water that is too deep for that is used up. A drop that is caught under leaves or a lid stays.
    """
    above, depth = water, 0
    for _ in range(TILE - 1):
        above = above.look(0, -1)
        if above.is_empty:
            above.put_done(water.cell.stopped)
            return True
        if above.is_solid and not above.has(Trait.SHADED):
            break
        depth += int(above.phase == Phase.LIQUID)
    return depth >= TILE // 2
