"""The scene that a first visit opens on. It is laid out to fit a world of any shape."""

import numpy as np
from numpy.typing import NDArray

from ..common.shapes import Shape, rectangle
from ..world import World

SHOW_HEIGHT = 330  # under a lower sky, the embers would reach the cabin still alight


def opening(width: int = 640, height: int = 360) -> World:
    world = World(width, height, seed=7)
    world.breakable, world.edges = True, "sky"
    unit = min(width / 640 * 1.25, height / 360)  # things keep their proportions on a phone
    unit = max(unit, min(0.72, height / 360))
    lake = height - 46 * unit

    # A cliff on the left, a lake's bed, and a wooded hill on the right. These are whole masks,
    # as filling column by column would take a good part of the page's start-up.
    ys, xs = np.ogrid[:height, :width]
    u = xs / width
    cliff, hill = 132 / (1 + np.exp((u - 0.135) * 70)), 50 / (1 + np.exp((0.66 - u) * 22))
    rough = 3 * np.sin(u * 41) + 1.5 * np.sin(u * 97 + 1)
    ground = height - (15 + cliff + hill + rough) * unit
    dune = height - 70 * unit + abs(xs - 0.565 * width) * 0.62
    topsoil = ground + 7 * unit * ((u - 0.7) * 12).clip(0, 1)
    _cover(world, "water", (ys + 1 > lake) & (u >= 0))
    _cover(world, "sand", (ys + 1 > dune) & (dune < height - 26 * unit))
    _cover(world, "stone", ys + 1 > ground)
    _cover(world, "soil", (ys + 1 > ground) & (ys + 1 <= topsoil))

    def land(x: float) -> float:
        return float(ground[0, int(x)])

    spring, bore = (0.045 * width, land(0) + 22 * unit), 4 * unit
    spout = 0.125 * width + 7 * unit, spring[1]
    world.place("pipe", *spring, to=spout, radius=bore)
    world.line("water", *spring, *spout, radius=bore)
    world.place("source", *spring, radius=bore, material="water", rate=600 * unit**2)
    shore = int(np.argmax(dune[0] < lake)) - 12 * unit  # the fall keeps the lake from the other
    weir = max(52 * unit, width / 12)  # or a long lake would stand high at its far end
    world.place("sink", shore - weir, lake - 2, to=(shore, lake - 2), radius=1)
    for across, size in ((0.745, 0.8), (0.945, 1.15)):
        _pine(world, across * width, land(across * width) + 2, size * unit)
    _cabin(world, 0.845 * width, land(0.845 * width), unit)

    world.show = height >= SHOW_HEIGHT
    for across, pattern, color in (
        (0.34, "chrysanthemum", ("#ff7ad1", "#5ab4ff")),
        (0.66, "willow", "#ffcc66"),
    ):
        world.launch(across * width, 0.6 * height, (0.2 + across / 4) * height, pattern, color)
    return world


def _cover(world: World, material: str, mask: NDArray[np.bool_]) -> None:
    world.simulation.write(world.matter.number(material), Shape(0, 0, mask))


def _gable(world: World, material: str, x: float, top: float, rows: int, slope: float) -> None:
    box = rectangle(world.size, x - rows * slope, top, 2 * rows * slope + 1, rows)
    ys, xs = np.ogrid[box.window]
    inside = abs(xs + 0.5 - x) <= (ys - np.floor(top)) * slope + 0.5
    world.simulation.write(world.matter.number(material), box.where(inside))


def _pine(world: World, x: float, y: float, size: float) -> None:
    world.line("wood", x, y, x, y - 30 * size, radius=2 * size)
    for tier in range(4):
        top, rows = y - (38 + 12 * tier) * size, round((22 - 2 * tier) * size)
        _gable(world, "plant", x, top, rows, 0.85 - 0.1 * tier)


def _cabin(world: World, x: float, y: float, size: float) -> None:
    half, tall = 21 * size, 24 * size
    world.fill("stone", x - half - 2, y - 3 * size, 2 * half + 4, 14 * size)
    world.fill("stone", x + half * 0.45, y - tall * 1.95, 6 * size, tall)
    world.fill("wood", x - half, y - tall, 2 * half, tall - 3 * size + 1)
    _gable(world, "wood", x, y - tall - 19 * size, round(20 * size), 1.35)
    chimney = x + half * 0.45 + 3 * size, y - tall * 2
    world.pin("smoke", *chimney, rate=9, sway=0, size=2.5 * size + 0.1)
    world.fill("glass", x - half * 0.65, y - tall * 0.75, 10 * size, 9 * size)
    world.fill("empty", x + half * 0.15, y - tall * 0.78, 9 * size, tall * 0.78 - 3 * size)
