"""Runs a page author's or a visitor's own Python against a world. No link or file reaches this."""

import ast
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ..live.hooks import ONLY_ADDS
from ..particles.effect import Effect
from ..rules.pasting import retyped
from ..world import World
from .transcript import FILE, ScriptError, Transcript, listed, shortened


class Console:
    """Names that one script defines are there for the next."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {"World": World, "Effect": Effect, "__name__": "__main__"}
        self.transcript = Transcript()
        self._shown_file = ""  # of the script that is in the editor

    def run(self, source: str, world: World) -> tuple[object, World]:
        """Returns the last expression's value as plain data, and the world that `world` names."""
        file = listed(source := source.removeprefix("\ufeff"))
        with Transcript().warning():
            return self._guard(lambda: _plain(self._evaluate(source, file)), world, file)

    def transcribe(self, source: str, world: World) -> tuple[dict[str, object], World]:
        """The same for a person to read: what it printed, and then its value or its traceback."""
        file = self._shown_file = listed(source := source.removeprefix("\ufeff"))
        self.transcript = Transcript()
        value, world = self.call(lambda: _shown(self._evaluate(source, file)), world)
        return ({} if value is None else {"value": value}) | self.transcript.take(), world

    def call(self, function: Callable[[], object], world: World) -> tuple[object, World]:
        """What it prints or raises goes into the transcript."""
        with self.transcript.listening():
            return self._guard(function, world, self._shown_file)
        return None, world

    def _guard(
        self, function: Callable[[], object], world: World, file: str
    ) -> tuple[object, World]:
        """The name `world` is only lent, so that a world which is replaced can be freed."""
        self.names["world"], token = world, ONLY_ADDS.set(True)
        try:
            value, left = function(), self.names.get("world")
            return value, left if isinstance(left, World) else world
        except BaseException as error:
            raise ScriptError(error, file) from None
        finally:
            self.names.pop("world", None)
            ONLY_ADDS.reset(token)

    def _evaluate(self, source: str, file: str) -> object:
        tree = _parsed(source)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, file, "exec"), self.names)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), file, "eval"), self.names)
        return None


def _parsed(source: str) -> ast.Module:
    """What Python cannot read as it stands may have been pasted, or indented as a whole."""
    with suppress(SyntaxError):
        return ast.parse(source, FILE)
    return ast.parse(textwrap.dedent(retyped(source)), FILE)


def _shown(value: object) -> str:
    return "" if value is None else shortened(repr(value))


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
