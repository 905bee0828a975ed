"""The reference meaning of a kernel: CPython runs it, on ints that are 32 bits wide.

This works from the source, not the typed tree, so it shares no mistake with the compiler.
Only what Python's unbounded ints would hide is rewritten: wrapping, narrowing stores,
negative indices and shift counts.
"""

import ast
import copy
import math
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from .errors import Fault, KernelError
from .source import definition, is_kernel

FAULTS = {IndexError: Fault.INDEX, ZeroDivisionError: Fault.DIVISION, ValueError: Fault.DOMAIN}
LOWEST = {"B": 0, "H": 0, "h": -(2**15), "i": -(2**31)}


def _wrap(value: Any) -> Any:
    if -2147483648 <= value <= 2147483647 or isinstance(value, float):
        return value
    return (value + 2**31) % 2**32 - 2**31


def _index(index: int) -> int:
    if index < 0:
        raise IndexError
    return index


def _count(bits: int) -> int:
    if not 0 <= bits < 32:
        raise ValueError
    return bits


def _store(value: Any, items: "memoryview[Any]", index: int) -> None:
    if (lowest := LOWEST.get(items.format)) is not None:
        value = (value - lowest) % 256**items.itemsize + lowest
    items[_index(index)] = value


def _whole(rounding: Callable[[float], int]) -> Callable[[float], int]:
    def convert(value: float) -> int:
        if isinstance(value, float) and not (math.isfinite(value) and abs(rounding(value)) < 2**31):
            raise ValueError
        return rounding(value)

    return convert


STAND_INS: dict[object, object] = {
    abs: lambda value: _wrap(abs(value)),
    int: _whole(int),
    math.floor: _whole(math.floor),
}


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class _Narrow(ast.NodeTransformer):
    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.LShift | ast.RShift):
            node.right = _call("_count", node.right)
        grows = isinstance(node.op, ast.Add | ast.Sub | ast.Mult | ast.FloorDiv | ast.LShift)
        return _call("_wrap", node) if grows else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _call("_wrap", node) if isinstance(node.op, ast.USub) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        return ast.Subscript(node.value, _call("_index", self.visit(node.slice)), ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.expr:
        first, *rest = ast.unparse(node.func).split(".")
        target = self.names.get(first) or self.names["__builtins__"][first]
        for name in rest:
            target = getattr(target, name)
        alias = f"_calls_{'_'.join([first, *rest])}"
        self.names[alias] = (
            interpreted(target) if is_kernel(target) else STAND_INS.get(target, target)
        )
        return _call(alias, *map(self.visit, node.args))

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        target, value = node.targets[0], self.visit(node.value)
        if isinstance(target, ast.Subscript):
            return ast.Expr(_call("_store", value, target.value, self.visit(target.slice)))
        return ast.Assign([target], value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        return self.visit_Assign(ast.Assign([node.target], node.value or node.target))

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        first: list[ast.stmt] = []
        if isinstance(node.target, ast.Subscript):
            first = [ast.Assign([ast.Name("_at", ast.Store())], self.visit(node.target.slice))]
            node.target.slice = ast.Name("_at", ast.Load())
        current = copy.copy(node.target)
        current.ctx = ast.Load()
        value = ast.BinOp(current, node.op, node.value)
        return [*first, self.visit_Assign(ast.Assign([node.target], value))]


@cache
def interpreted(source: FunctionType) -> Callable[..., Any]:
    names = source.__globals__ | {f.__name__: f for f in (_wrap, _index, _count, _store)}
    node = copy.deepcopy(definition(source))
    node.decorator_list = []
    tree = ast.fix_missing_locations(ast.Module([_Narrow(names).visit(node)], []))
    exec(compile(tree, source.__code__.co_filename, "exec"), names)
    function: Callable[..., Any] = names[source.__name__]
    return function


def interpret(source: FunctionType, arguments: tuple[object, ...]) -> Any:
    try:
        return interpreted(source)(*arguments)
    except tuple(FAULTS) as error:
        culprit, trace = source.__name__, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename != __file__:
                culprit = trace.tb_frame.f_code.co_name
            trace = trace.tb_next
        raise KernelError(culprit, FAULTS[type(error)]) from error
