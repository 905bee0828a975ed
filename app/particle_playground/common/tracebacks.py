"""Tracebacks with only the frames that their reader wrote."""

from collections.abc import Callable
from traceback import TracebackException


def with_only(is_shown: Callable[[str], object], error: BaseException) -> TracebackException:
    """`is_shown` is given each frame's file name, in the errors that led to this one too."""
    whole = TracebackException.from_exception(error)
    link: TracebackException | None = whole
    while link:
        link.stack[:] = [frame for frame in link.stack if is_shown(frame.filename)]
        link = link.__cause__ or link.__context__
    return whole
