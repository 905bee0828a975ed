"""A pocket with liquid all round it is a bubble, which keeps together and rises.

Its rim is held, or the liquid would simply drop through it. Then the air that lies farthest from
where it is heading trades places with the liquid that lies nearest.
"""

import math

from ..common.chance import CERTAIN
from ..kernel import I32, State, kernel
from .chances import Chance
from .liquids import runniness
from .material import Phase
from .offsets import SIDES
from .pockets import Pockets, Space, sealed_run
from .site import Site, site, site_at
from .state import Grid
from .suction import hold_round

LARGEST_BUBBLE, MOST_EDGE = 4000, 1024
FLATNESS = 1.4  # how much more a step up or down counts than one across
NONE = -1


class Edges(State):
    """Of one bubble, as indices into the grid's arrays."""

    inner: I32
    inner_count: int
    outer: I32
    outer_count: int


@kernel
def find_bubbles(grid: Grid, pockets: Pockets) -> None:
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        is_small = grid.pocket_cells[pocket] <= LARGEST_BUBBLE
        pockets.is_bubble[pocket] = int(is_small and is_under_liquid(grid, pockets, pocket))


@kernel
def is_under_liquid(grid: Grid, pockets: Pockets, pocket: int) -> bool:
    """Whether that is most of its roof, and a good part of its sides."""
    roof, sides, n = 0, 0, pockets.first_run[pocket]
    while n >= 0:
        y, start, stop = sealed_run(pockets, n)
        for x in (start - 1, stop):
            sides += 3 if site(grid, x, y).phase == Phase.LIQUID else -2
        for x in range(start, stop):
            above = site(grid, x, y - 1)
            if grid.pocket[above.at] != pocket:
                roof += 2 if above.phase == Phase.LIQUID else -3
        n = pockets.sealed_next[n]
    return roof > 0 and sides > 0


@kernel
def raise_bubbles(grid: Grid, pockets: Pockets, edges: Edges, may_move: bool) -> None:
    for pocket in range(Space.FIRST_POCKET, grid.pocket_count):
        if pockets.is_bubble[pocket] and list_edges(grid, pockets, edges, pocket):
            if may_move:
                rise(grid, pockets, edges, pocket)
            hold_rim(grid, edges)


@kernel
def list_edges(grid: Grid, pockets: Pockets, edges: Edges, pocket: int) -> bool:
    """Returns False if liquid near it is on the move, which breaks a bubble up."""
    edges.inner_count, edges.outer_count, n = 0, 0, pockets.first_run[pocket]
    while n >= 0:
        y, start, stop = sealed_run(pockets, n)
        for x in range(start, stop):
            here, is_edge = site(grid, x, y), False
            for way in SIDES:
                other = here.toward(way)
                if other.cell.is_carried or edges.outer_count == MOST_EDGE:
                    return False
                is_edge |= other.phase > Phase.GAS
                if other.phase == Phase.LIQUID and other.cell.speed == 0:
                    edges.outer[edges.outer_count] = other.at
                    edges.outer_count += 1
            if is_edge and here.phase <= Phase.GAS and edges.inner_count < MOST_EDGE:
                edges.inner[edges.inner_count] = here.at
                edges.inner_count += 1
        n = pockets.sealed_next[n]
    return edges.inner_count > 0 and edges.outer_count > 0


@kernel
def middle(pockets: Pockets, pocket: int, cells: int) -> tuple[float, float]:
    xs, ys, n = 0.0, 0.0, pockets.first_run[pocket]
    while n >= 0:
        y, start, stop = sealed_run(pockets, n)
        xs, ys = xs + (stop - start) * (start + stop - 1) / 2, ys + (stop - start) * y
        n = pockets.sealed_next[n]
    return xs / cells, ys / cells


@kernel
def distance(here: Site, x: float, y: float) -> float:
    return (here.x - x) * (here.x - x) + FLATNESS * (here.y - y) * (here.y - y)


@kernel
def rise(grid: Grid, pockets: Pockets, edges: Edges, pocket: int) -> None:
    """At a speed that grows as the square root of its size, as Davies and Taylor found."""
    cells, first = grid.pocket_cells[pocket], site_at(grid, edges.outer[0])
    radius = math.sqrt(cells / math.pi)
    x, y = middle(pockets, pocket, cells)
    x, y = x + 0.4 * first.either_side(Chance.BUBBLE), y - 1.0
    steps = cells * min(0.3 * math.sqrt(radius), 1.0) / (1.5 * radius) * runniness(first) / CERTAIN
    first.stay_awake()
    for _ in range(int(steps + first.pick(256, Chance.BUBBLE_PACE) / 256)):
        inner, outer, farthest, nearest = NONE, NONE, 0.0, 1e9
        for n in range(edges.inner_count):
            air = site_at(grid, edges.inner[n])
            if air.phase <= Phase.GAS and distance(air, x, y) > farthest:
                inner, farthest = n, distance(air, x, y)
        for n in range(edges.outer_count):
            liquid = site_at(grid, edges.outer[n])
            if liquid.phase == Phase.LIQUID and distance(liquid, x, y) < nearest:
                outer, nearest = n, distance(liquid, x, y)
        if inner == NONE or outer == NONE:
            return
        air, liquid = site_at(grid, edges.inner[inner]), site_at(grid, edges.outer[outer])
        if nearest >= farthest and liquid.y >= air.y:
            return
        liquid.move(air.x - liquid.x, air.y - liquid.y, liquid.cell.stopped)


@kernel
def hold_rim(grid: Grid, edges: Edges) -> None:
    """All that could now fall in lies beside its old edge, or beside its old rim."""
    for n in range(edges.inner_count):
        hold_round(site_at(grid, edges.inner[n]))
    for n in range(edges.outer_count):
        hold_round(site_at(grid, edges.outer[n]))
