"""The tables that say how materials, heat and the sky look, so that drawing is mostly look-ups."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.chance import CERTAIN
from ..common.colors import channels, ramp, rgbs
from ..grid.cell import KINDS, Cell
from ..grid.material import MAX_MATERIALS, ROOM_CELSIUS, Material, Phase
from ..grid.properties import beats
from ..grid.state import Grid
from .canvas import DEPTHS, SHADES, Canvas, CellColor, CellLook, Puff
from .pixels import DITHER
from .textures import GRAININESS, Texture, sheets

SKY = ("#03040b", "#060917", "#0b1128", "#151c3e", "#2a2750")
FOAM, DEEP = "#e6f4ff", "#040c26"
FLAMES = {
    0: "#000000", 10: "#140200", 26: "#8c1402", 44: "#e84604", 68: "#ff8a0c", 100: "#ffc838",
    150: "#fff2a8", 255: "#fffff4",
}  # fmt: skip
VAPOURS = ("#000000", "#7c787e", "#e2ecf8")
UNLIT = Texture.MOLTEN, Texture.VAPOUR, Texture.FLAME, Texture.CLOUD, Texture.BOLT, Texture.FLAT
GLOW_STEP_CELSIUS = 6
INCANDESCENCE = ("#000000", "#7a1000", "#d83a04", "#ff7418", "#ffb04a", "#ffe6b0")
THERMAL = {
    -150: "#e9fbff", -40: "#52b7ff", 0: "#1f4fb8", 20: "#16142e", 50: "#6b1f7e",
    100: "#c22f6b", 300: "#f4602c", 700: "#ffb92e", 1500: "#fffbe6",
}  # fmt: skip
THERMAL_ROOM, THERMAL_STEPS_PER_ROOT_DEGREE = 64, 4.9
PRESSURE = {
    -200: "#b8f0ff", -50: "#2f9be0", -10: "#174a94", 0: "#0b0d18", 10: "#7a2438", 50: "#d0502a",
    200: "#f8b23c", 400: "#fff0b8",
}  # fmt: skip
PRESSURE_OPEN, PRESSURE_STEPS_PER_ROOT_CELL = 128, 6.35
PRESSURE_KNEE = 5  # cells of water; the scale is even below this, and a square root above


def thermal_place(celsius: float) -> float:
    """Where a temperature lies on the thermal scale, from 0 to 1. It stretches small ones."""
    warmth = celsius - ROOM_CELSIUS
    steps = np.sign(warmth) * abs(warmth) ** 0.5 * THERMAL_STEPS_PER_ROOT_DEGREE
    return float(THERMAL_ROOM + steps) / 255


def pressure_step(cells: float) -> float:
    """Where a pressure, in cells of water, lies in its table. This too stretches small ones."""
    return (
        PRESSURE_OPEN + cells / math.sqrt(abs(cells) + PRESSURE_KNEE) * PRESSURE_STEPS_PER_ROOT_CELL
    )


def _gradient(at: NDArray[Any], places: Sequence[float], stops: Sequence[str]) -> NDArray[Any]:
    """Red, green and blue, along the last axis."""
    levels = np.array([channels(stop) for stop in stops]).T
    return np.stack([np.interp(at, places, level) for level in levels], axis=-1)


def _packed(colors: NDArray[Any]) -> NDArray[np.int32]:
    red, green, blue = np.moveaxis(colors.clip(0, 255).astype(np.int32), -1, 0)
    return rgbs(red, green, blue)


def night_sky(heights: NDArray[Any]) -> NDArray[np.int32]:
    return dithered_sky(heights, SKY)


def dithered_sky(heights: NDArray[Any], stops: Sequence[str]) -> NDArray[np.int32]:
    """For each height, from 0 at the zenith to 1 at the horizon, a row of four dithered colours."""
    colors = _gradient(heights, np.linspace(0, 1, len(stops)).tolist(), stops)
    dither = DITHER[np.arange(len(heights)) % 4] / 16
    return _packed(colors[:, None] + dither[:, :, None])


def fill_looks(canvas: Canvas, height: int) -> None:
    steps, places = np.arange(256), [255 * thermal_place(celsius) for celsius in THERMAL]
    np.asarray(canvas.thermal)[:256] = _packed(_gradient(steps, places, [*THERMAL.values()]))
    places = [pressure_step(cells) for cells in PRESSURE]
    np.asarray(canvas.pressure)[:256] = _packed(_gradient(steps, places, [*PRESSURE.values()]))
    np.asarray(canvas.flames)[:256] = _packed(_gradient(steps, [*FLAMES], [*FLAMES.values()]))
    np.asarray(canvas.incandescence)[:256] = ramp(INCANDESCENCE, 256)
    amounts = np.arange(512)  # thin vapour counts for more, or a plume would vanish as it spread
    np.asarray(canvas.veil)[:] = 85 * amounts / (amounts + 45) + 200 * amounts / (amounts + 330)
    canvas.allocate("sky", height, 4)
    canvas.allocate("sheets", *sheets().shape)[:] = sheets()
    canvas.allocate("palette", MAX_MATERIALS, SHADES, DEPTHS)
    canvas.allocate("puff", MAX_MATERIALS, SHADES)


def fill_materials(canvas: Canvas, materials: Sequence[Material]) -> None:
    palette = np.asarray(canvas.palette).reshape(-1, SHADES, DEPTHS)
    np.asarray(canvas.vapours)[:256] = ramp(VAPOURS, 256)
    puff = np.asarray(canvas.puff).reshape(-1, SHADES)
    for number, material in enumerate(materials):
        canvas.texture[number] = texture = Texture[material.texture.upper()]
        canvas.ageing[number] = 205 * SHADES // beats(material.life.seconds) if material.life else 0
        canvas.is_figure[number] = bool(material.sprite or material.glow)
        palette[number] = _palette(material.colors, texture)
        puff[number] = _puffs(material, texture)


def fill_cell_looks(canvas: Canvas, grid: Grid) -> None:
    """After `fill_materials`."""
    kinds, phases = np.arange(KINDS, dtype=np.int32), np.asarray(grid.phase)
    materials, patterned = Cell.material.of(kinds), [*GRAININESS]
    textures = np.asarray(canvas.texture)[materials]
    sheet, graininess = np.zeros(len(Texture), np.int32), np.full(len(Texture), 32, np.int32)
    sheet[patterned], graininess[patterned] = range(1, len(patterned) + 1), [*GRAININESS.values()]
    np.asarray(canvas.looks)[:] = CellLook.changed(
        textures,
        sheet=sheet[textures],
        graininess=graininess[textures],
        thinness=np.asarray(grid.runniness) * 16 // CERTAIN,
        is_matter=phases[materials] > Phase.GAS,
        is_liquid=phases == Phase.LIQUID,
        is_figure=np.asarray(canvas.is_figure),
    )


@lru_cache(maxsize=256)
def _palette(colors: tuple[str, ...], texture: Texture) -> NDArray[np.int32]:
    """Each shade at each depth: lit on top, and darker further down."""
    # A grain picks an even shade, so that eight colours give one to each grain.
    places = np.linspace(0, SHADES - 2, len(colors)).tolist()
    shades = _gradient(np.arange(SHADES), places, colors)[:, None]
    depth = np.arange(DEPTHS)[:, None]  # in cells; the top one has a depth of 1
    gloom = 1 - np.exp(-depth / 22)
    catch = 20 + 107 * np.exp(-depth[:, 0] / 12)
    if texture == Texture.LIQUID:
        lit = shades + (channels(DEEP) - shades) * (0.12 + 0.66 * gloom)
        lit += (channels(FOAM) - lit) * 0.9 * 0.42**depth
        catch *= 0.6
    elif texture in UNLIT:
        lit, catch = shades + 0 * depth, 0 * catch
    else:
        cooler = np.array([0.66, 0.63, 0.52])  # shade keeps some of the sky's blue
        lit = shades * (0.98 - cooler * gloom + 0.6 * 0.35**depth)
    return CellColor.changed(_packed(lit), catch=catch.astype(np.int32))


def _puffs(material: Material, texture: Texture) -> NDArray[np.int32]:
    """What a cell adds to the haze at each stage of its life. A pale vapour counts as steam."""
    left, nothing = np.linspace(1, 0, SHADES), np.zeros(SHADES, np.int32)
    if texture == Texture.FLAME:
        fading = 1.2 - material.glow  # one that glows stays bright until near its end
        return Puff.changed(nothing, flame=(40 + 215 * left**fading).astype(np.int32))
    if texture == Texture.CLOUD:  # its grain says how deep in the cloud's own shade it lies
        white = np.interp(np.arange(SHADES), (0, 3, 7), (255, 170, 0)).astype(np.int32)
        return Puff.changed(nothing, vapour=nothing + 255, white=white)
    if texture == Texture.BOLT:  # a halo
        halo = (200 * left).astype(np.int32)
        return Puff.changed(nothing, vapour=halo, white=halo)
    if texture != Texture.VAPOUR:
        return nothing
    amount = 255 * np.minimum(0.1 + 1.4 * left, 1)
    paleness = min(max(min(channels(material.colors[0])) - 110, 0) / 110, 1)
    vapour, white = ((amount * share).astype(np.int32) for share in (1, paleness))
    return Puff.changed(nothing, vapour=vapour, white=white)
