"""The worlds that the benchmark times. This runs in the page's worker."""

import math
from itertools import pairwise, product

import js
import numpy as np

from particle_playground import Effect, World
from particle_playground.common import shapes
from particle_playground.particles import show
from particle_playground.particles.deaths import remove_dead
from particle_playground.particles.styles import FIERY_TRAIL
from particle_playground.rules.examples import example
from particle_playground.scenes.opening import opening
from particle_playground.simulation.cues import Shot

BASELINE_NUMBERS = {"water": 1, "sand": 2}
PIPE_HEIGHTS = (60, 85, 110, 135)
# They leave the ground as fast as they met it, so none dies or comes to rest while it is timed.
BOUNCING = Effect(emitter="line", extent=300, speed=150, lifetime=10_000, bounce=2)


def downpour(width=640, height=360, **options):
    rows = np.frombuffer(js.rivals.downpourCells(width, height).to_bytes(), np.uint8)
    cells = rows.reshape(height + 1, width + 2)[:-1, 1:-1]
    world = World(width, height, **options)
    everywhere = shapes.rectangle(world.size, 0, 0, width, height)
    for material, number in BASELINE_NUMBERS.items():
        world.simulation.write(world.matter.number(material), everywhere.where(cells == number))
    return world


def sandfall(own):
    """The grains of a downpour alone: built-in, or as the example writes sand from scratch."""
    grains = downpour().mask("sand")
    world = World(640, 360)
    material = world.define(example("sand"))[0] if own else "sand"
    everywhere = shapes.rectangle(world.size, 0, 0, *world.size)
    world.simulation.write(world.matter.number(material), everywhere.where(grains))
    return world


def settled(world):
    while world.active_cells:
        world.step(20)
        assert world.tick < 20_000, "it never settles"
    return world


def dam_break():
    world = World(640, 360)
    world.fill("water", 0, 120, 240, 240)
    return world


def lake():
    world = World(640, 360)
    world.fill("water", 0, 203, 640, 157)
    world.step()
    return settled(world)


def hills(world, material="stone"):
    """Returns the ground's height in each column."""
    heights = [
        world.height * (0.82 + 0.07 * math.sin(x / 47) + 0.03 * math.sin(x / 13))
        for x in range(world.width)
    ]
    for x, y in enumerate(heights):
        world.fill(material, x, y, 1, world.height)
    return heights


def landscape(width, height):
    """Hills of sand, with lakes between them."""
    world = World(width, height)
    world.fill("water", 0, height * 0.8, width, height)
    hills(world, "sand")
    return settled(world)


def burning_forest():
    world = World(640, 360)
    ground = hills(world, "soil")
    for x in range(20, 640, 40):
        world.line("wood", x, ground[x], x, ground[x] - 70, radius=3)
        world.paint("plant", x, ground[x] - 85, radius=21)
        world.paint("fire", x + 6, ground[x] - 60, radius=3)
    world.step(240)
    assert world.count("fire") > 1000
    return world


def breakable_forest():
    """Its trees stand on rock, and are alight at the foot and in the crown."""
    world = World(640, 360)
    world.breakable = True
    ground = hills(world)
    for x in range(20, 640, 40):
        world.line("wood", x, ground[x], x, ground[x] - 70, radius=3)
        world.paint("plant", x, ground[x] - 85, radius=21)
        world.paint("fire", x + 6, ground[x] - 60, radius=3)
        world.heat(x, ground[x] - 12, radius=4, degrees=600)
    world.step(60)
    return world


def tumbling():
    """They are thrown every way, fall on hills, and pile up."""
    world = World(640, 360)
    hills(world, "wall")
    for n in range(200):
        x, y = 10 + n % 25 * 25, 10 + n // 25 * 28
        world.fill("wood", x, y, 10, 10)
        world.loosen(x, y)
        world.simulation.pieces.stir((x, y), 2, (90 * math.sin(n), 90 * math.cos(n * n)))
    return world


