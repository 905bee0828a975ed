"""Marks the cells on which fixtures show. Each kind has a shape of its own, as well as a colour."""

import math
from collections.abc import Collection, Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..common.borders import bordered_places
from ..common.portable_math import cos, sin
from ..grid.matter import Matter
from ..grid.offsets import DOWN, LEFT, RIGHT, UP
from .cells import flat_step
from .fixtures import (
    Attractor,
    Cooler,
    Fan,
    Fixture,
    Heater,
    Hinge,
    InlineFixture,
    Pump,
    Sink,
    Source,
    Valve,
)
from .layout import Node
from .marks import Mark
from .network import Network, Seat

Marks = NDArray[np.uint8]  # [y, x], without the grid's border
Places = tuple[NDArray[np.intp], NDArray[np.intp]]  # ys and xs

HOUSING_CELLS = 4  # how far a meter, pump or valve stands out from its pipe
FEWEST_FAN_CELLS = 20  # a smaller fan is drawn larger than it is, to make room for its arrow
ARROWS_RADIUS = 7  # round a motor
PULLING = Mark.PULL_DARK, Mark.PULL_DIM, Mark.PULL_LIT, Mark.PULL_BRIGHT
REPELLING = Mark.REPEL_DARK, Mark.REPEL_DIM, Mark.REPEL_LIT, Mark.REPEL_BRIGHT
RESTING = Mark.FACE, Mark.CASING, Mark.RIM_SHADED, Mark.PUMP_OFF
RIMS = {RIGHT: Mark.RIM_SHADED, DOWN: Mark.RIM_SHADED, LEFT: Mark.RIM, UP: Mark.RIM_LIT}


def draw_marks(
    matter: Matter,
    bordered: NDArray[np.uint8],
    channel: NDArray[np.intp],
    fixtures: Sequence[Fixture],
    network: Network,
) -> None:
    marks = bordered.reshape(-1, matter.grid.stride)[1:-1, 1:-1]
    bordered.fill(Mark.NONE)
    _pipe(bordered, marks, channel, network.open_ends)
    for fixture in fixtures:
        places = _places(marks, fixture.cells)
        if isinstance(fixture, Source):
            _port(marks, places, Mark.SOURCE, Mark.PUMP_OFF if fixture.is_idle else Mark.SOURCE_RIM)
        elif isinstance(fixture, Sink):
            _port(marks, places, Mark.SINK, Mark.SINK_RIM)
        elif isinstance(fixture, Heater) and fixture.is_idle:
            _coil(marks, places, Mark.CASING, Mark.PUMP_OFF)
        elif isinstance(fixture, Cooler):
            _coil(marks, places, Mark.COOLER, Mark.COOLER_COIL)
        elif isinstance(fixture, Heater):
            _coil(marks, places, Mark.HEATER, Mark.HEATER_COIL)
        elif isinstance(fixture, Fan):
            _fan(marks, places, fixture)
        elif isinstance(fixture, Hinge):
            _hinge(marks, places, fixture)
        elif isinstance(fixture, Attractor):
            _attractor(marks, places, fixture)
    for fixture, seat in network.seats.items():
        _housing(marks, fixture, seat)


def _places(marks: Marks, cells: Collection[int]) -> Places:
    xs, ys = bordered_places(np.fromiter(cells, np.intp), marks.shape[1] + 2)
    return ys, xs


def _inside(marks: Marks, places: Places) -> Places:
    ys, xs = places
    inside = (ys >= 0) & (ys < marks.shape[0]) & (xs >= 0) & (xs < marks.shape[1])
    return ys[inside], xs[inside]


def _stamp(marks: Marks, places: Places, mark: Mark) -> None:
    marks[_inside(marks, places)] = mark


def _grown(places: Places, reach: int) -> Places:
    dy, dx = _disc(reach)
    return places[0] + dy, places[1] + dx


@cache
def _disc(reach: int) -> NDArray[np.intp]:
    """A column of its ys, and one of its xs."""
    steps = product(range(-reach, reach + 1), repeat=2)
    return np.array([(y, x) for y, x in steps if y * y + x * x <= reach * (reach + 1)]).T[..., None]


def _grow(marks: Marks, places: Places, mark: Mark, reach: int) -> None:
    _stamp(marks, _grown(places, reach), mark)


def _pipe(
    bordered: NDArray[np.uint8], marks: Marks, channel: NDArray[np.intp], open_ends: list[Node]
) -> None:
    """Lit from above, with a brass lip round each open end."""
    stride = marks.shape[1] + 2
    for way, rim in RIMS.items():
        bordered[channel + flat_step(way, stride)] = rim
    rows = bordered.reshape(-1, stride)
    rows[[0, -1]] = rows[:, [0, -1]] = Mark.NONE
    mouths = _places(marks, [cell for end in open_ends for cell in end.mouth])
    lips = _inside(marks, _grown(mouths, 2))
    marks[lips] = np.where(marks[lips], Mark.FLANGE, Mark.NONE)
    _stamp(marks, mouths, Mark.NONE)
    bordered[channel] = Mark.PIPE


def _port(marks: Marks, places: Places, core: Mark, rim: Mark) -> None:
    """A lone cell gets a wider rim, or it would be lost."""
    if len(places[0]) == 1:
        _grow(marks, places, rim, 2)
        _grow(marks, places, core, 1)
    else:
        _grow(marks, places, rim, 1)
        marks[places] = core


