"""Where an effect's new particles start, and how fast."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.chance import Dice
from ..common.colors import packed
from ..common.pictures import is_picture
from ..common.portable_math import cos, cosines, cosines_and_sines, exp, sin
from ..common.units import TICK_SECONDS
from .effect import Effect
from .figured import dealt

Numbers = NDArray[Any]
Vector = tuple[Numbers | float, Numbers | float, Numbers | float]
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def columns(effect: Effect, count: int, each: int, dice: Dice) -> dict[str, Any]:
    """The columns of `count` particles, born in bursts of `each`. Positions are offsets."""

    def varied(value: float, variety: float = effect.variety) -> Numbers | float:
        return dice.uniform(count, 1 - variety, 1 + variety) * value if variety else value

    speed = varied(effect.speed) if effect.pattern == "spray" else effect.speed
    stars = (
        dealt(effect.pattern, effect.palette, count, each) if is_picture(effect.pattern) else None
    )
    heading = _turned(effect, stars.x, -stars.y) if stars else _headings(effect, count, each, dice)
    born = {
        **dict(zip(("x", "y", "z"), _offsets(effect, count, dice), strict=True)),
        **{name: part * speed for name, part in zip(("vx", "vy", "vz"), heading, strict=True)},
        "life": varied(effect.lifetime),
        "size": varied(effect.size),
        "weight": varied(effect.gravity, effect.gravity_variety),
        "damping": exp(-effect.drag * TICK_SECONDS),
        "sway": effect.sway,
        "phase": dice.uniform(count),
    }
    if stars:
        born["tint"] = stars.tint
    elif effect.palette:
        tints = np.array([packed(color) for color in effect.palette])
        born["tint"] = tints[dice.uniform(count, 0, len(tints)).astype(np.intp)]
    return born


def _offsets(effect: Effect, count: int, dice: Dice) -> Vector:
    if effect.emitter in ("point", "top"):
        return 0.0, 0.0, 0.0
    if effect.emitter == "line":  # it lies across the direction of fire
        along = dice.uniform(count, -effect.extent, effect.extent)
        angle = math.radians(effect.direction)
        return along * sin(angle), along * cos(angle), 0.0
    right, down = cosines_and_sines(dice.uniform(count, 0, math.tau))
    radius = effect.extent * (np.sqrt(dice.uniform(count)) if effect.emitter == "disc" else 1)
    return radius * right, radius * down, 0.0


def _headings(effect: Effect, count: int, each: int, dice: Dice) -> Vector:
    """Unit vectors. A flat world leaves out z, and so sees a sphere as it would from the side."""
    direction, spread = math.radians(effect.direction), math.radians(effect.spread)
    if effect.pattern == "spray":
        right, up = cosines_and_sines(direction + dice.uniform(count, -spread / 2, spread / 2))
        return right, -up, dice.uniform(count, -1, 1) * min(spread / 2, 1)
    burst, nth = np.divmod(np.arange(count), each)
    along = (nth + 0.5) / each
    turn = dice.uniform(math.ceil(count / each), 0, math.tau)[burst]
    if effect.pattern == "sphere":
        depth = 1 - 2 * along
        angles = turn + nth * GOLDEN_ANGLE + dice.uniform(count, -0.08, 0.08)
        right, down = cosines_and_sines(angles)
        radius = np.sqrt(1 - depth * depth) * dice.uniform(count, 0.94, 1)
        return radius * right, radius * down, depth
    if effect.pattern == "even":
        angles = (turn if effect.spread == 360 else direction) + (along - 0.5) * spread
        right, up = cosines_and_sines(angles)
        return right, -up, 0.0
    t = along * math.tau
    right, down = cosines_and_sines(t)
    across = down * down * down
    up = (13 * right - 5 * cosines(2 * t) - 2 * cosines(3 * t) - cosines(4 * t)) / 16
    return _turned(effect, across, up)


def _turned(effect: Effect, across: Numbers, up: Numbers) -> Vector:
    """A figure stands upright at a direction of 90."""
    direction = math.radians(effect.direction)
    sine, cosine = sin(direction), cos(direction)
    return across * sine + up * cosine, across * cosine - up * sine, 0.0
