"""The kernels of a survey, which do all of it that visits every cell."""

from collections.abc import Callable

from ..common.borders import bordered_place
from ..grid.offsets import AROUND, SIDES, Offset
from ..kernel import I32, U16, State, entry, kernel
from .cells import flat_step

# Sides before corners, each in reading order. That settles the order of a slice's links.
NEIGHBOURS = tuple(sorted(AROUND, key=lambda way: (way not in SIDES, way.dy, way.dx)))
CORNERS = tuple(way for way in AROUND if way not in SIDES)
UNSEEN = -1
NO_PIPE = -1


class Walk(State):
    """A breadth-first walk through pipe. A cell's rank is its place in `cells`."""

    stride: int
    ranks: U16  # one more than each grid cell's rank, or 0; a world's pipes fit in 16 bits
    cells: I32  # in reading order
    members: I32  # the ranks that are being walked, in reading order
    seeds: I32  # the ranks to set out from, in turn
    queue: I32

    # By rank.
    group: I32  # those reached from the same seed
    layer: I32  # how many steps from the seed

    # By group.
    starts: I32  # in `seeds`
    x_sum: I32
    y_sum: I32
    linked: I32  # the last to be linked to it

    pairs: I32  # of linked groups: the later one, and then the earlier


@kernel
def rank_toward(walk: Walk, cell: int, way: Offset, distance: int = 1) -> int:
    """The rank of the cell that lies that way from a cell, or NO_PIPE."""
    return walk.ranks[cell + flat_step(way, walk.stride) * distance] - 1


@entry
def find_networks(walk: Walk, start: int, stop: int) -> int:
    """Rank every cell whose rank is not 0, and make a group of each network. Returns how many."""
    count = 0
    for cell in range(start, stop):
        if walk.ranks[cell]:
            walk.cells[count], walk.members[count], walk.seeds[count] = cell, count, count
            count += 1
            walk.ranks[cell] = count
    return flood(walk, count, along_layers=False)


@entry
def cut_slices(walk: Walk, count: int, far_end: int) -> int:
    """Make a group of each slice of the members' network. Returns how many."""
    forget_groups(walk, count)
    flood_group(walk, far_end, 0, along_layers=False)
    line_up(walk, count, layer_of, walk.layer[walk.queue[count - 1]] + 1)
    slices = flood(walk, count, along_layers=True)
    for group in range(slices):
        x_sum, y_sum = 0, 0
        for n in range(walk.starts[group], walk.starts[group + 1]):
            x, y = bordered_place(walk.cells[walk.seeds[n]], walk.stride)
            x_sum, y_sum = x_sum + x, y_sum + y
        walk.x_sum[group], walk.y_sum[group], walk.linked[group] = x_sum, y_sum, UNSEEN
    return slices


@kernel
def layer_of(walk: Walk, rank: int) -> int:
    return walk.layer[rank]


@kernel
def group_of(walk: Walk, rank: int) -> int:
    return walk.group[rank]


@kernel
def line_up(walk: Walk, count: int, key_of: Callable[[Walk, int], int], keys: int) -> None:
    """A counting sort of the members into `seeds`, which notes where each key `starts`."""
    for key in range(keys + 1):
        walk.starts[key] = 0
    for n in range(count):
        walk.starts[key_of(walk, walk.members[n])] += 1
    for key in range(keys):
        walk.starts[key + 1] += walk.starts[key]
    for n in range(count - 1, -1, -1):
        key = key_of(walk, walk.members[n])
        walk.starts[key] -= 1
        walk.seeds[walk.starts[key]] = walk.members[n]


@kernel
def forget_groups(walk: Walk, count: int) -> None:
    for n in range(count):
        walk.group[walk.members[n]] = UNSEEN


@kernel
def flood(walk: Walk, count: int, along_layers: bool) -> int:
    """Number the groups, line the seeds up by them, and return how many there are.

    Either it numbers the layers too, or each group keeps within one.
    """
    forget_groups(walk, count)
    groups = 0
    for n in range(count):
        if walk.group[walk.seeds[n]] == UNSEEN:
            flood_group(walk, walk.seeds[n], groups, along_layers)
            groups += 1
    line_up(walk, count, group_of, groups)
    return groups


@kernel
def flood_group(walk: Walk, seed: int, group: int, along_layers: bool) -> None:
    walk.group[seed], walk.queue[0] = group, seed
    if not along_layers:
        walk.layer[seed] = 0
    searched, queued = 0, 1
    while searched < queued:
        rank = walk.queue[searched]
        cell = walk.cells[rank]
        searched += 1
        for way in NEIGHBOURS:
            other = rank_toward(walk, cell, way)
            if other == NO_PIPE or walk.group[other] != UNSEEN:
                continue
            if not along_layers:
                walk.layer[other] = walk.layer[rank] + 1
            elif walk.layer[other] != walk.layer[rank]:
                continue
            walk.group[other], walk.queue[queued] = group, other
            queued += 1


@entry
def link(walk: Walk, seeds: int) -> int:
    """Pair each group with those that it touches in the layer before. Returns how many pairs."""
    count = 0
    for n in range(seeds):
        rank = walk.seeds[n]
        cell, later = walk.cells[rank], walk.group[rank]
        for way in NEIGHBOURS:
            other = rank_toward(walk, cell, way)
            if other == NO_PIPE or walk.layer[other] >= walk.layer[rank]:
                continue
            earlier = walk.group[other]
            if walk.linked[earlier] != later:
                walk.linked[earlier] = later
                walk.pairs[2 * count], walk.pairs[2 * count + 1] = later, earlier
                count += 1
    return count


@entry
def most_clearance(walk: Walk, queued: int) -> int:
    """Of the grid cells in `queue`."""
    most = 0
    for n in range(queued):
        most = max(most, clearance_of(walk, walk.queue[n]))
    return most


@kernel
def clearance_of(walk: Walk, cell: int) -> int:
    """How many steps lead out of the pipe, going straight in the best of the eight directions."""
    for distance in range(1, walk.stride):
        for way in NEIGHBOURS:
            if rank_toward(walk, cell, way, distance) == NO_PIPE:
                return distance
    return walk.stride


@entry
def largest_square(walk: Walk, queued: int) -> int:
    """Of those with a grid cell in `queue` at a corner."""
    largest = 1
    for n in range(queued):
        for way in CORNERS:
            largest = max(largest, square_toward(walk, walk.queue[n], way))
    return largest


@kernel
def square_toward(walk: Walk, cell: int, way: Offset) -> int:
    size = 1
    while (
        rank_toward(walk, cell, Offset(way.dx, 0), size) != NO_PIPE
        and rank_toward(walk, cell, Offset(0, way.dy), size) != NO_PIPE
        and rank_toward(walk, cell, way, size) != NO_PIPE
    ):
        size += 1
    return size
