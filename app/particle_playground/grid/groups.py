"""Sorts a body's spots by the air that they face, and sees which of them air pressure holds.

Liquid can move freely between spots that face the same air, as that keeps its volume. Those make a
group. A group *hangs* if its body stands higher than that air can get at it: then nothing can
leave there unless air gets in, or the body is driven from elsewhere.
"""

from ..kernel import I32, U8, kernel
from .bodies import NONE, Bodies, Mark, Spot, is_open, is_resting_liquid, pocket_at, root
from .pockets import Pockets, Space
from .site import Site, site
from .state import Grid

FAR = 1 << 28
WIDEST_MOUTH = 48  # cells; liquid falls at once from a wider one
THINNEST_PLUG = 10  # cells of liquid over a mouth. One that is thinner, or wider than deep, falls.
RIPPLE_CELLS = 4
VENT_CELLS = 12  # a hole so far above where liquid can leave sucks air in freely


class Groups(Bodies):
    """A body's first group is twice its number, and its floor on a heavier liquid is the next."""

    group_count: int
    spot_group: I32

    # By body.
    top: I32  # the y of its highest surface or lid
    has_lid: U8
    has_bubbles: U8
    main: I32  # the group that a current may move
    airiest: I32  # the one whose air reaches highest
    is_pinned: U8  # whether it is only the held part of a body that is astir

    # By group.
    pocket: I32
    sibling: I32  # the body's next group
    air_top: I32  # the y of the highest cell that its air touches
    surface_top: I32
    surface_bottom: I32
    width: I32  # of its surface
    floor: I32  # the y of its lowest cell that could gain a neighbour
    mouths: I32
    mouth: I32  # the highest of those spots
    hole_top: I32  # the y of the highest with a solid over it


@kernel
def site_of(grid: Grid, groups: Groups, spot: int) -> Site:
    return site(grid, groups.spot_x[spot], groups.spot_y[spot])


@kernel
def body_of(groups: Groups, spot: int) -> int:
    return root(groups, groups.spot_run[spot])


@kernel
def faces_air(groups: Groups, pockets: Pockets, spot: int) -> bool:
    """Rather than a solid, a cranny, a bubble or a current."""
    pocket = groups.spot_pocket[spot]
    return pocket == Space.OPEN or (pocket >= Space.FIRST_POCKET and not pockets.is_bubble[pocket])


@kernel
def has_several(groups: Groups, body: int) -> bool:
    return groups.sibling[2 * body] != NONE


@kernel
def hangs(groups: Groups, body: int, group: int) -> bool:
    mouths, height = groups.mouths[group], groups.air_top[group] - groups.top[body]
    if groups.air_top[group] == FAR or height < (max(mouths, THINNEST_PLUG) if mouths else 2):
        return False
    is_vented = groups.hole_top[group] + VENT_CELLS <= groups.floor[group]
    return mouths <= WIDEST_MOUTH and not (is_vented and groups.pocket[group] == Space.OPEN)


@kernel
def is_sucked_up(groups: Groups, body: int) -> bool:
    """Whether it stands higher than any air can get at it."""
    return hangs(groups, body, groups.airiest[body])


@kernel
def begin_group(groups: Groups, group: int, pocket: int) -> None:
    groups.pocket[group], groups.sibling[group], groups.mouth[group] = pocket, NONE, NONE
    groups.air_top[group], groups.surface_top[group], groups.hole_top[group] = FAR, FAR, FAR
    groups.surface_bottom[group], groups.floor[group] = -FAR, -FAR
    groups.width[group], groups.mouths[group] = 0, 0


@kernel
def group_facing(groups: Groups, body: int, pocket: int) -> int:
    """It is begun if need be. NONE if there is no room for another."""
    group = 2 * body
    if groups.pocket[group] == NONE:
        groups.pocket[group] = pocket
    while groups.pocket[group] != pocket:
        if groups.sibling[group] == NONE:
            if groups.group_count == 2 * groups.capacity:
                return NONE
            groups.sibling[group] = groups.group_count
            begin_group(groups, groups.group_count, pocket)
            groups.group_count += 1
        group = groups.sibling[group]
    return group


