"""A wick burns the wax or oil that it can reach, so a candle burns down from its top."""

from ..common.chance import CERTAIN
from ..kernel import cpu_only, kernel, rare
from .catalog import FLAMELET
from .cell import EMPTY
from .chances import Chance
from .ignition import ignite
from .material import Phase, Trait
from .offsets import around
from .properties import heat_of
from .site import Site

ABOVE_CELLS, ACROSS_CELLS = 8, 24  # how far its heat reaches for fuel
BARE_CELLS, DRAWING_CELLS = 4, 64  # of wick that fuel can climb: alight, and in all
FLAME_ODDS = CERTAIN * 7 // 8
MELTING_ODDS, MELTED_HEAT = CERTAIN // 120, heat_of(130)


@cpu_only
@rare
def burn_wick(here: Site) -> bool:
    """Returns whether that was its turn. If not, it burns on like any fuel."""
    if not has_air(here):
        here.put(here.cell.but(is_burning=False, beats_left=0))
        return True
    beats_left = here.cell.beats_left - here.beat
    if beats_left <= 0:
        fuel = find_fuel(here)
        if fuel.at == here.at:
            return False
        fuel.become(EMPTY)
        beats_left = here.grid.burn_beats[here.kind]
    elif here.happens(MELTING_ODDS, Chance.WICK_REACH):
        fuel = find_fuel(here)
        if fuel.at != here.at and fuel.heat < MELTED_HEAT:
            fuel.set_heat(MELTED_HEAT)
    here.put(here.cell.but(beats_left=beats_left))
    here.set_heat(here.grid.ignition_heat[here.kind])
    way = around(here.pick(8, Chance.SPREAD))
    other = here.toward(way)
    if other.kind == here.kind and here.reaches(way) and has_air(other):
        ignite(other)
    for flame in (here.look(0, -1), here.look(here.either_side(Chance.WICK), 0)):
        if flame.is_empty and here.happens(FLAME_ODDS, Chance.WICK):
            flame.become(FLAMELET)
    return True


@rare
def has_air(here: Site) -> bool:
    for n in range(8):
        if here.toward(around(n)).phase <= Phase.GAS and here.reaches(around(n)):
            return True
    return False


@kernel
def is_open(wick: Site, there: Site) -> bool:
    return there.phase <= Phase.GAS or there.kind == wick.kind


@rare
def find_fuel(wick: Site) -> Site:
    """The highest that is level with the flame or the wick below it. Gives `wick` if none is."""
    here = wick
    for _ in range(ABOVE_CELLS):
        if is_open(wick, here.look(0, -1)):
            here = here.look(0, -1)
    if here.look(0, -1).has(Trait.FEEDS_WICKS):
        return here.look(0, -1)
    bare, way = 0, wick.either_side(Chance.WICK)
    for _ in range(DRAWING_CELLS):
        for across in (way, -way):
            found = end_of_view(wick, here, across)
            if found.has(Trait.FEEDS_WICKS):
                return found
        below = here.look(0, 1)
        if here.y >= wick.y and below.kind != wick.kind:  # it follows a wick that slants
            for across in (way, -way):
                below = here.look(across, 1) if here.look(across, 1).kind == wick.kind else below
        if below.has(Trait.FEEDS_WICKS):
            return below
        bare += int(here.y >= wick.y and (below.cell.is_burning or below.kind != wick.kind))
        if bare > BARE_CELLS or not is_open(wick, below):
            break
        here = below
    return wick


@kernel
def end_of_view(wick: Site, start: Site, way: int) -> Site:
    here = start
    for _ in range(ACROSS_CELLS):
        here = here.look(way, 0)
        if not is_open(wick, here):
            break
    return here
