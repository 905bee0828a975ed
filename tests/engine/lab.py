"""Scenes drawn as text, and what the tests measure on them."""

import numpy as np

from particle_playground import World

LETTERS = {
    ".": "empty", "#": "stone", "s": "sand", "w": "water", "o": "oil", "=": "wood", "f": "fire",
    "k": "smoke", "v": "steam", "W": "wall", "m": "metal", "g": "glass", "i": "ice", "l": "lava",
}  # fmt: skip


def lines(text):
    return text.split()


def scene(text, **options):
    rows = lines(text)
    world = World(len(rows[0]), len(rows), **{"capacity": 2000} | options)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            world.fill(LETTERS[letter], x, y, 1, 1)
    return world


def picture(world):
    letters = np.full((world.height, world.width), "?")
    for letter, material in LETTERS.items():
        letters[world.mask(material)] = letter
    return ["".join(row) for row in letters]


def state(world):
    """Everything that two equal worlds have in common, bit for bit."""
    pool = world.system
    parts = world.matter.cells, world.matter.heat, pool.block[:, : len(world.particles)]
    return [part.tobytes() for part in parts]


def air_state(world):
    return [np.asarray(each).tobytes() for each in (world.air.vx, world.air.vy, world.air.pressure)]


def box(world, material, x, y, width, height):
    """A hollow box, one cell thick."""
    world.fill(material, x, y, width, height)
    world.fill("empty", x + 1, y + 1, width - 2, height - 2)


def crate(world, x, y, width=12, height=12, material="wood"):
    world.fill(material, x, y, width, height)
    assert world.loosen(x, y)


def ball(world, x, y, radius=7, material="metal"):
    world.paint(material, x, y, radius)
    assert world.loosen(x, y)
