"""The scene that a first visit opens on. It is laid out to fit a world of any shape.

A stream turns a wheel and fills a lake, which spills over a weir and off the world's edge.
The waves carry a boat across to its jetty. A button sets off the dynamite under a water tower.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..particles.effect import Effect
from ..particles.shells import COLORS, ROCKET, WHITE, peony
from ..world import World
from . import scenery

NARROWEST, LOWEST = 350, 345  # the units across and up that the scene needs
SHOW_CELLS = 200_000  # a smaller world is a phone's, which the show would crowd and slow
CRAG = 36  # units of rock above the stream

# A source would show, so the cells come from unseen particles, each of which lands as one.
SPRING = Effect(emitter="disc", count=0, direction=-90, spread=0, opacity=0, lands_as="water")
PUFF = Effect(
    emitter="disc", spread=0, speed=35, variety=0.9, lifetime=10, opacity=0, lands_as="smoke"
)


@dataclass(frozen=True)
class Plan:
    """Where things go, in cells. They keep their proportions, and the gaps take up the slack."""

    unit: float
    cliff: float  # these four are from the left
    boat: float
    jetty: float
    shore: float
    stream: float  # and these from the top
    bank: float
    lake: float

    @staticmethod
    def of(width: int, height: int) -> "Plan":
        unit = min(width / NARROWEST, height / LOWEST)
        wider, taller = width - NARROWEST * unit, height - LOWEST * unit
        jetty, lake = width - 98 * unit - 0.55 * wider, height - 60 * unit - 0.09 * taller
        cliff = 56 * unit + 0.2 * wider
        return Plan(
            unit,
            cliff=cliff,
            boat=cliff + 110 * unit,
            jetty=jetty,
            shore=width - 66 * unit - 0.45 * wider,
            stream=lake - 118 * unit,
            bank=lake - 20 * unit,
            lake=lake,
        )


def opening(width: int = 640, height: int = 360) -> World:
    world = World(width, height, seed=7)
    world.breakable, world.edges = True, "open"
    plan = Plan.of(width, height)
    unit = plan.unit
    _land_and_lake(world, plan)
    _stream(world, plan)
    scenery.wheel(world, plan.cliff + 14 * unit, plan.lake - 42 * unit, radius=40 * unit)
    scenery.boat(world, plan.boat, plan.lake, half=29 * unit)
    scenery.jetty(world, plan.jetty, plan.shore, plan.lake - 11 * unit, unit)
    _mined_tower(world, plan)
    _homestead(world, plan)
    _fireworks(world, plan)
    return world


def _land_and_lake(world: World, plan: Plan) -> None:
    """These are whole masks, as filling column by column would hold up the page's start."""
    unit, cliff, shore, stream, lake = plan.unit, plan.cliff, plan.shore, plan.stream, plan.lake
    ys, xs = np.ogrid[: world.height, : world.width]
    bed = _through(
        xs,
        (26 * unit, world.height + 1),
        (29 * unit, lake + 26 * unit),
        (33 * unit, lake + 16 * unit),
        (cliff + 50 * unit, lake + 42 * unit),
        (shore - 50 * unit, lake + 42 * unit),
        (shore - 12 * unit, lake + 18 * unit),
        (shore, plan.bank),
    )
    bed += _roughness(xs / 2, unit) * (xs > cliff) * (xs < shore - 12 * unit)
    face = _through(
        ys,
        (stream - CRAG * unit, cliff - 12 * unit),
        (stream - 22 * unit, cliff - 18 * unit),
        (stream, cliff),
        (stream + 8 * unit, cliff),
        (stream + 36 * unit, cliff - 26 * unit),
        (lake - 56 * unit, cliff - 40 * unit),
        (lake - 22 * unit, cliff - 42 * unit),
        (lake - 10 * unit, -9),
    )
    face += _roughness(ys, unit)
    swell = 11 * unit * np.sin((xs - plan.boat) / 24 / unit) * (xs < plan.jetty)
    spill = (60 * unit - xs).clip(0) ** 2 / 50 / unit
    world.stamp("water", (ys >= lake + swell + spill) & (xs > 30 * unit) & (xs < shore))
    world.stamp("stone", (ys >= bed) | ((xs < face) & (ys >= stream - CRAG * unit)))


