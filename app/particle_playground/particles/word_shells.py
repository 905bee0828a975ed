"""Shells whose stars fly to their places in a picture or some words, hang there, and then fall."""

import math

import numpy as np

from ..common import pictures
from ..common.pictures import Pixels
from ..common.portable_math import exp
from ..common.units import TICK_SECONDS
from .effect import PATTERN_PIXELS, Effect
from .figured import lit, stars

MOST_STARS, PICTURE_STARS = 4000, 1400
TEXT_STARS, LEAST_FONT, LARGEST_FONT = 1700, 15, 28  # what a font's size is chosen to give
STARS_A_LETTER = 0.2  # times the square of the font's size
WIDEST_PITCH = 2.6  # cells between stars
FALLING = Effect(
    count=1, speed=7, lifetime=1.3, variety=0.5, gravity=0.3, drag=1.5, size=0.7, end_size=0.4,
    fade=0.9, flicker=0.4, bounce=0.4, ignites=True,
)  # fmt: skip
HANGING = Effect(
    lifetime=4.2, variety=0.1, gravity=0.02, drag=4.5, sprite="glow", end_size=0.9, fade=0.03,
    flicker=0.25, bounce=0.4, ignites=True, child=FALLING,
)  # fmt: skip


def words(text: object, aspect: float) -> Pixels:
    from ..common import lettering  # late: few worlds have any

    clean = lettering.cleaned("text", text)
    size = math.sqrt(TEXT_STARS / STARS_A_LETTER / max(lettering.width_of(clean), 1))
    size = min(max(round(size), LEAST_FONT), LARGEST_FONT)
    return lettering.lettered("text", lettering.wrapped(clean, aspect), size)


def shell(pixels: Pixels, room: tuple[float, float], drag: float, most: int) -> Effect:
    """As large as fits the room, with about `most` stars at most. `drag` is the world's."""
    pixels = pictures.trimmed(pixels)
    if pixels.size and (found := np.count_nonzero(lit(pixels))) > most:
        pixels = pictures.scaled(pixels, math.sqrt(most / found))
    picture = pictures.fitted("pattern", pixels, PATTERN_PIXELS)
    height, width, _ = pictures.decode(picture).shape
    pitch = min(room[0] / width, room[1] / height, WIDEST_PITCH * max(24 / max(width, height), 1))
    kept = exp(-(HANGING.drag + drag) * TICK_SECONDS)
    coasting_seconds = TICK_SECONDS * kept / (1 - kept)
    return HANGING.but(
        pattern=picture,
        count=len(stars(picture, ()).x),
        speed=round(pitch * max(width, height) / 2 / coasting_seconds, 3),
        size=round(min(max(0.5 * pitch, 0.4), 2), 3),
    )
