"""What turns that are taken all at once leave for the CPU, as they can share no queue.

A note lies with the cell that it is about, so the order of the turns makes no difference to it.
"""

from ..kernel import Bits, Packed, kernel, rare
from .state import Event, Grid

STRIP = 8  # cells that share an int


class Notes(Packed):
    """A bit for each cell of a strip."""

    postponed = Bits(0, STRIP)  # its turn reaches too far, or needs a queue
    removed = Bits(STRIP, STRIP)  # a solid has gone


class Report(Packed):
    """An event that is only for show. A strip keeps the greatest."""

    place = Bits(0, 3)
    material = Bits(3, 8)
    size = Bits(11, 8)
    event = Bits(19, 4)
    is_there = Bits(23, 1)


@kernel
def leave_note(grid: Grid, at: int, note: Notes) -> None:
    """`note` is as for a strip's first cell."""
    grid.notes[at // STRIP] |= note.bits << at % STRIP


@rare
def leave_report(grid: Grid, at: int, event: Event, material: int, size: int) -> None:
    new = Report().but(place=at % STRIP, material=material, size=size, event=event, is_there=1)
    grid.reports[at // STRIP] = max(grid.reports[at // STRIP], new.bits)
