"""The marks of the components: a disc with a symbol, which is bright while it is on."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_places
from ..common.portable_math import cos, sin
from .components import Component, Gate
from .marks import Mark

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]

COLORS = {  # off and on
    "switch": (Mark.VALVE_SHUT, Mark.VALVE),
    "sensor": (Mark.SENSOR, Mark.SENSOR_ON),
    "thermostat": (Mark.THERMOSTAT, Mark.THERMOSTAT_ON),
    "inverter": (Mark.INVERTER, Mark.INVERTER_ON),
    "delay": (Mark.DELAY, Mark.DELAY_ON),
    "crossing": (Mark.RIM, Mark.RIM),
}


def draw_component(bordered: NDArray[np.uint8], stride: int, component: Component) -> None:
    direction = 45 * round(component.direction / 45) if isinstance(component, Gate) else 0
    centre, cells = (component.x, component.y), frozenset(component.cells)
    places, marks = _marks(component.kind, component.is_on, direction, centre, cells, stride)
    bordered[places] = marks


@lru_cache(maxsize=1024)
def _marks(
    kind: str,
    is_on: bool,
    direction: float,
    centre: tuple[int, int],
    cells: frozenset[int],
    stride: int,
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    places, angle = np.fromiter(cells, np.intp), math.radians(direction)
    xs, ys = bordered_places(places, stride)
    away = (xs - centre[0] + 1j * (ys - centre[1])) / complex(cos(angle), -sin(angle))
    radius = max(float(abs(away).max()), 1)
    usual = (away * (math.hypot(6, 2) / radius)).round(4)  # as if it were of the usual size
    is_rim = abs(away).round(4) > radius - max(radius / 7, 0.95)
    is_symbol = _symbol(kind, usual.real, usual.imag) & ~is_rim
    color, face = COLORS[kind][is_on], Mark.FAN_HUB if kind == "sensor" else Mark.FACE
    if kind == "switch" and is_on:  # a lit button
        return places, np.where(is_symbol, Mark.ARROW, np.where(is_rim, color, Mark.FACE_ON))
    rim = Mark.RIM_SHADED if kind in ("inverter", "delay", "crossing") else color
    return places, np.where(is_symbol, color, np.where(is_rim, rim, face))


def _symbol(kind: str, x: Field, y: Field) -> Mask:
    """x runs the way that it points."""
    aside, radius = abs(y), np.hypot(x, y)
    match kind:
        case "switch":
            is_arc = (abs(radius - 3.05) < 0.6) & ((y > -1.5) | (abs(x) > 1.5))
            found = is_arc | ((abs(x) < 0.5) & (abs(y + 2) < 2.5))
        case "sensor":
            found = (radius < 1.5) | ((np.minimum(abs(x), aside) < 0.5) & (radius > 3.5))
        case "thermostat":
            is_stem = (abs(x) < 0.5) & (aside < 4.5)
            is_scale = (abs(x - 2) < 0.5) & (abs(abs(y + 2) - 1) < 0.5)
            found = is_stem | is_scale | (np.hypot(x, y - 2.5) < 1.85)
        case "inverter":
            is_triangle = (x > -3.5) & (aside <= (1.6 - x) * 0.7)
            found = is_triangle | (abs(np.hypot(x - 3, y) - 1.2) < 0.5)
        case "delay":
            found = (abs(abs(x + aside - 1.5) - 2) < 0.9) & (aside < 3.5)
        case _:  # one wire over another
            found = (aside < 1.5) | ((abs(x) < 1.5) & (aside > 2.5))
    return np.asarray(found)
