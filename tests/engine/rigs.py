"""Pipes laid in the ways that people lay them, and tanks to join them to."""

import math
import random
from itertools import pairwise

from particle_playground import World

WIDTHS = (1, 2, 3, 5, 9)
TURNS = range(8)


def bench(width=100, height=100, **options):
    return World(width, height, **{"capacity": 500} | options)


def turned(points, turn, side=100):
    """The same points in one of a square's eight rotations and mirror images."""
    points = [(y, x) if turn & 4 else (x, y) for x, y in points]
    return [(side - 1 - x if turn & 1 else x, side - 1 - y if turn & 2 else y) for x, y in points]


def dragged(world, path, width=1):
    for (x, y), (x1, y1) in pairwise(path):
        for dx, dy in [(0, 0), (1, 0), (0, 1), (1, 1)] if width == 2 else [(0, 0)]:
            world.place("pipe", x + dx, y + dy, to=(x1 + dx, y1 + dy), radius=(width - 1) // 2)


def along(path, spacing=1):
    for (x, y), (x1, y1) in pairwise(path):
        steps = math.ceil(max(abs(x1 - x), abs(y1 - y)) / spacing)
        for n in range(steps):
            yield round(x + (x1 - x) * n / steps), round(y + (y1 - y) * n / steps)
    yield path[-1]


def cell_by_cell(world, path, width=1):
    """With a square brush, so that its ends are flat."""
    brush = range(-((width - 1) // 2), width // 2 + 1)
    for x, y in {(x + dx, y + dy) for x, y in along(path) for dx in brush for dy in brush}:
        world.place("pipe", x, y)


def free_hand(world, path, width=1, seed=0):
    dice = random.Random(seed)
    first, *middle, last = along(path, spacing=3)
    shaky = [(x + dice.randint(-1, 1), y + dice.randint(-1, 1)) for x, y in middle]
    dragged(world, [first, *shaky, last], width)


def tank(world, x, y, width, height, depth=0, liquid="water", material="stone"):
    """Open at the top. The measures are those of its inside."""
    world.fill(material, x - 2, y, width + 4, height + 2)
    world.fill("empty", x, y, width, height)
    world.fill(liquid, x, y + height - depth, width, depth)


def prime(world, path, width=1, liquid="water"):
    for start, end in pairwise(path):
        world.line(liquid, *start, *end, radius=(width - 1) // 2)


def in_pipes(world):
    """A mask of the cells that are pipe."""
    mask = world.mask("empty") & False
    for cell in world.plumbing.pipe:
        y, x = divmod(cell, world.width + 2)
        mask[y - 1, x - 1] = True
    return mask


def fill_pipes(world):
    for y, x in zip(*in_pipes(world).nonzero(), strict=True):
        world.fill("water", x, y, 1, 1)


def spilled(world, material="water"):
    return int((world.mask(material) & ~in_pipes(world)).sum())


def settle(world, seconds=60):
    for _ in range(seconds * 2):
        world.step(30)
        if world.active_cells == 0:
            return
    raise AssertionError(f"still awake after {seconds} s")