@kernel
def is_at_surface(here: Site, pocket: int) -> bool:
    """One that faces this air; or so near it that it may be a ripple."""
    for _ in range(RIPPLE_CELLS):
        here = here.look(0, -1)
        if not is_resting_liquid(here):
            return is_open(here) and pocket_at(here) in (pocket, NONE)
    return False


@kernel
def is_mouth(grid: Grid, groups: Groups, spot: int) -> bool:
    """Whether its cell is open to the air, and has more behind it that would follow."""
    kind, here = groups.spot_kind[spot], site_of(grid, groups, spot)
    is_edge = kind in (Spot.LEFT, Spot.RIGHT, Spot.BELOW)
    return is_edge and (is_hole(here, kind) or not is_at_surface(here, groups.spot_pocket[spot]))


@kernel
def is_hole(here: Site, kind: int) -> bool:
    """Whether a spot lies under a solid's edge, rather than at a ripple or a wave's face."""
    above = here.look(0, -1)
    is_left, is_right = above.look(-1, 0).is_solid, above.look(1, 0).is_solid
    is_under_edge = (is_left and kind != Spot.RIGHT) or (is_right and kind != Spot.LEFT)
    return above.is_solid or (is_under_edge and not is_open(above))


@kernel
def sort_by_air(grid: Grid, groups: Groups, pockets: Pockets) -> None:
    groups.group_count = 2 * groups.run_count
    for run in range(groups.run_count):
        if groups.parent[run] == run:
            groups.top[run], groups.has_lid[run], groups.has_bubbles[run] = FAR, 0, 0
            begin_group(groups, 2 * run, NONE)
        else:
            groups.marks[root(groups, run)] |= groups.marks[run]
    for spot in range(groups.spot_count):
        body, kind, group = body_of(groups, spot), groups.spot_kind[spot], NONE
        if kind in (Spot.TOP, Spot.LID):
            groups.top[body] = min(groups.top[body], groups.spot_y[spot])
            groups.has_lid[body] |= int(kind == Spot.LID)
        if faces_air(groups, pockets, spot):
            group = group_facing(groups, body, groups.spot_pocket[spot])
        else:
            groups.has_bubbles[body] |= int(groups.spot_pocket[spot] >= Space.FIRST_POCKET)
        if group != NONE:
            note_spot(grid, groups, group, spot)
        groups.spot_group[spot] = group
    for run in range(groups.run_count):
        if groups.parent[run] == run:
            choose_groups(groups, run)


@kernel
def note_spot(grid: Grid, groups: Groups, group: int, spot: int) -> None:
    """Spots come lowest first."""
    y, kind = groups.spot_y[spot], groups.spot_kind[spot]
    groups.air_top[group] = y
    if kind == Spot.TOP:
        groups.surface_top[group] = y
        groups.surface_bottom[group] = max(groups.surface_bottom[group], y)
        groups.width[group] += 1
    elif kind != Spot.LID:
        groups.floor[group] = max(groups.floor[group], y)
    if is_mouth(grid, groups, spot):
        groups.mouths[group] += 1
        groups.mouth[group] = spot
        if is_hole(site_of(grid, groups, spot), kind):
            groups.hole_top[group] = y


@kernel
def choose_groups(groups: Groups, body: int) -> None:
    """The main one is the widest, and open air counts thrice."""
    group, main, airiest, widest, is_sealed = 2 * body, 2 * body, 2 * body, -1, False
    while group != NONE:
        width = groups.width[group] * (3 if groups.pocket[group] == Space.OPEN else 1)
        if width > widest:
            main, widest = group, width
        airiest = group if groups.air_top[group] < groups.air_top[airiest] else airiest
        is_sealed |= groups.pocket[group] >= Space.FIRST_POCKET
        group = groups.sibling[group]
    groups.main[body], groups.airiest[body] = main, airiest
    is_shut_in = groups.has_lid[body] != 0 and groups.top[body] < groups.air_top[airiest] - 1
    is_astir = groups.marks[body] == Mark.HELD | Mark.BY_A_CURRENT  # and nowhere CALM
    groups.is_pinned[body] = int(is_astir and (is_sealed or is_shut_in))
