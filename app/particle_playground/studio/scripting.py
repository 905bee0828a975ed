"""Runs a page author's or a visitor's own Python against a world. No link or file reaches this."""

import ast
import io
import linecache
import sys
import textwrap
import traceback
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

from ..particles.effect import Effect
from ..rules.pasting import retyped
from ..world import World

FILE = "<script>"
MAX_SHOWN_LETTERS = 20_000


class ScriptError(Exception):
    """Its message is the script's traceback."""

    def __init__(self, error: BaseException) -> None:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename == FILE]
        super().__init__("".join(report.format()).rstrip())
        unparsed = error.lineno if isinstance(error, SyntaxError) else None
        self.line = report.stack[-1].lineno if report.stack else unparsed


class _Tail(io.StringIO):
    """Keeps only the end of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        if self.tell() > 2 * MAX_SHOWN_LETTERS:
            end = _shortened(self.getvalue())
            self.seek(0)
            self.truncate()
            super().write(end)
        return super().write(text)


class Console:
    """Names that one script defines are there for the next."""

    def __init__(self) -> None:
        self._names: dict[str, Any] = {"World": World, "Effect": Effect, "__name__": "__main__"}

    def run(self, source: str, world: World) -> tuple[object, World]:
        """Returns the last expression's value as plain data, and the world that `world` names."""
        return self._run(source, world, _plain)

    def transcribe(self, source: str, world: World) -> tuple[dict[str, object], World]:
        """The same for a person to read: what it printed, and then its value or its traceback."""
        printed = _Tail()
        outcome: dict[str, object]
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                value, world = self._run(source, world, _shown)
            outcome = {"value": value}
        except ScriptError as error:
            outcome = {"traceback": _shortened(str(error)), "line": error.line}
        return outcome | {
            "printed": "" if printed.closed else _shortened(printed.getvalue())
        }, world

    def _run(
        self, source: str, world: World, convert: Callable[[object], object]
    ) -> tuple[object, World]:
        source = source.removeprefix("\ufeff")
        self._names["world"] = world
        linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
        try:
            # Otherwise a line would warn only in its first run.
            with warnings.catch_warnings(action="default", category=UserWarning):
                warnings.showwarning = _show_warning
                value = self._evaluate(_parsed(source))
            left = self._names.get("world")
            return convert(value), left if isinstance(left, World) else world
        except BaseException as error:
            raise ScriptError(error) from None
        finally:
            self._names.pop("world", None)

    def _evaluate(self, tree: ast.Module) -> object:
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, FILE, "exec"), self._names)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), FILE, "eval"), self._names)
        return None


def _parsed(source: str) -> ast.Module:
    """What Python cannot read as it stands may have been pasted, or indented as a whole."""
    with suppress(SyntaxError):
        return ast.parse(source, FILE)
    return ast.parse(textwrap.dedent(retyped(source)), FILE)


def _show_warning(
    message: object,
    category: object,
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    place = f"Line {lineno}: " if filename == FILE else ""
    print(f"{place}Warning: {message}", file=sys.stderr)


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_LETTERS else "…" + text[-MAX_SHOWN_LETTERS:]


def _shown(value: object) -> str:
    return "" if value is None else _shortened(repr(value))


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
