"""The ways from a cell to its neighbours. x runs right, and y down."""

from typing import NamedTuple

from ..kernel import kernel


class Offset(NamedTuple):
    dx: int
    dy: int


@kernel
def _across(eighths: int) -> int:
    # Without `or` and `and`, which are branches: a way picked by chance could not be predicted.
    return int((eighths + 1) % 8 < 3) - int((eighths + 5) % 8 < 3)


@kernel
def around(n: int) -> Offset:
    """The eight neighbours, clockwise from the right, and round again for larger `n`."""
    return Offset(_across(n), _across(n + 6))


@kernel
def side(n: int) -> Offset:
    """The same for the four that share a side."""
    return around(2 * n)


RIGHT, DOWN, LEFT, UP = SIDES = side(0), side(1), side(2), side(3)
AROUND = tuple(around(n) for n in range(8))
