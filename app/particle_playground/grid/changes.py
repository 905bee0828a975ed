"""Changes of state: melting, boiling, freezing and condensing. None makes or loses matter."""

from ..common.chance import CERTAIN
from ..kernel import kernel, rare
from .cell import HELD
from .chances import Chance
from .material import Phase, Trait
from .offsets import Offset, around, side
from .properties import ALONE, DEGREE, Products, heat_of
from .site import Site
from .tiles import TILE

PLATE_TICKS = 16  # in which a heater hands a cell as much latent heat as it is hotter than the cell
DEW_HEAT, DEW_ODDS = heat_of(15), CERTAIN // 4
COLLAPSE_FROM_HEAT = 2 * DEGREE  # a bubble may collapse in water this far below boiling; and surely
COLLAPSE_RANGE = 16 * DEGREE  # does in water that is this much cooler again


@kernel
def change_state(here: Site) -> bool:
    """Returns whether it was due to. One that must wait for a partner stores no more heat."""
    grid, kind = here.grid, here.kind
    if here.heat == here.temperature:
        return False
    is_hot = here.heat > here.temperature
    due = grid.hot_change[kind] if is_hot else grid.cold_change[kind]
    reached = here.temperature
    latent, stored = abs(due - reached), abs(here.heat - reached)
    if stored <= latent and not is_driven(here, stored, latent):
        return False
    products = grid.hot_products[kind] if is_hot else grid.cold_products[kind]
    must_wait = not is_hot and here.has(Trait.SETS) and is_flowing(here)
    here.set_heat(reached if not must_wait and turn_into(here, Products(products)) else due)
    return True


@rare
def is_flowing(here: Site) -> bool:
    """If it set now, it could be left hanging in the air."""
    if here.look(0, 1).phase > Phase.LIQUID or not here.grid.has_gravity:
        return False
    return here.cell.speed > 0 or is_over_something_lighter(here)


@rare
def is_over_something_lighter(here: Site) -> bool:
    """Past any of its own kind, and so that it is going to sink."""
    for down in range(1, TILE):
        below = here.look(0, down)
        if below.kind != here.kind:
            hangs = below.is_empty and here.look(0, down - 1).cell.stamp == HELD  # not on steam
            return below.phase <= Phase.LIQUID and below.density < here.density and not hangs
    return False


@kernel
def is_driven(here: Site, excess: int, latent: int) -> bool:
    """A heater or cooler resets its cells' heat in each tick, so chance stands in for saving up."""
    return here.grid.plate[here.at] != 0 and here.pick(PLATE_TICKS * latent, Chance.PLATE) < excess


@kernel
def boil(here: Site) -> None:
    turn_into(here, Products(here.grid.hot_products[here.kind]))


@kernel
def turn_into(here: Site, products: Products) -> bool:
    """Returns whether it could."""
    if products.partner != ALONE:
        partner = find_partner(here, products)
        if partner.at == here.at:
            return False
        partner.become(products.partner_into)
    here.become(products.into)
    return True


@kernel
def find_partner(here: Site, products: Products) -> Site:
    """A neighbour, or else one in a straight line from here. Gives `here` if there is none."""
    first = here.pick(8, Chance.PARTNER)
    for reach in (1, TILE - 1):
        for n in range(first, first + 8):
            found = partner_along(here, around(n), reach, products)
            if found.at != here.at:
                return found
    return here


@kernel
def partner_along(here: Site, way: Offset, reach: int, products: Products) -> Site:
    """Any solid is in the way, but for what the change itself makes."""
    wanted, other = here.cell.but(material=products.partner).kind, here
    for _ in range(reach):
        is_diagonal = way.dx != 0 and way.dy != 0
        sides = min(other.look(way.dx, 0).phase, other.look(0, way.dy).phase)
        if is_diagonal and sides == Phase.SOLID:
            break
        other = other.toward(way)
        if other.kind == wanted:
            return other
        if other.phase == Phase.SOLID and other.kind != products.into:
            break
    return here


@kernel
def condense(here: Site) -> bool:
    """The rule of steam. It collapses in water that is off the boil, and dews on cold things."""
    above, other = here.look(0, -1), here.toward(side(here.pick(4, Chance.CONDENSE_SIDE)))
    if above.has(Trait.DOUSES):
        return collapse(here, above)
    if other.has(Trait.DOUSES) and other.y == here.y:
        return collapse(here, other)
    if other.temperature >= DEW_HEAT or not here.happens(DEW_ODDS, Chance.DEW):
        return False
    here.become(Products(here.grid.cold_products[here.kind]).into)
    here.set_heat(DEW_HEAT)
    return True


@kernel
def collapse(bubble: Site, water: Site) -> bool:
    """The heat that boiled it goes back into the water, which is how a pot warms through."""
    grid = bubble.grid
    chill = grid.cold_limit[bubble.kind] - water.heat
    if bubble.pick(COLLAPSE_RANGE, Chance.COLLAPSE) >= chill - COLLAPSE_FROM_HEAT:
        return False
    liquid = Products(grid.cold_products[bubble.kind]).into
    shared = (grid.hot_change[liquid] + water.heat) // 2
    bubble.become(liquid)
    bubble.set_heat(shared)
    water.set_heat(shared)
    return True