def boiling_lake():
    world = World(640, 360)
    world.fill("metal", 0, 352, 640, 8)
    world.fill("water", 0, 270, 640, 82)
    world.place("heater", 0, 356, to=(639, 356), radius=2, temperature=900)
    while world.count("steam") < 3000:
        world.step(30)
    return world


def stirred():
    """Eddies from edge to edge, with nothing in them: all that a tick costs is the air's."""
    world = World(640, 360)
    for row, column in product(range(9), range(16)):
        world.stir(20 + 40 * column, 20 + 40 * row, 200 * (-1) ** row, 200 * (-1) ** column, 24)
    return world


def candle(width, height):
    world = World(width, height)
    world.place("source", width // 2, height - 4, material="fire", radius=1, rate=60)
    world.step(900)  # until its draught has spread as far as it will
    return world


def particles(count):
    world = World(640, 360, capacity=count)
    hills(world)
    world.drag = 0
    world.emit(BOUNCING, 320, 140, count=count)
    world.step(60)
    return world


def finale():
    """The opening scene, with its show about to reach the finale."""
    world = opening()
    world.step(120)
    world.props.show_started = world.tick - show.FINALE_TICKS.start
    return world


def keep_bursting(world, count):
    """Add the finale's own shells until that many particles are alive.

    Any more than that are taken from among the trails' sparks, which are the cheapest to draw.
    """
    dice = world.system.dice
    while len(world.particles) < count:
        for cue in show.cues(show.FINALE_TICKS.start, dice):
            x, y = cue.across * world.width, dice.between(0.15, 0.45) * world.height
            world.simulation.launch(Shot(x, y, 4, cue.pattern, cue.colors), ignites=False)
        world.step()
    system = world.system
    sparks = np.flatnonzero(system.live("style") == FIERY_TRAIL)
    spare = sparks[np.argsort(dice.uniform(len(sparks)))[: len(world.particles) - count]]
    system.live("age")[spare] = system.live("life")[spare]
    system.run(remove_dead, system.pool)


def circuit(width, height):
    """The same branching pipe from a source to a sink, whatever the world's size."""
    world = World(width, height)
    upper = [(6, 50), (30, 50), (30, 25), (170, 25), (170, 50), (193, 50)]
    for path in (upper, [(30, 50), (30, 75), (170, 75), (170, 50)]):
        for start, end in pairwise(path):
            world.place("pipe", *start, to=end, radius=1)
    world.place("source", 6, 50, material="water", rate=300)
    sink = world.place("sink", 193, 50)
    world.step(600)
    assert sink.total > 0
    return world


def live_brine():
    world = World(640, 360)
    world.fill("brine", 0, 120, 240, 240)
    world.fill("battery", 0, 350, 10, 10)
    return world


def steady_lamps():
    world = World(640, 360)
    world.fill("battery", 0, 0, 10, 360)
    for y in range(10, 360, 20):
        world.line("wire", 10, y, 620, y, radius=1)
        world.paint("lamp", 620, y, radius=6)
        world.place("switch", 100, y, on=True)
    world.step()
    return settled(world)


def workshop():
    """Some of all that a tool can meet: four joined pipes in flow, wind, heat, fire and sparks."""
    world = World(640, 360)
    world.fill("water", 0, 290, 640, 70)
    ground = hills(world, "sand")
    for y in PIPE_HEIGHTS:
        world.place("pipe", 60, y, to=(580, y), radius=2)
        world.place("meter", 400, y)
    for x in (60, 580):
        world.place("pipe", x, PIPE_HEIGHTS[0], to=(x, PIPE_HEIGHTS[-1]), radius=2)
    world.place("pipe", 20, 97, to=(60, 97), radius=2)
    world.place("pipe", 580, 97, to=(615, 97), radius=2)
    world.place("source", 20, 97, radius=3, rate=300)
    world.place("heater", 200, 300, to=(260, 300))
    world.wind_zone(120, 20, 200, 90)
    world.pin("fountain", 320, 250)
    world.show = True
    world.step(900)
    world.line("wood", 480, ground[480], 480, 200, radius=6)
    world.heat(480, 230, 12, 600)
    world.step(60)
    assert world.count("fire")
    return world
