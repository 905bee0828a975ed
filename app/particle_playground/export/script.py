"""Runs the script that `render` was given, as `python script.py` would."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..world import World
from .tracebacks import report


def run_script(path: Path) -> World:
    """Whatever goes wrong is a ValueError that gives the script's own files and lines."""
    try:
        with _as_program(path):
            names = runpy.run_path(str(path), run_name="__main__")
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise ValueError(f"{path.name} exited with: {ending.code}") from None
        names = _names_at(ending, path)
    except Exception as error:
        raise ValueError(f"{path.name} failed.\n{report(error)}") from None
    world = names.get("world")
    if not isinstance(world, World):
        raise ValueError(f"{path.name} must leave a World in a top-level variable named `world`")
    return world


@contextmanager
def _as_program(path: Path) -> Iterator[None]:
    """The script can import its neighbours, and does not see the command's own arguments."""
    before = sys.argv, sys.path
    sys.argv, sys.path = [str(path)], [str(path.resolve().parent), *sys.path]
    try:
        yield
    finally:
        sys.argv, sys.path = before


def _names_at(ending: SystemExit, path: Path) -> dict[str, Any]:
    frames = (frame for frame, _ in traceback.walk_tb(ending.__traceback__))
    return next(frame.f_globals for frame in frames if frame.f_code.co_filename == str(path))
