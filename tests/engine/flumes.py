"""Rigs for moving liquid, and the theory and experiments that they are held to.

Run it to draw docs/dam-break.svg again: .venv/bin/python tests/engine/flumes.py
"""

import math
from pathlib import Path

import numpy as np

from gauges import SECOND, small
from particle_playground.common.shapes import Shape

GRAVITY = 160
COLUMN = 48  # wide, and twice as high
# Martin and Moyce, 1952, figure 3, as digitised by PySPH, for a column twice as high as wide:
# T = t √(2g / width), and Z = front / width.
MARTIN_AND_MOYCE = [
    (1.219, 1.474), (1.997, 2.292), (2.547, 2.995), (3.345, 4.134), (4.034, 4.944), (5.091, 6.980),
]  # fmt: skip


def rig(width, height, draw, seed=0, **options):
    """`draw` takes arrays of x and y, and returns a mask for each material."""
    world = small(width, height, seed, **options)
    y, x = np.indices((height, width))
    for name, mask in draw(x, y).items():
        world.simulation.write(world.matter.number(name), Shape(0, 0, mask))
    return world


def disc(x, y, centre, radius):
    return (x - centre[0]) ** 2 + (y - centre[1]) ** 2 < radius**2


def dam(liquid="water", seed=0, **options):
    return rig(400, 120, lambda x, y: {liquid: (x < COLUMN) & (y >= 24)}, seed, **options)


def front_at(world, scaled_time, liquid="water"):
    """Z, once the world has been stepped on to that T. A lone drop is no front."""
    world.step(round(SECOND * scaled_time / math.sqrt(2 * GRAVITY / COLUMN)) - world.tick)
    return (np.flatnonzero(world.mask(liquid)[-4:].sum(axis=0) >= 2).max() + 1) / COLUMN


def tilted_tank(liquid, seed=0):
    """160 wide and 40 deep, 8 higher at the left wall and 8 lower at the right."""
    return rig(
        160, 80, lambda x, y: {liquid: y + 0.5 >= 40 - 8 * np.cos(np.pi * (x + 0.5) / 160)}, seed
    )


def swings(world, liquid, seconds):
    """When the tilt changed sides, in seconds; and its peaks, in cells at the wall."""
    tilts = []
    for _ in range(seconds * SECOND // 4):
        world.step(4)
        left, right = (half.sum() for half in np.split(world.mask(liquid), 2, axis=1))
        tilts.append((left - right) * math.pi / 320)
    tilts = np.array(tilts)
    clear = np.flatnonzero(abs(tilts) > 0.7)
    turns = clear[1:][np.diff(np.sign(tilts[clear])) != 0]
    return turns * 4 / SECOND, [abs(part).max() for part in np.split(tilts, turns)]


def plot():
    def place(scaled_time, front):
        return round(50 + 80 * scaled_time, 1), round(290 - 34 * front, 1)

    def text(x, y, words, anchor="middle", color="#333"):
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{color}">{words}</text>'

    world = dam()
    ours = " ".join("{},{}".format(*place(n / 10, front_at(world, n / 10))) for n in range(54))
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 520 335" font-family="sans-serif" '
        'font-size="13"><rect width="520" height="335" fill="#fff"/>',
        '<path d="M50 18V290H490" fill="none" stroke="#333"/>',
        *(text(place(n, 0)[0], 307, n) for n in range(6)),
        *(text(42, place(0, n)[1] + 4, n, "end") for n in range(0, 9, 2)),
        text(270, 327, "time, T = t √(2g / width)"),
        text(62, 30, "front, in column widths", "start"),
        f'<polyline points="{ours}" fill="none" stroke="#1d6fd1" stroke-width="2.5"/>',
        *(
            '<circle cx="{}" cy="{}" r="4.5" fill="#c2410c"/>'.format(*place(*point))
            for point in MARTIN_AND_MOYCE
        ),
        text(290, 120, "Particle Playground", "end", "#1d6fd1"),
        text(330, 180, "Martin and Moyce, 1952", "start", "#c2410c"),
        "</svg>\n",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    (Path(__file__).parents[2] / "docs" / "dam-break.svg").write_text(plot(), "utf-8")
