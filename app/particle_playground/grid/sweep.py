"""A cell's turn: its material's rule, ageing and reactions, and then its movement."""

from collections.abc import Callable
from importlib import import_module

from ..kernel import cpu_only, entry, is_kernel, kernel, rare
from .burning import burn
from .catalog import RULE_NAMES
from .cell import HELD
from .chemistry import age, react
from .falling import drop, fall, float_up, hover, ride
from .gases import rise
from .liquids import flow
from .material import Phase, Trait
from .powders import pile
from .riding import ride_together
from .site import Site
from .soaking import soak
from .state import Grid
from .suction import hang
from .traversal import visit_awake_cells


def find_rule(name: str) -> Callable[[Site], bool]:
    """The kernel that a material's row names as "module.kernel"."""
    module, _, function = name.rpartition(".")
    rule = getattr(import_module(f".{module}", __package__), function, None)
    if not is_kernel(rule):
        raise ValueError(f"a material names the rule {name!r}, but the grid has no such kernel")
    return rule


RULES = tuple(map(find_rule, RULE_NAMES))
# These are known to reach no farther than a tile and to use no queue, so a GPU can follow them.
NEAR_RULES = "burning.flame", "changes.condense", "gases.flutter"
NEAR_NUMBERS = 0, *(RULE_NAMES.index(name) + 1 for name in NEAR_RULES)
for name in set(RULE_NAMES) - set(NEAR_RULES):
    cpu_only(find_rule(name))


@kernel
def reaches_far(here: Site) -> bool:
    """Whether its turn may do more than a square of the checkerboard allows."""
    if not here.cell.is_burning:
        return here.grid.rule[here.kind] not in NEAR_NUMBERS
    is_explosive = here.grid.blast_cells[here.kind] > 0 or here.has(Trait.DETONATES)
    return is_explosive or here.has(Trait.LAUNCHES) or here.has(Trait.WICKS)


@kernel
def follow_rule(here: Site) -> bool:
    number = here.grid.rule[here.kind]
    if number == 0:
        return False
    for rule in RULES:
        number -= 1
        if number == 0:
            return rule(here)
    return False


@kernel
def behave(here: Site) -> bool:
    """Everything but movement. Like a rule, it returns whether the cell's turn is over."""
    if here.cell.is_burning:
        burn(here)
        return not here.again().cell.is_burning
    if here.has(Trait.SOAKS):
        soak(here)
        here = here.again()
    if follow_rule(here):
        return True
    here = here.again()
    return (here.has(Trait.AGES) and age(here)) or (here.has(Trait.REACTS) and react(here))


@rare
def stay_held(here: Site) -> None:
    if here.phase == Phase.LIQUID and here.grid.has_gravity:
        hang(here)
    else:
        here.put(here.cell.but(stamp=0))


@kernel
def take_turn(here: Site, grid: Grid) -> None:
    is_held = here.cell.stamp == HELD
    if not is_held:
        here = Site(grid, here.x, here.y, here.at, here.cell.but(stamp=0))
        grid.cells[here.at] = here.cell.bits
    if here.has(Trait.BEHAVES) | here.cell.is_burning:
        if behave(here):
            return
        here = here.again()
    phase = here.phase
    if is_held:
        stay_held(here)
    elif phase == Phase.SOLID:
        return
    elif phase == Phase.GAS:
        rise(here)
    elif here.cell.is_carried:
        ride(here)
    elif not grid.has_gravity:
        hover(here)
    elif here.look(0, 1).is_empty:  # by far the commonest move, so it comes first
        drop(here)
    elif fall(here):
        return
    elif phase == Phase.LIQUID:
        flow(here)
    elif not float_up(here):
        pile(here)


@entry
def sweep(grid: Grid) -> None:
    visit_awake_cells(grid, take_turn, grid, ride_together)
