"""Runs a page author's or a visitor's own Python against a world."""

import ast
import linecache
import traceback
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..particles.effect import Effect
from ..world import World

FILE = "<script>"


class ScriptError(Exception):
    """Its message is the script's traceback."""


class Console:
    """Names that one script defines are there for the next."""

    def __init__(self) -> None:
        self._names: dict[str, Any] = {"World": World, "Effect": Effect, "__name__": "__main__"}

    def run(self, source: str, world: World) -> tuple[object, World]:
        """Returns the last expression's value as plain data, and the world that `world` names."""
        self._names["world"] = world
        linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
        try:
            tree = ast.parse(source, FILE)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, FILE, "exec"), self._names)
            value = None
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), FILE, "eval"), self._names)
            left = self._names.get("world")
            return _plain(value), left if isinstance(left, World) else world
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [frame for frame in report.stack if frame.filename == FILE]
            raise ScriptError("".join(report.format()).rstrip()) from None
        finally:
            self._names.pop("world", None)


def _plain(value: object) -> object:
    match value:
        case np.ndarray() | np.generic():
            return value.tolist()
        case None | bool() | int() | float() | str() | bytes():
            return value
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple() | set() | range():
            return [_plain(item) for item in value]
    return repr(value)
