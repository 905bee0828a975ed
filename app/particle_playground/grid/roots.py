"""The life of a plant that grew from seed: its root finds water, and without any it withers."""

from ..kernel import kernel, rare
from .catalog import NUMBERS
from .cell import EMPTY, MAX_MEMORY
from .chances import Chance
from .chemistry import age
from .gases import float_about, flutter
from .material import Phase, Trait
from .offsets import UP, Offset
from .plants import ASH, BUD_ONE_IN, MOST_SAP, STEM_CELLS, seedling, send_up
from .site import Site

MIST, SOIL = NUMBERS["mist"], NUMBERS["soil"]
ROOT_CELLS, BREATH_CELLS = 7, 6  # how far it looks for water, and up its stem for air
SEARCH_TICKS, THIRST_TICKS = 4, 16  # between looks, and for each step by which a reserve ebbs
DRINK = 96  # what a cell of water adds to a reserve, which lasts 26 s
HANGING_BEATS = 110  # straw stays where it withered until it has this long left


@kernel
def keep_alive(here: Site) -> bool:
    """The rule of a root."""
    here.stay_awake()
    if here.grid.tick % SEARCH_TICKS == 0:
        live(here)
    return True


@rare
def live(here: Site) -> None:
    reserve = here.cell.reserve - int(here.grid.tick % THIRST_TICKS == 0)
    if reserve <= 0:
        here.become(SOIL)
        return
    is_thirsty = reserve <= MAX_MEMORY - DRINK
    found = search(here, is_thirsty)
    if found.kind == ASH:
        found.become(EMPTY)
        way = here.either_side(Chance.FEED)
        send_up(here, Offset(way, -1), seedling(here, STEM_CELLS).but(lean=5 * way))
    elif is_thirsty and found.has(Trait.MOIST) and breathe_out(here, found):
        reserve += DRINK
    elif reserve >= MOST_SAP and here.one_in(BUD_ONE_IN // SEARCH_TICKS, Chance.ROOT):
        send_up(here, UP, seedling(here, STEM_CELLS))
    here.put(here.cell.but(reserve=reserve))


@kernel
def search(root: Site, is_thirsty: bool) -> Site:
    """Feel some way at random through the earth, as far as the first water or ash."""
    here, way = root, root.either_side(Chance.ROOT_WAY)
    turns, downs = root.roll(Chance.ROOT_WAY) >> 4, 1 + root.pick(7, Chance.ROOT)
    for n in range(ROOT_CELLS):
        here = here.look(0, 1) if turns >> 3 * n & 7 < downs else here.look(way, 0)
        if (is_thirsty and here.has(Trait.MOIST)) or here.kind == ASH or here.is_solid:
            break
    return here


@kernel
def breathe_out(root: Site, wet: Site) -> bool:
    """A root drinks only if it can pass the water on as mist, so that none is lost."""
    if wet.phase == Phase.LIQUID:
        wet.become(MIST)
        return True
    stem, way = root, root.either_side(Chance.ROOT)
    for _ in range(BREATH_CELLS):
        for air in (stem.look(way, 0), stem.look(0, -1)):
            if air.is_empty:
                wet.become(root.grid.dries_to[wet.kind])
                air.become(MIST)
                return True
        stem = stem.look(0, -1)
        if stem.is_solid and not stem.has(Trait.SHADED):
            break
    return False


@kernel
def droop(here: Site) -> bool:
    """The rule of straw. It ages here too, as a turn that it spends aloft goes no further."""
    is_hanging = here.cell.beats_left > HANGING_BEATS
    if not (is_hanging or (here.look(0, 1).is_empty and here.grid.has_gravity)):
        return False
    if not (age(here) or is_hanging):
        flutter(here.again())
    return True


@kernel
def waft(here: Site) -> bool:
    """The rule of mist. It is too slight to stir the air, and is lost at the top of the world."""
    if here.y == 0:
        here.become(EMPTY)
    elif not age(here):
        float_about(here.again(), here.again().cell, True, here)
    return True
