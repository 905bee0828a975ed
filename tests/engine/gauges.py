"""What the grid's tests measure."""

import numpy as np

from particle_playground import World
from particle_playground.grid.catalog import MATERIALS
from particle_playground.grid.material import Phase

SECOND = 60
SEEDS = range(3)
NAMES = [material.name for material in MATERIALS]
LOOSE = [each.name for each in MATERIALS if Phase.AIR < each.phase < Phase.SOLID]
# Materials that only ever turn into each other, unless acid or one of the second set is about.
FAMILIES = [
    (
        {"water", "steam", "ice", "snow", "mud", "cloud", "hydrogen", "mist"},
        {"salt", "brine", "seed", "plant", "shoot"},
    ),
    ({"sand", "glass", "shards", "sandstone"}, {"ant"}),
    ({"stone", "lava", "rubble", "cement", "concrete"}, set()),
    ({"soil", "mud", "clay"}, {"ant", "root", "straw", "rabbit", "seed"}),
    ({"metal", "scrap", "molten", "rust"}, {"thermite"}),
    ({"honey"}, set()),
    ({"beads"}, set()),
    ({"argon"}, set()),
]
FAMILIES = [(family, {"cloner", *takers}) for family, takers in FAMILIES]


def small(width, height, seed=0, **options):
    return World(width, height, seed=seed, **{"capacity": 3000} | options)


def depths(world, material):
    return world.mask(material).sum(axis=0)


def surface(world, material, columns=slice(None)):
    """The y of the highest cell in each column."""
    found = world.mask(material)[:, columns]
    return np.where(found.any(axis=0), found.argmax(axis=0), world.height)


def centre(world, material):
    ys, xs = np.nonzero(world.mask(material))
    return xs.mean(), ys.mean()


def ticks_until(world, happened, limit, every=1):
    """Fails if it has not happened within the limit."""
    for ticks in range(0, limit + 1, every):
        if happened():
            return ticks
        world.step(every)
    raise AssertionError(f"not within {limit} ticks")


def settle(world, limit):
    return ticks_until(
        world, lambda: not world.active_cells and not len(world.particles), limit, 20
    )
