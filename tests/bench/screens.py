"""Worlds in which every cell is busy. This runs in the page's worker.

Each gives the world, and a test that it is still as busy once it has been timed.
"""

import numpy as np

from particle_playground import World
from particle_playground.grid.cell import Cell
from particle_playground.studio import benchmark

WIDTH, HEIGHT = 640, 360
CELLS = WIDTH * HEIGHT


def fire():
    world = World(WIDTH, HEIGHT)
    benchmark.fire(world)
    return world, lambda: world.count("fire") > 0.8 * CELLS


def dying_fire():
    world, _ = fire()
    world.step(20)
    return world, lambda: world.active_cells > 0.9 * CELLS


def burning_wood():
    world = World(WIDTH, HEIGHT)
    world.fill("wood", 0, 0, WIDTH, HEIGHT)
    world.heat(WIDTH / 2, HEIGHT / 2, radius=WIDTH, degrees=600)
    world.step()
    return world, lambda: np.count_nonzero(Cell.is_burning.of(world.matter.cells)) == CELLS


def life():
    world = World(WIDTH, HEIGHT)
    benchmark.life(world)
    name = world.materials[-1]
    return world, lambda: world.active_cells > 0.99 * CELLS and world.count(name) > 0.1 * CELLS


def foam():
    world = World(WIDTH, HEIGHT)
    world.fill("water", 0, 0, WIDTH, HEIGHT)
    world.stamp("oil", benchmark.luck(world) < 0.5)
    return world, lambda: world.active_cells > 0.9 * CELLS
