"""The reference meaning of a kernel: CPython runs it, on ints that are 32 bits wide.

This works from the source, not the typed tree, so it shares no mistake with the compiler.
Only what Python's unbounded ints and loops would hide is rewritten: wrapping, narrowing stores,
negative indices, shift counts, and the end of an endless `while`.
"""

import ast
import builtins
import copy
import math
from collections.abc import Callable, Iterator
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from . import errors
from .errors import Fault, KernelError
from .intrinsics import IS_IN_SCHEDULE, independent
from .packed import Packed, wrapped
from .source import definition, is_kernel, is_schedule
from .typesystem import is_record

FAULTS = {
    IndexError: Fault.INDEX,
    ZeroDivisionError: Fault.DIVISION,
    ValueError: Fault.DOMAIN,
    TimeoutError: Fault.ENDLESS,
}
LOWEST = {"B": 0, "H": 0, "b": -(2**7), "h": -(2**15), "i": -(2**31)}


def _wrap(value: Any) -> Any:
    if -2147483648 <= value <= 2147483647 or isinstance(value, float):
        return value
    return wrapped(value)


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


def _turns() -> Iterator[int]:
    yield from range(errors.MAX_WHILE_TURNS)
    raise TimeoutError


def _whole(rounding: Callable[[float], int]) -> Callable[[float], int]:
    def convert(value: float) -> int:
        if isinstance(value, float) and not (math.isfinite(value) and abs(rounding(value)) < 2**31):
            raise ValueError
        return rounding(value)

    return convert


HELPERS = {helper.__name__: helper for helper in (_wrap, _index, _count, _store, _turns)}
# The narrowed twin of each function and record class that an interpreted kernel has named.
_twins: dict[object, Any] = {
    abs: lambda value: _wrap(abs(value)),
    # Backwards, so that a loop whose turns are not independent differs from its compiled self.
    independent: lambda *bounds, simd=True: reversed(range(*bounds)),
    int: _whole(int),
    math.floor: _whole(math.floor),
}


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _named(name: str, value: ast.expr) -> tuple[ast.stmt, ast.Name]:
    return ast.Assign([ast.Name(name, ast.Store())], value), ast.Name(name, ast.Load())


class _Narrow(ast.NodeTransformer):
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
        items, index = self.visit(node.value), self.visit(node.slice)
        return ast.Subscript(items, _call("_index", index), ast.Load())

    def visit_While(self, node: ast.While) -> ast.stmt:
        stop = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Break()], [])
        loop = ast.For(ast.Name("_turn", ast.Store()), _call("_turns"), [stop, *node.body], [])
        self.generic_visit(loop)
        return loop

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        return self.assigned(node.targets[0], self.visit(node.value))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        return self.assigned(node.target, self.visit(node.value or node.target))

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        target, first = node.target, list[ast.stmt]()
        member = target.value if isinstance(target, ast.Subscript) else target
        if isinstance(member, ast.Attribute):  # so that its state and index are worked out once
            keep_state, member.value = _named("_state", self.visit(member.value))
            first.append(keep_state)
        if isinstance(target, ast.Subscript):
            keep_index, target.slice = _named("_at", self.visit(target.slice))
            first.append(keep_index)
        current = copy.copy(target)
        current.ctx = ast.Load()
        return first + self.assigned(target, self.visit(ast.BinOp(current, node.op, node.value)))

    def assigned(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        if isinstance(target, ast.Subscript):
            items, index = self.visit(target.value), self.visit(target.slice)
            return [ast.Expr(_call("_store", value, items, index))]
        if not isinstance(target, ast.Tuple):
            return [ast.Assign([self.visit(target)], value)]
        keep, whole = _named("_whole", value)
        statements = [keep]
        for n, each in enumerate(target.elts):
            statements += self.assigned(each, ast.Subscript(whole, ast.Constant(n), ast.Load()))
        return statements


class _Namespace:
    """A module or a class of constants, as an interpreted kernel sees it."""

    def __init__(self, original: object) -> None:
        self._original = original

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, twin := interpreted(getattr(self._original, name)))
        return twin


def interpreted(value: Any) -> Any:
    """A kernel, or anything that one can name, with all the code that it leads to narrowed."""
    if isinstance(value, Packed):
        return interpreted(type(value))(value.bits)
    if isinstance(value, tuple):
        items = map(interpreted, value)
        return interpreted(type(value))(*items) if is_record(type(value)) else tuple(items)
    if callable(value) and value in _twins:
        return _twins[value]
    if is_kernel(value):
        return _twin_function(value)
    if is_record(value):
        return _twin_class(value)
    is_ours = isinstance(value, type) and value.__module__ != "builtins"
    return _Namespace(value) if is_ours or isinstance(value, ModuleType) else value


@cache
def _narrowed(source: FunctionType) -> FunctionType:
    node = copy.deepcopy(definition(source))
    node.decorator_list, node.returns, node.args.defaults = [], None, []
    node.args.kw_defaults = [None] * len(node.args.kwonlyargs)
    for parameter in node.args.args + node.args.kwonlyargs:
        parameter.annotation = None
    tree = ast.fix_missing_locations(ast.Module([_Narrow().visit(node)], []))
    defined: dict[str, FunctionType] = {}
    exec(compile(tree, source.__code__.co_filename, "exec"), dict(HELPERS), defined)
    return defined[source.__name__]


def _twin_function(source: FunctionType) -> FunctionType:
    """It is noted before what it names is looked up, as a record's methods name their class."""
    twin = _twins[source] = _narrowed(source)
    scope = vars(builtins) | source.__globals__
    twin.__globals__.update(
        {name: interpreted(scope[name]) for name in source.__code__.co_names if name in scope}
    )
    twin.__defaults__ = interpreted(source.__defaults__)
    keywords = source.__kwdefaults__ or {}
    twin.__kwdefaults__ = {name: interpreted(value) for name, value in keywords.items()}
    return twin


def _twin_class(record: type) -> type:
    twin = _twins[record] = type(record.__name__, (record,), {"__slots__": ()})
    for name, member in vars(record).items():
        if isinstance(member, property) and isinstance(member.fget, FunctionType):
            setattr(twin, name, property(_twin_function(member.fget)))
        elif isinstance(member, FunctionType) and not name.startswith("_"):
            setattr(twin, name, _twin_function(member))
    return twin


def interpret(source: Callable[..., object], arguments: tuple[object, ...]) -> Any:
    outside = IS_IN_SCHEDULE.set(is_schedule(source))
    try:
        return interpreted(source)(*arguments)
    except tuple(FAULTS) as error:
        culprit, trace = source.__name__, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename != __file__:
                culprit = trace.tb_frame.f_code.co_name
            trace = trace.tb_next
        raise KernelError(culprit, FAULTS[type(error)]) from error
    finally:
        IS_IN_SCHEDULE.reset(outside)
