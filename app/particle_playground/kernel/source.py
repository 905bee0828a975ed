"""The @kernel mark, and the way from a marked function back to its syntax tree."""

import ast
import linecache
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import TypeGuard, TypeVar

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Mark a function as a kernel. It stays an ordinary function; a `Machine` compiles it."""
    function.__dict__["is_kernel"] = True
    return function


def is_kernel(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and "is_kernel" in value.__dict__


def definition(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    return _definitions(code.co_filename)[code.co_firstlineno]


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """A file's decorated functions, by the line that CPython counts as their first."""
    source = "".join(linecache.getlines(file))
    found: dict[int, ast.FunctionDef] = {}
    pending: list[ast.stmt] = ast.parse(source, file).body
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            found[node.decorator_list[0].lineno] = node
        pending += getattr(node, "body", [])
    return found
