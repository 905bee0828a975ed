"""Narrows a row down, in SIMD, to the stretch that a slower loop has to go through."""

from collections.abc import Callable
from typing import TypeVar

from ..kernel import independent, inlined

One = TypeVar("One")
Other = TypeVar("Other")


@inlined
def extent(
    start: int, stop: int, test: Callable[[One, Other, int], bool], one: One, other: Other
) -> tuple[int, int]:
    """The least range that holds every place which passes the test. It may be empty."""
    first, end = stop, start
    for at in independent(start, stop):
        passes = test(one, other, at)
        first = min(first, at if passes else stop)
        end = max(end, at + 1 if passes else start)
    return first, end
