"""What the tests of particles and pictures measure."""

import numpy as np

from particle_playground import Effect, World
from particle_playground.particles.pool import Flag
from particle_playground.render.renderer import View

UNLIT = View(glow=False)
# One that goes exactly as it is told, and lasts.
PROBE = Effect(count=1, speed=0, spread=0, variety=0, lifetime=1000)


def vacuum(width, height, seed=0, **options):
    world = World(width, height, seed=seed, **{"capacity": 20_000} | options)
    world.gravity = world.drag = 0
    return world


def flagged(world, flag):
    """The positions and velocities of some of the particles, as complex numbers."""
    chosen = np.asarray(world.system.pool.flags)[world.system.live("style")] & flag != 0
    live = world.particles
    return (live.x + 1j * live.y)[chosen], (live.vx + 1j * live.vy)[chosen]


def embers(world):
    return flagged(world, Flag.IGNITES)[0]


def fly_until_burst(world):
    """Returns where it burst."""
    for _ in range(300):
        world.step()
        if len(embers(world)):
            return embers(world).mean()
    raise AssertionError("it never burst")


def burst(pattern, color="#ffcc66", seed=0):
    """A world in which a shell has just burst, and the place."""
    world = World(240, 280, seed=seed, capacity=20_000)
    world.launch(120, 150, height=50, pattern=pattern, color=color)
    return world, fly_until_burst(world)


def rgb(world, view=UNLIT):
    return world.draw(view)[..., :3].astype(np.int32)


def added(world, view=UNLIT):
    """The picture, less that of an empty world."""
    return rgb(world, view) - rgb(World(world.width, world.height, capacity=1), view)


def luminance(pixels):
    """Relative luminance, as the accessibility guidelines define it."""
    levels = np.arange(256, dtype=np.float32) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return sum(share * linear[pixels[..., n]] for n, share in enumerate((0.2126, 0.7152, 0.0722)))


def most_flashes_a_second(levels, swing):
    """A flash is a rise and a fall, each of at least `swing`. There is a level for each tick."""
    turns, way, low, high = [], 0, levels[0], levels[0]
    for tick, level in enumerate(levels):
        low, high = min(low, level), max(high, level)
        now = 1 if level - low >= swing else -1 if high - level >= swing else 0
        if now:
            turns += [tick] * (now != way)
            way, low, high = now, level, level
    return max((sum(0 <= other - turn < 60 for other in turns) for turn in turns), default=0) / 2
