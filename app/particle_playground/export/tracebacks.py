"""Tracebacks that show a script's own lines, and none of ours."""

import contextlib
import runpy
import traceback
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def report(error: BaseException) -> str:
    """Python's usual traceback, without the frames of this package or of what calls a script."""
    whole = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = whole
    while link:
        link.stack[:] = [frame for frame in link.stack if not _is_machinery(frame.filename)]
        link = link.__cause__ or link.__context__
    return "".join(whole.format()).rstrip()


def _is_machinery(filename: str) -> bool:
    is_ours = Path(filename).is_relative_to(PACKAGE)
    is_caller = filename in (runpy.__file__, contextlib.__file__)
    return is_ours or is_caller or filename.startswith("<frozen ")
