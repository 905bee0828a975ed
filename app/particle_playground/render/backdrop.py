"""What shows where there is nothing: a sky, a plain colour, or the page behind.

A transparent picture is drawn on black with premultiplied alpha, and divided by it last of all.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common.colors import Color, channels, packed, rgb
from ..common.scenery import DAY, NIGHT, TRANSPARENT
from ..kernel import entry, independent, kernel
from .canvas import DEPTHS, SHADES, Canvas
from .frame import Box, Frame, patch_at, pixel_at
from .looks import dithered_sky, night_sky
from .pixels import alpha_of, with_alpha

DAY_SKY = ("#3f7fd0", "#5597de", "#7bb4e8", "#a9d0ee", "#dce6e4")
DARK, PALE = 48, 150  # a background's brightest channel, between which light turns into paint
NEARLY_WHITE, WHITE_LOSS = 150, 56  # its faintest channel; and the most `Frame.greying`
BLUISH = np.array([1.1, 0.85, 0.5])  # as snow is in the shade
DAYLIGHT_GAMMA = 0.8  # lifts the shade in materials
DAYLIGHT_GLOW = 0.3  # of the glow that a fire throws by night


class Backdrop(NamedTuple):
    rows: NDArray[np.int32]  # four dithered colours for each
    hiding: int = 0  # these two are a `Frame`'s
    greying: int = 0
    gamma: float = 1

    @property
    def glow(self) -> float:
        return 1 - (1 - DAYLIGHT_GLOW) * self.hiding / 256

    def relight(self, canvas: Canvas, materials: int) -> None:
        """Tables of colours that have just been filled for the night."""
        if not self.hiding:
            return
        palette = _levels(canvas.palette)[: materials * SHADES * DEPTHS]
        shares, loss = (palette / 255) ** self.gamma, self.greying / 256 * BLUISH
        palette[:] = 255 * shares * (1 - loss * shares.min(axis=1, keepdims=True) ** 4)
        _levels(canvas.vapours)[:] = _levels(canvas.vapours) * (1 - loss)


def _levels(colors: Any) -> NDArray[np.uint8]:
    return np.asarray(colors).view(np.uint8).reshape(-1, 4)[:, :3]


def backdrop(background: str, height: int) -> Backdrop:
    heights = np.linspace(0, 1, height) ** 1.3
    if background == NIGHT:
        return Backdrop(night_sky(heights))
    if background == DAY:
        return Backdrop(dithered_sky(heights, DAY_SKY), 256, gamma=DAYLIGHT_GAMMA)
    if background == TRANSPARENT:
        return Backdrop(np.zeros((height, 4), np.int32), 256, WHITE_LOSS)
    hiding = np.interp(max(channels(background)), (DARK, PALE), (0, 256))
    greying = np.interp(min(channels(background)), (NEARLY_WHITE, 220), (0, WHITE_LOSS))
    rows = np.full((height, 4), packed(background), np.int32)
    return Backdrop(rows, int(hiding), int(greying), 1 - (1 - DAYLIGHT_GAMMA) * hiding / 256)


@entry
def straighten(frame: Frame, shown: Frame) -> None:
    """Into `shown`, wherever either has a patch marked as painted. That clears its own marks."""
    for top in range(0, frame.height, frame.patch):
        for left in range(0, frame.width, frame.patch):
            patch = patch_at(frame, left, top)
            if frame.painted[patch] | shown.painted[patch]:
                shown.painted[patch] = 0
                box = Box(left, top, left + frame.patch, top + frame.patch).clipped(frame)
                for y in range(box.top, box.bottom):
                    for at in independent(pixel_at(frame, left, y), pixel_at(frame, box.right, y)):
                        shown.pixels[at] = straightened(frame.pixels[at])


@kernel
def straightened(pixel: int) -> int:
    alpha = alpha_of(pixel)
    if alpha in (0, 255):
        return pixel if alpha else 0
    color, gain = Color(pixel), 255 * 256 // alpha
    red, green, blue = color.red * gain >> 8, color.green * gain >> 8, color.blue * gain >> 8
    return with_alpha(rgb(min(red, 255), min(green, 255), min(blue, 255)), alpha)
