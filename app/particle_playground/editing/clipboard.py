"""Copying part of a world, turning it, and pasting it into any world."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..common import checks
from ..common.reframing import Mirror, QuarterTurn
from ..common.shapes import Shape
from ..grid.cell import EMPTY
from ..render.renderer import View
from ..simulation import snapshot
from ..simulation.snapshot import Snapshot
from ..world import World

ZONE_OPACITY = 110  # of 255, in a clip's picture


@dataclass(frozen=True)
class Clip:
    content: Snapshot

    @property
    def width(self) -> int:
        return self.content.size[0]

    @property
    def height(self) -> int:
        return self.content.size[1]


def copy(world: World, shape: Shape) -> Clip:
    """All that is in a shape but its particles. Counters start again at 0."""
    return Clip(snapshot.take(world.simulation).copy_of(shape))


def mirrored(clip: Clip) -> Clip:
    return Clip(clip.content.reframed(Mirror(clip.content.size)))


def rotated(clip: Clip) -> Clip:
    return Clip(clip.content.reframed(QuarterTurn(clip.content.size)))


def picture_of(clip: Clip) -> NDArray[np.uint8]:
    """RGBA, a pixel for each cell, and clear where a paste would leave what is there."""
    world = World.around(snapshot.build(replace(clip.content, capacity=1)))
    pixels = world.draw(View(glow=False)).copy()
    marks = world.plumbing.marks.reshape(-1, world.matter.grid.stride)[1:-1, 1:-1]
    pixels[..., 3] = np.where(world.matter.zones.numbers, ZONE_OPACITY, 0)
    pixels[(world.matter.materials_in() != EMPTY) | (marks > 0), 3] = 255
    return pixels


def paste(world: World, clip: Clip, x: float, y: float) -> None:
    """Put a clip's top left corner at (x, y). Its air leaves what is there."""
    left, top = math.floor(checks.number("x", x)), math.floor(checks.number("y", y))
    snapshot.paste(world.simulation, clip.content, left, top)
