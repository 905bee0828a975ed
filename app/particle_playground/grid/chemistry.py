"""Reactions between neighbours, and growing old."""

from ..kernel import kernel
from .cell import EMPTY
from .chances import Chance
from .changes import is_flowing, is_over_something_lighter
from .material import Phase, Trait
from .offsets import side
from .properties import ALONE, NO_REACTION, Outcome, Products, reaction_between
from .site import Site
from .tiles import TILE


@kernel
def react(here: Site) -> bool:
    """Try the table of reactions on each side. Returns whether the cell changed.

    A falling liquid waits until it lands, so lava builds on the sea bed and not on the surface.
    """
    if here.cell.speed and not here.cell.is_carried and here.phase == Phase.LIQUID:
        return False
    if here.has(Trait.SETS) and is_flowing(here):
        return False
    first = first_side(here)
    for n in range(first, first + 4):
        other = here.toward(side(n))
        if other.y < here.y and here.phase == Phase.POWDER:
            other = above_solution(here)
        outcome = outcome_with(here, other)
        if outcome != NO_REACTION and not would_freeze_apart(other, outcome.other_becomes):
            here.stay_awake()
            is_due = here.happens(outcome.odds, Chance.REACT.nth(n % 4))
            if is_due and not would_set_adrift(here, outcome.agent_becomes):
                here.become(outcome.agent_becomes)
                other.become(outcome.other_becomes)
                return True
    return False


@kernel
def would_set_adrift(here: Site, product: int) -> bool:
    """What a current carries must land too, or lava would leave a raft of stone in mid-water."""
    sets = here.phase == Phase.LIQUID and here.grid.phase[product] == Phase.SOLID
    return sets and here.grid.has_gravity != 0 and is_over_something_lighter(here)


@kernel
def would_freeze_apart(here: Site, solution: int) -> bool:
    """Salt cannot melt ice that is colder than brine can be."""
    is_solution = Products(here.grid.cold_products[solution]).partner != ALONE
    return is_solution and here.heat <= here.grid.cold_limit[solution]


@kernel
def first_side(here: Site) -> int:
    """Where to start going round. It changes from tick to tick, so that no side is favoured."""
    return here.grid.salt % 4


@kernel
def outcome_with(here: Site, other: Site) -> Outcome:
    return reaction_between(here.grid, here.cell, other.cell)


@kernel
def above_solution(here: Site) -> Site:
    """A grain reaches up through a little brine, or the first to dissolve would shield the rest."""
    for up in range(1, TILE):
        other = here.look(0, -up)
        if outcome_with(here, other) != NO_REACTION:
            return other
        if not other.has(Trait.DOUSES):
            break
    return here.look(0, -1)


@kernel
def age(here: Site) -> bool:
    """Count a life down. Returns whether it has ended."""
    grid, beats_left = here.grid, here.cell.beats_left - here.beat
    if (here.has(Trait.SETS) and is_flowing(here)) or here.heat > grid.revival_heat[here.kind]:
        beats_left = grid.life_beats[here.kind]
    if beats_left > 0:
        here.put(here.cell.but(beats_left=beats_left))
        return False
    leaves_remains = here.happens(grid.remains_odds[here.kind], Chance.REMAINS)
    here.become(grid.remains[here.kind] if leaves_remains else EMPTY)
    return True
