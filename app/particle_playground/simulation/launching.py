"""Turns what `World.launch` is given into a shot. Words and pictures are sized to fit the sky."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from ..common import checks, pictures
from ..common.settings import Colors
from ..particles import shells, show
from ..particles.effect import Effect
from ..particles.flight import flight
from .cues import Shot

if TYPE_CHECKING:
    from .simulation import Simulation

FLATTEST = 10  # degrees from the ground
SKY_FILLED, TALLEST = 0.92, 0.5  # of the room round a burst; of the world's height
LEAST_ROOM = 0.3  # of the world's width and height
PICTURE_CELLS = 130


def shot(simulation: "Simulation", aim: Shot, pattern: object, color: object, text: object) -> Shot:
    is_random = isinstance(color, str) and color.lower() == "random"
    colors = () if is_random else Colors("", most=2).check("color", color)
    if text is None and isinstance(pattern, str) and not pattern.isascii():
        text = pattern  # an emoji
    if text is None and isinstance(pattern, Effect):
        simulation.check_landings(pattern)
        return replace(aim, pattern=shells.as_shell(pattern))
    if text is None and isinstance(pattern, str) and not pictures.is_picture(pattern):
        return replace(
            aim, pattern=checks.choice("pattern", pattern, shells.PATTERNS), colors=colors
        )
    from ..particles import word_shells  # late: few worlds have any

    aim, room = _with_room(simulation, aim)
    if text is not None:
        pixels, most = word_shells.words(text, room[0] / room[1]), word_shells.MOST_STARS
    else:
        is_text = isinstance(pattern, str)
        pixels = pictures.decode(pattern) if is_text else pictures.from_array("pattern", pattern)
        most = word_shells.PICTURE_STARS
        room = min(room[0], PICTURE_CELLS), min(room[1], PICTURE_CELLS)
    shell = word_shells.shell(pixels, room, simulation.forces.drag, most)
    colors = colors or show.random_colors(simulation.particles.dice)
    return replace(aim, pattern=shell.but(palette=colors))


def _with_room(simulation: "Simulation", aim: Shot) -> tuple[Shot, tuple[float, float]]:
    """A burst that would be too near an edge is moved in from it."""
    width, height = simulation.size
    y = _inside(aim.y - aim.height, height)
    climb = max(aim.y - y, 0)
    across = flight(climb, aim.angle, simulation.forces).across
    start, _ = simulation.within(_inside(aim.x + across, width) - across, 0)
    x = _inside(start + across, width)
    room = 2 * min(x, width - x), min(2 * min(y, height - y), TALLEST * height)
    moved = replace(aim, x=start, y=max(aim.y, y), height=climb)
    return moved, (SKY_FILLED * room[0], SKY_FILLED * room[1])


def _inside(place: float, side: int) -> float:
    return min(max(place, LEAST_ROOM / 2 * side), (1 - LEAST_ROOM / 2) * side)


def angle_to(simulation: "Simulation", across: float, height: float) -> float:
    """At which a rocket bursts so far to the side."""
    if not across:
        return 90
    at_45 = flight(height, 45, simulation.forces).across
    return min(max(math.degrees(math.atan2(at_45, across)), FLATTEST), 180 - FLATTEST)