def _coil(marks: Marks, places: Places, body: Mark, wire: Mark) -> None:
    _grow(marks, places, Mark.CASING, 1)
    marks[places] = np.where(places[1] % 3 == 0, wire, body)


def _fan(marks: Marks, places: Places, fan: Fan) -> None:
    """Chevrons point the way that it blows, and its rim is bright on that side. Off, it is grey."""
    if len(places[0]) < FEWEST_FAN_CELLS:
        places = _inside(marks, _grown(places, 2))
    angle = math.radians(fan.direction)
    centre, way = complex(places[1].mean(), places[0].mean()), complex(cos(angle), -sin(angle))

    def seen_by_fan(cells: Places) -> NDArray[np.complex128]:
        return np.asarray((cells[1] + 1j * cells[0] - centre) / way).round(6)

    rim = _inside(marks, _grown(places, 1))
    front, back = (Mark.FAN, Mark.FAN_BACK) if fan.is_running else (Mark.PUMP_OFF, Mark.PUMP_OFF)
    marks[rim] = np.where(seen_by_fan(rim).real > 0, front, back)
    along, across = seen_by_fan(places).real, seen_by_fan(places).imag
    depth = float(np.ptp(along)) + 1
    arm = max(min(depth, float(np.ptp(across)) + 1) / 2, 3)  # a long fan has a row of chevrons
    aside = abs((across + arm) % (2 * arm) - arm)
    ahead = along + aside - arm * 0.35  # of the middle chevron
    is_chevron = abs(abs(ahead) - (depth / 6 if depth > 14 else 0)) <= max(depth / 16, 1)
    is_chevron &= aside < arm * 0.68
    marks[places] = np.where(
        is_chevron, Mark.ARROW if fan.is_running else Mark.PUMP_OFF, Mark.FAN_HUB
    )


def _hinge(marks: Marks, places: Places, hinge: Hinge) -> None:
    """A brass bolt. A motor has two arrows round it."""
    ys, xs = places
    _grow(marks, places, Mark.CASING, 3)
    _grow(marks, places, Mark.HINGE, 2)
    _grow(marks, (ys - 1, xs - 1), Mark.HINGE_LIT, 1)
    _stamp(marks, places, Mark.CASING)
    if hinge.speed:
        dys, dxs = np.mgrid[-10:11, -10:11]
        round_it, aside = np.arctan2(dys, dxs) % math.pi, abs(np.hypot(dys, dxs) - ARROWS_RADIUS)
        is_arrow = aside < np.where(round_it < 1.5, 0.75, 3.6 * (2.45 - round_it))
        cells = ys[0] + dys[is_arrow], xs[0] + dxs[is_arrow] * (1 if hinge.speed < 0 else -1)
        _grow(marks, cells, Mark.CASING, 1)
        _stamp(marks, cells, Mark.PUMP_OFF if hinge.is_idle else Mark.ARROW)


def _attractor(marks: Marks, places: Places, attractor: Attractor) -> None:
    """Two arms wind inwards the way that it swirls. With no swirl, they close into rings."""
    away = places[1] - attractor.x + 1j * (attractor.y - places[0])
    out = abs(away) / max(float(abs(away).max()), 1)  # from 0 at its centre to 1 at its rim
    if attractor.swirl:
        arms = np.cos(2 * np.angle(away) + math.copysign(9, attractor.swirl) * out)
    else:
        arms = np.cos(13 * out)
    light = (0.5 + 0.5 * arms) * (1.25 - 0.65 * out) + (1 - 4 * out).clip(0) * 2
    shade = np.where(out > 0.89, 2, (light.round(4) * 4).clip(0, 3).astype(np.intp))
    shades = REPELLING if attractor.strength < 0 else PULLING
    marks[places] = np.array(shades if attractor.is_running else RESTING)[shade]


def _housing(marks: Marks, fixture: InlineFixture, seat: Seat) -> None:
    """A meter is a ring, a pump a ring with an arrow, and a valve a bow tie, barred when shut."""
    radius = seat.width / 2 + HOUSING_CELLS
    half, centre = int(radius) + 3, (round(seat.centre.imag), round(seat.centre.real))
    rows, columns = (slice(max(at - half, 0), at + half + 1) for at in centre)
    window = marks[rows, columns]
    ys, xs = np.indices(window.shape)
    places = (xs + columns.start - centre[1] + 1j * (ys + rows.start - centre[0])) / seat.tangent
    along, across, wall = places.real, abs(places.imag), window != Mark.PIPE
    if isinstance(fixture, Valve):
        tie = (abs(along) <= radius) & (across <= seat.width / 2 + 1 + abs(along) * 3.5 / radius)
        window[tie & wall] = Mark.VALVE_SHUT if fixture.is_shut else Mark.VALVE
        window[(abs(along) <= 1) & (across <= radius) & fixture.is_shut] = Mark.ARROW
        return
    disc = abs(places) <= radius + 0.3
    ring = disc & (abs(places) > radius - 1.5)
    window[disc & wall] = Mark.CASING
    if isinstance(fixture, Pump):
        ahead = along * seat.way(fixture.direction) + across - radius * 0.4
        window[disc & (abs(ahead) <= 1.1)] = Mark.ARROW if fixture.is_running else Mark.PUMP_OFF
        window[ring] = Mark.PUMP if fixture.is_running else Mark.PUMP_OFF
    else:
        window[ring | (disc & wall & (abs(along) <= 0.6))] = Mark.METER
