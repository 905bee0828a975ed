"""The tables that say how materials, heat and the sky look."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from ..colors import packed, ramp
from ..grid.material import ROOM_CELSIUS, Material
from ..kernel import F32, I32, U8, State, Table

SHADES = 16
SKY = ("#05060f", "#090c1d", "#101631", "#1d2145", "#33294f")
GLOW_FROM_CELSIUS, GLOW_STEP_CELSIUS = 250, 6
INCANDESCENCE = ("#000000", "#7a1000", "#d83a04", "#ff7418", "#ffb04a", "#ffe6b0")
THERMAL = {
    -150: "#e9fbff", -40: "#52b7ff", 0: "#1f4fb8", 20: "#16142e", 50: "#6b1f7e",
    100: "#c22f6b", 300: "#f4602c", 700: "#ffb92e", 1500: "#fffbe6",
}  # fmt: skip
THERMAL_ROOM, THERMAL_STEPS_PER_ROOT_DEGREE = 64, 4.9


class Texture(IntEnum):
    GRAIN = 0
    LIQUID = 1
    MOLTEN = 2
    ROCK = 3
    FIBRE = 4
    SHEEN = 5
    BRICK = 6
    BRAID = 7
    VAPOUR = 8
    FLAME = 9


class Canvas(State):
    """The world at one colour a cell. A colour's top byte says how much light it catches."""

    texture: Table
    shades: I32
    incandescence: Table
    thermal: Table
    sky: I32  # by row, in 16ths so that it can be dithered: red, green, blue

    base: I32
    depth: U8  # in quarter cells, below the open air; it has a border like the grid's
    marks: U8  # fixtures, as `plumbing.Mark`s; bordered too
    mark_colors: Table  # the top byte: how much of it shows over a material, of 128
    tiles_across: int
    tiles_down: int
    stale: U8  # tiles whose `base` is out of date
    redraw: U8  # tiles whose pixels are
    glow: F32  # light given off by each tile's cells: red, green, blue

    time: int
    shows_heat: int
    shows_awake: int


def thermal_place(celsius: float) -> float:
    """Where a temperature lies on the thermal scale, from 0 to 1. It stretches small ones."""
    warmth = celsius - ROOM_CELSIUS
    steps = np.sign(warmth) * abs(warmth) ** 0.5 * THERMAL_STEPS_PER_ROOT_DEGREE
    return float(THERMAL_ROOM + steps) / 255


def fill_looks(canvas: Canvas, height: int) -> None:
    np.asarray(canvas.incandescence)[:] = ramp(INCANDESCENCE, 256)
    places = [thermal_place(celsius) for celsius in THERMAL]
    rows = np.linspace(0, 1, height) ** 1.3
    sky = canvas.allocate("sky", height, 3)
    for channel in range(3):
        levels = [packed(color) >> 8 * channel & 255 for color in THERMAL.values()]
        scale = np.interp(np.arange(256) / 255, places, levels).astype(np.int32)
        np.asarray(canvas.thermal)[:] |= scale << 8 * channel
        levels = [packed(color) >> 8 * channel & 255 for color in SKY]
        sky[:, channel] = np.interp(rows, np.linspace(0, 1, len(SKY)), levels) * 16
    canvas.allocate("shades", 128, SHADES)


def fill_materials(canvas: Canvas, materials: Sequence[Material]) -> None:
    shades = np.asarray(canvas.shades).reshape(-1, SHADES)
    for number, material in enumerate(materials):
        canvas.texture[number] = Texture[material.texture.upper()]
        # A grain picks an even shade, so that eight colours give one to each grain.
        shades[number] = ramp(material.colors, SHADES - 1)[np.minimum(np.arange(SHADES), 14)]
