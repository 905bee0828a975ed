"""The last chapter, in which a particle meets the grid, the air and a loose solid."""

import math

from ..particles.effect import Effect
from .stage import GRAVITY, Action, Stage, over

# What `contact.scorch` does.
CODE = """\
position += velocity * dt
there = site(grid, *position)
if can_ignite(there):
    ignite(there)"""
FLY, IGNITE = 0, 3

# What the steps in air/solver.py and pieces/tick.py come to.
AIR = """\
velocity = carry(velocity)
velocity += lift(heat) * dt
velocity += push(pressure)
smoke.move(velocity * dt)"""
PIECE = """\
velocity += gravity * dt
velocity, spin = collide(piece)
position += velocity * dt
angle += spin * dt"""

EMBER = Effect(
    count=1, speed=0, variety=0, lifetime=9, size=1.7, end_size=1, fade=0, trail=0.7, bounce=0,
    colors=("#ffe9b0", "#ffb04a"), ignites=True,
)  # fmt: skip
FLIGHT_SECONDS = 2.6
STACK_CELLS, PILLAR_CELLS = 46, 56
FINALE = (
    (0.0, 0.16, "chrysanthemum", ("#ff7ad1", "#5ab4ff")),
    (0.06, 0.84, "peony", ("#5cff9d", "#6ff3ff")),
    (0.12, 0.32, "willow", ("#ffcc66", "#ffcc66")),
)  # when in the last shot, where across it, and what


def bonfire(stage: Stage) -> None:
    """Logs that lean together, with air between them, and a pillar that they hold up."""
    world, x, ground = stage.world, _hearth(stage), stage.ground
    for foot in (-30, -18, -6, 6, 18, 30):
        top = ground - STACK_CELLS + abs(foot) / 4
        world.line("wood", x + foot, ground - 2, x - foot / 5, top, radius=2.6)
    world.line("stone", x, top - 8, x - 9, top - PILLAR_CELLS, radius=5)
    world.fill("stone", 0, ground, *world.size)
    for side in (-1, 1):
        world.paint("stone", x + side * 38, ground, radius=5)


def _hearth(stage: Stage) -> float:
    return stage.middle + 12


def ember(stage: Stage) -> Action:
    world = stage.world
    close = stage.zoom_to_fit(160, 160)
    stage.zoom, world.breakable = close, True
    stage.say("Now the two meet. One flying ember…", CODE)
    stage.lit = [FLY]
    x, y = stage.middle - 64, stage.ground - 2
    world.emit(EMBER, x, y)
    world.particles.vx[0] = (_hearth(stage) - 12 - x) / FLIGHT_SECONDS
    world.particles.vy[0] = -26 / FLIGHT_SECONDS - GRAVITY * 0.8 * FLIGHT_SECONDS / 2
    world.system.live("weight")[0] = 0.8
    yield from stage.run(FLIGHT_SECONDS + 0.1)

    stage.say("…lands on wood, and the grid’s rules take it from there.")
    stage.lit = [IGNITE]
    yield from _count(stage, 3.6)

    stage.say("What the fire cuts loose falls, and tumbles as one piece.", PIECE)
    stage.lit = [1, 3]
    yield from _count(stage, 3.2)

    stage.say("Heat lifts the air. Air has momentum too, so smoke curls.", AIR)
    stage.lit = [0, 1]
    yield from _count(stage, 3)

    stage.say("That’s the whole trick. Now the playground is yours.")
    stage.lit = []
    waiting = list(FINALE)
    for share in over(3.6):
        stage.dolly(close, 1, share * 3)
        if waiting and share > waiting[0][0]:
            _, across, pattern, colors = waiting.pop(0)
            height = (0.62 + 0.14 * math.sin(math.pi * across)) * (stage.ground - stage.top)
            world.launch(*stage.at(across, 0.01), height, pattern, colors)
        world.step()
        stage.facts = {
            "flames": f"{world.count('fire'):,}",
            "particles": f"{len(world.particles):,}",
        }
        yield


def _count(stage: Stage, seconds: float) -> Action:
    world = stage.world
    for _ in stage.run(seconds):
        stage.facts = {"flames": f"{world.count('fire'):,}", "pieces": f"{len(world.pieces)}"}
        yield
