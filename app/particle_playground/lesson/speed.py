"""Why it is quick: most of the world sleeps, and the rest runs compiled."""

import math

from ..grid.tiles import TILE
from .grains import whole_valley
from .stage import Action, Stage, over, ticks

# These lines are from grid/traversal.py, which takes a row of tiles at a time.
SWEEP = """\
for tile in tiles:
    if is_awake(grid, tile):
        for here in tile:
            take_turn(here)"""

# A whole kernel, though the engine's own for heat are longer.
KERNEL = """\
@schedule
def cool(rock: Rock) -> None:
    for n in independent(rock.size):
        rock.heat[n] -= 1"""
MARK, LOOP = [0], [2, 3]


def speed(stage: Stage) -> Action:
    stage.world.gravity = 160
    yield from _sleep(stage)
    yield from _compile(stage)


def _sleep(stage: Stage) -> Action:
    world = stage.world
    stage.say("Most cells have nothing to do. Only the green tiles are awake.", SWEEP)
    stage.shows_awake, stage.lit = True, [1]
    for tick, share in enumerate(over(6.6)):
        if tick == len(ticks(3.4)):
            stage.say("When nothing moves, a tile sleeps, and costs almost nothing.")
        stage.dolly(whole_valley(stage), stage.zoom_to_fit(190, 150), share * 3)
        if share < 0.4 and tick % 30 == 0:
            x = stage.middle + 70 * math.cos(tick / 30 * 2.2)
            world.paint("sand", x, stage.ground - 110, radius=3)
        world.step()
        stage.notes = {1: f"{world.active_cells / (world.width * world.height):.1%} are"}
        stage.facts = {"tile": f"{TILE} × {TILE}", "cells awake": f"{world.active_cells:,}"}
        yield


def _compile(stage: Stage) -> Action:
    world = stage.world
    world.matter.grid.starts_currents = 1
    stage.say("And the rules are Python, compiled to WebAssembly.", KERNEL)
    stage.lit = MARK
    for tick, share in enumerate(over(6.4)):
        if tick == len(ticks(2.5)):
            stage.say("Such a loop takes four cells at once in SIMD, or thousands on a GPU.")
            stage.lit = LOOP
        if tick % 36 == 0 and share < 0.8:
            x = stage.middle + 48 * math.cos(tick / 36 * 2.4)
            world.paint("lava", x, stage.ground - 120, radius=6)
        world.step()
        stage.facts = {"cells awake": f"{world.active_cells:,}"}
        yield
