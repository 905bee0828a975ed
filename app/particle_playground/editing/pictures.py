"""A picture, rebuilt from the materials nearest to its colours."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..common.colors import ramp
from ..common.shapes import Shape
from ..grid.catalog import MATERIALS
from ..grid.cell import AIR, GRAINS
from ..grid.creatures import CREATURES
from ..grid.flora import FLORA
from ..grid.material import Material, Phase, Trait
from ..world import World

DARKEST = 28  # of 255: a pixel with no channel above this is dark
MOST_SAMPLES = 3  # pixels along each side of a cell that are averaged
LEVEL_BITS = 5  # of each channel, when looking up the nearest colour
CHANNEL_WEIGHTS = (3, 4, 2)  # the eye's, roughly
RESTLESS = {"acid", "seed", "shoot", "rocket", "beads", "cloner", "thermite"}
CRUMBS = {"rubble", "shards", "splinters", "scrap"}  # like their solids, but they would fall


def from_picture(world: World, picture: NDArray[np.uint8]) -> None:
    """Fit an RGBA array [y, x, 4] into the world, at its bottom centre. Air changes nothing."""
    is_bytes = isinstance(picture, np.ndarray) and picture.dtype == np.uint8
    if not (is_bytes and picture.ndim == 3 and picture.shape[2] == 4 and picture.size):
        raise ValueError("picture must be a uint8 array [y, x, 4] with at least one pixel")
    scale = min(world.height / picture.shape[0], world.width / picture.shape[1])
    height, width = (max(round(side * scale), 1) for side in picture.shape[:2])
    colors, opaque = _resampled(picture, height, width)
    filled = _figure(opaque, colors.max(axis=2) <= DARKEST)
    cells = _nearest()[tuple(np.moveaxis(colors >> 8 - LEVEL_BITS, 2, 0))]
    shape = Shape((world.width - width) // 2, world.height - height, filled)
    world.matter.replace_cells(shape, cells[filled])
    world.matter.heat[shape.window][filled] = world.matter.piece[shape.window][filled] = 0
    world.matter.wake(shape)


def _figure(opaque: NDArray[np.bool_], dark: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """What is not background. Black is background too, unless it is drawn on a clear one."""
    lit, rim = opaque & ~dark, np.ones_like(opaque)
    rim[1:-1, 1:-1] = False
    is_cut_out = (~opaque)[rim].sum() > (opaque & dark)[rim].sum()
    is_silhouette = not lit.any() and not opaque.all()
    figure = opaque if is_cut_out or is_silhouette else lit
    if not figure.any():
        cause = "black" if opaque.any() else "transparent, or its lines are thinner than a cell"
        raise ValueError(f"the picture makes no cells: it is all {cause}")
    return figure


def _resampled(
    picture: NDArray[np.uint8], height: int, width: int
) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """Each cell's mean colour, in which clear pixels have no say, and whether it is opaque."""
    pixels = np.zeros((height, width, 4), np.float32)
    samples = min(math.ceil(picture.shape[0] / height), MOST_SAMPLES)
    for down, across in product((np.arange(samples) + 0.5) / samples, repeat=2):
        rows = ((np.arange(height) + down) * picture.shape[0] / height).astype(np.intp)
        columns = ((np.arange(width) + across) * picture.shape[1] / width).astype(np.intp)
        sample = picture.take(rows, axis=0).take(columns, axis=1).astype(np.float32)
        sample[..., :3] *= sample[..., 3:]
        pixels += sample
    colors = pixels[..., :3] / np.maximum(pixels[..., 3:], 1)
    return np.rint(colors).astype(np.uint8), pixels[..., 3] >= 128 * samples**2


def _is_calm(material: Material) -> bool:
    """It does not burn, eat or grow over its neighbours, nor go off all at once at a spark."""
    is_explosive = material.fuel is not None and material.fuel.flammability >= 0.5
    changes = material.life or material.celsius is not None or Trait.ELECTRIC in material.traits
    is_alive = material in (*FLORA, *CREATURES)
    return not (is_explosive or changes or is_alive or material.name in RESTLESS)


def _nearest() -> NDArray[np.int32]:
    """The cell that looks most like each colour, by its levels of red, green and blue."""
    levels = (np.arange(1 << LEVEL_BITS, dtype=np.float32) + 0.5) * (256 >> LEVEL_BITS)
    channels = np.ix_(levels, levels, levels)
    cells = np.full((len(levels),) * 3, AIR.bits, np.int32)
    least = np.full(cells.shape, np.inf, np.float32)
    for number, material in enumerate(MATERIALS):
        if material.phase <= Phase.GAS or not _is_calm(material) or material.name in CRUMBS:
            continue
        shades = ramp(material.colors, GRAINS).tolist()
        # In a pattern the grain has little say, so the material looks like its middle shade.
        for grain in range(GRAINS) if material.texture == "grain" else [GRAINS // 2]:
            distance = sum(
                weight * (channel - (shades[grain] >> 8 * n & 255)) ** 2
                for n, (channel, weight) in enumerate(zip(channels, CHANNEL_WEIGHTS, strict=True))
            )
            cells[distance < least] = AIR.but(material=number, grain=grain).bits
            least = np.minimum(least, distance)
    return cells
