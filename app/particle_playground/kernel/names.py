"""The base of the front end: what the names in a kernel stand for, and how it refuses source."""

import ast
import builtins
from collections.abc import Callable
from types import FunctionType
from typing import NoReturn

from . import ir
from .errors import CompileError
from .packed import Packed
from .source import is_kernel
from .typesystem import Type, fits, is_record, name_of, parts_of

Node = ast.stmt | ast.expr
# Reads a kernel for the types of its arguments. It gives None for one that is being read already.
ReadKernel = Callable[[FunctionType, tuple[Type, ...]], ir.Function | None]


def part(whole: ir.Expression, index: int) -> ir.Expression:
    """A constant's part is a constant."""
    if isinstance(whole, ir.Bundle) and is_constant(whole):
        return whole.parts[index]
    return ir.Part(parts_of(whole.type)[index], whole, index)


def is_constant(value: ir.Expression) -> bool:
    if isinstance(value, ir.Bundle):
        return all(map(is_constant, value.parts))
    return isinstance(value, ir.Constant)


def after(first: list[ir.Expression], value: ir.Expression) -> ir.Expression:
    """A value that is worked out once some others have been."""
    if not first:
        return value
    parts = [*first, value]
    return ir.Part(value.type, ir.Bundle(tuple(each.type for each in parts), parts), len(first))


class NameReader:
    def __init__(
        self, source: FunctionType, function: ir.Function, read_kernel: ReadKernel
    ) -> None:
        self.source, self.function, self.read_kernel = source, function, read_kernel
        self.names: dict[str, ir.Expression] = {}  # the local ones that surely have a value here

    def expression(self, node: ast.expr) -> ir.Expression:
        raise NotImplementedError

    def refuse(self, node: Node, reason: str) -> NoReturn:
        raise CompileError(self.source.__code__.co_filename, node.lineno, reason)

    def typed(self, node: ast.expr, *allowed: Type) -> ir.Expression:
        return self.checked(node, self.expression(node), *allowed)

    def checked(self, node: Node, value: ir.Expression, *allowed: Type) -> ir.Expression:
        if not any(fits(value.type, kind) for kind in allowed):
            wanted = " or ".join(map(name_of, allowed))
            self.refuse(node, f"`{ast.unparse(node)}` is {name_of(value.type)}, not {wanted}")
        return value

    def temporary(self, kind: Type) -> ir.Local:
        name = f"#{len(self.function.variables)}"
        self.function.variables[name] = kind
        return ir.Local(kind, name)

    def kept(self, value: ir.Expression) -> tuple[ir.Expression, ir.Expression]:
        """The value for its first use, and for later ones, which must not work it out again."""
        if is_constant(value):
            return value, value
        local = self.temporary(value.type)
        return ir.Keep(value.type, local.name, value), local

    def is_global(self, node: ast.expr) -> bool:
        """Whether it is a module-level name, or a dotted one that starts with such a name."""
        if isinstance(node, ast.Attribute):
            return self.is_global(node.value)
        return isinstance(node, ast.Name) and node.id not in self.source.__code__.co_varnames

    def lookup(self, node: ast.expr) -> object:
        try:
            match node:
                case ast.Name(name) if self.is_global(node):
                    scope = self.source.__globals__
                    return scope[name] if name in scope else getattr(builtins, name)
                case ast.Attribute(owner, name):
                    return getattr(self.lookup(owner), name)
        except AttributeError:
            pass
        self.refuse(node, f"`{ast.unparse(node)}` is not defined at module level")

    def constant(self, node: Node, value: object) -> ir.Expression:
        match value:
            case bool():
                return ir.Constant(bool, value)
            case int() if -(2**31) <= value < 2**31:
                return ir.Constant(int, int(value))
            case float():
                return ir.Constant(float, value)
            case Packed():
                return ir.Bundle(type(value), [self.constant(node, value.bits)])
            case tuple():
                parts = [self.constant(node, item) for item in value]
                items = ir.Bundle(tuple(each.type for each in parts), parts)
                if not is_record(type(value)):
                    return items
                self.checked(node, items, parts_of(type(value)))
                return ir.Bundle(type(value), parts)
        if is_kernel(value):
            return ir.Bundle(value, [])
        kinds = "a 32-bit int, a float, a bool, a record, a kernel or a tuple of them"
        self.refuse(node, f"`{ast.unparse(node)}` is not {kinds}")
