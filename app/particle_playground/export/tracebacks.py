"""Tracebacks that show a script's own lines, and none of ours."""

import contextlib
import runpy
from pathlib import Path

from ..common.tracebacks import with_only

PACKAGE = Path(__file__).parents[1]


def report(error: BaseException) -> str:
    """Python's usual traceback, without the frames of this package or of what calls a script."""
    whole = with_only(lambda filename: not _is_machinery(filename), error)
    return "".join(whole.format()).rstrip()


def _is_machinery(filename: str) -> bool:
    is_ours = Path(filename).is_relative_to(PACKAGE)
    is_caller = filename in (runpy.__file__, contextlib.__file__)
    return is_ours or is_caller or filename.startswith("<frozen ")
