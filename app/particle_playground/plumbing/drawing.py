"""Marks the cells on which fixtures show."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..grid.matter import Matter
from .fixtures import Fixture, Pump, Rider, Valve
from .marks import Mark
from .network import Seat

COLLAR_CELLS = 2.6  # how far a meter, pump or valve stands out from its pipe


def draw_marks(
    matter: Matter,
    marks: NDArray[np.uint8],
    pipe: Collection[int],
    fixtures: Sequence[Fixture],
    seats: Mapping[Rider, Seat],
    mouths: Collection[int],
) -> None:
    stride, before = matter.grid.stride, marks.copy()
    channel = np.fromiter(pipe, np.intp)
    marks.fill(Mark.NONE)
    for side in (-1, 1, -stride, stride):
        marks[channel + side] = Mark.RIM
    marks[np.fromiter(mouths, np.intp)] = Mark.NONE
    marks[channel] = Mark.PIPE
    for fixture in fixtures:
        if not isinstance(fixture, Rider):
            marks[np.fromiter(fixture.cells, np.intp)] = fixture.mark
    for rider, seat in seats.items():
        _collar(marks.reshape(-1, stride)[1:-1, 1:-1], rider, seat)
    matter.unseen.reshape(-1)[matter.tiles_of(np.flatnonzero(marks != before))] = 1


def _collar(marks: NDArray[np.uint8], rider: Rider, seat: Seat) -> None:
    """A band round the pipe. A pump's is an arrowhead, and a shut valve's crosses the channel."""
    reach = seat.width / 2 + COLLAR_CELLS
    half, centre = int(reach) + 6, (int(seat.centre.imag), int(seat.centre.real))
    window = tuple(slice(max(at - half, 0), at + half) for at in centre)
    rows, columns = np.indices(marks[window].shape)
    places = (
        columns + window[1].start + 1j * (rows + window[0].start) - seat.centre
    ) / seat.tangent
    along, across = places.real, abs(places.imag)
    if isinstance(rider, Pump):
        along = along * seat.way(rider.direction)
        covered = (along >= -2.5) & (across <= reach + 1.5 - (along + 2.5) * 0.8) & (along <= 6)
    else:
        covered = (abs(along) <= 1.6) & (across <= reach)
    if not isinstance(rider, Valve) or rider.open:
        covered &= marks[window] != Mark.PIPE
    marks[window][covered] = rider.mark
