"""Functions that a kernel may call, and that the compiler knows by name."""

from contextvars import ContextVar

IS_IN_SCHEDULE = ContextVar("is_in_schedule", default=False)  # for the interpreter


def in_schedule() -> bool:
    """Whether a schedule is running. Compiled, it is a constant, and the other way is left out."""
    return IS_IN_SCHEDULE.get()


def independent(start: int, stop: int | None = None, /, *, simd: bool = True) -> range:
    """A `range` whose turns may be taken in any order, or all at once. See docs/kernels.md."""
    return range(start) if stop is None else range(start, stop)


def add_bytes(first: int, second: int) -> int:
    """Add each byte of an int to its fellow in another, stopping at 255."""
    pairs = zip(first.to_bytes(4, signed=True), second.to_bytes(4, signed=True), strict=True)
    return int.from_bytes(bytes(min(a + b, 255) for a, b in pairs), signed=True)
