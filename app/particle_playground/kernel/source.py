"""The marks, such as @kernel, and the way from a function back to its syntax tree."""

import ast
import linecache
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import TypeGuard, TypeVar

F = TypeVar("F", bound=Callable[..., object])


def kernel(function: F) -> F:
    """Mark a function that other kernels may call. It stays an ordinary function."""
    function.__dict__["is_kernel"] = True
    return function


def entry(function: F) -> F:
    """Mark a kernel that a `Machine` may run. A built site has these compiled already."""
    function.__dict__["is_entry"] = True
    return kernel(function)


def schedule(function: F) -> F:
    """Mark an entry that is a list of independent loops, for a machine's GPU if it has one."""
    function.__dict__["is_schedule"] = True
    return entry(function)


def inlined(function: F) -> F:
    """Mark a kernel that is written out wherever it is called, however large it is."""
    function.__dict__["is_inlined"] = True
    return kernel(function)


def rare(function: F) -> F:
    """Mark a kernel that is seldom reached, and so is kept out of the loops that call it."""
    function.__dict__["is_inlined"] = False
    return kernel(function)


def cpu_only(function: F) -> F:
    """Mark a kernel that no turn of a schedule reaches, and that is left out of its shaders."""
    function.__dict__["is_cpu_only"] = True
    return function


def is_kernel(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and "is_kernel" in value.__dict__


def is_entry(value: object) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and "is_entry" in value.__dict__


def is_schedule(value: object) -> bool:
    return hasattr(value, "is_schedule")


def definition(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    return _definitions(code.co_filename)[code.co_firstlineno]


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """A file's functions and methods, by the line that CPython counts as their first."""
    source = "".join(linecache.getlines(file))
    found: dict[int, ast.FunctionDef] = {}
    pending: list[ast.stmt] = ast.parse(source, file).body
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef):
            found[node.decorator_list[0].lineno if node.decorator_list else node.lineno] = node
        pending += getattr(node, "body", [])
    return found