def _through(along: NDArray[np.intp], *corners: tuple[float, float]) -> NDArray[np.float64]:
    places, values = zip(*corners, strict=True)
    return np.asarray(np.interp(along, places, values))


def _roughness(along: NDArray[np.intp | np.float64], unit: float) -> NDArray[np.float64]:
    return np.asarray(2 * unit * np.sin(along / 4 / unit) * np.sin(along / 11 / unit))


def _stream(world: World, plan: Plan) -> None:
    """It wells up in a cave, which starts full so that the fall starts at once."""
    unit = plan.unit
    back, brink, y = plan.cliff - 40 * unit, plan.cliff + 2 * unit, plan.stream - 11 * unit
    world.line("empty", back, y, brink, y, radius=12 * unit)
    world.line("water", back, y + 3 * unit, brink, y + 3 * unit, radius=9 * unit)
    # The flow over a weir goes as this power of its depth, so any size of lake keeps its level.
    world.pin(SPRING, back, y, extent=10 * unit, rate=1900 * unit**1.5)


def _mined_tower(world: World, plan: Plan) -> None:
    unit, ground = plan.unit, plan.bank
    x = plan.shore + 2 * unit
    scenery.water_tower(world, x, ground, 108 * unit, unit)
    # Only the jetty holds it, as powder holds nothing. So it falls towards the lake.
    world.fill("wood", x - 21 * unit, ground, 4 * unit + 1, 10 * unit)
    world.fill("rubble", x + 14 * unit, ground - 1, 10 * unit + 1, 3)

    charge, button, cable = x - 11 * unit, x + 43 * unit, ground + 4 * unit
    world.fill("dynamite", charge - 4 * unit, ground - 3 * unit, 8 * unit, 12 * unit)
    world.line("wire", charge + 4 * unit, cable, button, cable, radius=max(unit, 0.8))
    world.line("wire", button, cable, button, ground - 39 * unit, radius=max(unit, 0.8))
    world.paint("igniter", charge + 4 * unit, cable, radius=max(2 * unit, 1))
    world.fill("battery", button - 4 * unit, ground - 46 * unit, 8 * unit, 8 * unit)
    world.place("switch", button, ground - 22 * unit, radius=13 * unit)


def _homestead(world: World, plan: Plan) -> None:
    """The cabin stands beyond the tower if there is room, and otherwise on the cliff."""
    unit, crag = plan.unit, plan.stream - CRAG * plan.unit
    meadow = world.width - plan.shore - 66 * unit
    world.fill("plant", plan.shore + 54 * unit, plan.bank - 2 * unit, world.width, 3 * unit + 1)
    if meadow > 80 * unit:
        home = world.width - 0.7 * meadow, plan.bank
        scenery.pine(world, world.width - 0.17 * meadow, plan.bank + 1, 1.1 * unit)
        scenery.pine(world, 0.2 * plan.cliff, crag + 1, 0.9 * unit)
        scenery.pine(world, 0.52 * plan.cliff, crag + 1, 0.65 * unit)
    else:
        home = plan.cliff - 33 * unit, crag
    chimney = scenery.cabin(world, *home, unit)
    world.pin(PUFF, *chimney, count=round(150 * unit), extent=2 * unit)


def _fireworks(world: World, plan: Plan) -> None:
    """The automatic show, or else a rocket now and then. Neither has embers that light anything."""
    world.show = world.width * world.height >= SHOW_CELLS
    if not world.show:
        x, y = plan.boat, plan.lake - 48 * plan.unit  # above the mast
        seconds = math.sqrt(2 * 0.72 * y / world.gravity)
        shell = peony(WHITE, WHITE).but(count=200, speed=180 * plan.unit, ignites=False)
        rocket = ROCKET.but(rate=0.45, spread=14, colors=(WHITE,), palette=COLORS, child=shell)
        world.pin(rocket, x, y, speed=world.gravity * seconds, lifetime=0.8 * seconds + 0.01)
