"""Types a kernel's expressions, and refuses those outside the language."""

import ast
import builtins
import math
from collections.abc import Callable
from types import FunctionType, NoneType
from typing import NoReturn

from . import ir
from .errors import CompileError
from .intrinsics import add_bytes
from .source import is_kernel
from .state import State

NUMBERS = (int, float)
ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
WHOLE_ONLY = {ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.LShift: "shl", ast.RShift: "shr"}
BITWISE = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
COMPARISONS = {
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
TRUE, FALSE = ir.Constant(bool, True), ir.Constant(bool, False)


def as_float(value: ir.Expression) -> ir.Expression:
    return value if value.type is float else ir.Operation(float, "float", [value])


class ExpressionReader:
    def __init__(
        self,
        source: FunctionType,
        function: ir.Function,
        read_kernel: Callable[[FunctionType], ir.Function | None],
    ) -> None:
        self.source, self.function, self.read_kernel = source, function, read_kernel
        self.bound = set(function.parameters)

    def refuse(self, node: ast.stmt | ast.expr, reason: str) -> NoReturn:
        raise CompileError(self.source.__code__.co_filename, node.lineno, reason)

    def temporary(self, kind: type) -> ir.Local:
        name = f"#{len(self.function.variables)}"
        self.function.variables[name] = kind
        return ir.Local(kind, name)

    def typed(self, node: ast.expr, *allowed: type) -> ir.Expression:
        value = self.expression(node)
        if not any(value.type is kind or _extends(value.type, kind) for kind in allowed):
            wanted = " or ".join(kind.__name__ for kind in allowed)
            self.refuse(node, f"`{ast.unparse(node)}` is {value.type.__name__}, not {wanted}")
        return value

    def condition(self, node: ast.expr) -> ir.Expression:
        if isinstance(node, ast.BoolOp):
            return _short_circuit(node.op, [self.condition(part) for part in node.values])
        value = self.typed(node, bool, int)
        if value.type is bool:
            return value
        return ir.Operation(bool, "ne", [value, ir.Constant(int, 0)])

    def expression(self, node: ast.expr) -> ir.Expression:
        self.function.size += 1
        match node:
            case ast.Constant(value):
                return self.constant(node, value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
                return self.constant(node, -value)
            case ast.Name(name) if self.is_local(node):
                if name not in self.bound:
                    self.refuse(node, f"`{name}` may have no value yet")
                return ir.Local(self.function.variables[name], name)
            case ast.Attribute(owner) if self.is_local(owner):
                return self.member(node)
            case ast.Name() | ast.Attribute():
                return self.constant(node, self.lookup(node))
            case ast.Subscript():
                return self.member(node)
            case ast.BinOp(left, operator, right):
                return self.binary(node, operator, self.expression(left), self.expression(right))
            case ast.UnaryOp(ast.Not(), operand):
                return ir.Operation(bool, "eq", [self.condition(operand), FALSE])
            case ast.UnaryOp(ast.Invert(), operand):
                return ir.Operation(int, "xor", [self.typed(operand, int), ir.Constant(int, -1)])
            case ast.UnaryOp(ast.USub(), operand):
                number = self.typed(operand, *NUMBERS)
                return ir.Operation(number.type, "neg", [number])
            case ast.BoolOp(operator, parts):
                return _short_circuit(operator, [self.typed(part, bool) for part in parts])
            case ast.Compare():
                return self.comparison(node)
            case ast.IfExp(test, body, orelse):
                then = self.typed(body, int, float, bool)
                return ir.Choice(
                    then.type, self.condition(test), then, self.typed(orelse, then.type)
                )
            case ast.Call(keywords=[]):
                return self.call(node)
        self.refuse(node, f"`{ast.unparse(node)}` is not in the kernel language")

    def is_local(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and node.id in self.source.__code__.co_varnames

    def lookup(self, node: ast.expr) -> object:
        """The value of a module-level name, or of a dotted one."""
        try:
            match node:
                case ast.Name(name) if not self.is_local(node):
                    return (vars(builtins) | self.source.__globals__)[name]
                case ast.Attribute(owner, name):
                    return getattr(self.lookup(owner), name)
        except (KeyError, AttributeError):
            pass
        self.refuse(node, f"`{ast.unparse(node)}` is not defined at module level")

    def constant(self, node: ast.expr, value: object) -> ir.Constant:
        match value:
            case bool():
                return ir.Constant(bool, value)
            case int() if -(2**31) <= value < 2**31:
                return ir.Constant(int, int(value))
            case float():
                return ir.Constant(float, value)
        self.refuse(node, f"`{ast.unparse(node)}` is not a 32-bit int, a float or a bool")

    def member(self, node: ast.Attribute | ast.Subscript) -> ir.Member:
        indexed = isinstance(node, ast.Subscript)
        match node.value if indexed else node:
            case ast.Attribute(ast.Name(state), name):
                owner = self.function.parameters.get(state, NoneType)
                if issubclass(owner, State) and (field := owner.fields.get(name)):
                    if field.is_array != indexed:
                        use = "needs an index" if field.is_array else "is not an array"
                        self.refuse(node, f"`{state}.{name}` {use}")
                    index = self.typed(node.slice, int) if isinstance(node, ast.Subscript) else None
                    return ir.Member(field.type, state, field, index)
        self.refuse(node, f"`{ast.unparse(node)}` is not a field of a state parameter")

    def binary(
        self,
        node: ast.stmt | ast.expr,
        operator: ast.operator,
        left: ir.Expression,
        right: ir.Expression,
    ) -> ir.Expression:
        kind, types = type(operator), {left.type, right.type}
        if kind in BITWISE and types in ({int}, {bool}):
            return ir.Operation(left.type, BITWISE[kind], [left, right])
        if types == {int} and kind is not ast.Div and kind in ARITHMETIC | WHOLE_ONLY:
            return ir.Operation(int, (ARITHMETIC | WHOLE_ONLY)[kind], [left, right])
        if kind in ARITHMETIC and types <= set(NUMBERS):
            return ir.Operation(float, ARITHMETIC[kind], [as_float(left), as_float(right)])
        between = f"{left.type.__name__} and {right.type.__name__}"
        self.refuse(node, f"the operator in `{ast.unparse(node)}` does not work on {between}")

    def comparison(self, node: ast.Compare) -> ir.Expression:
        left, links = self.typed(node.left, int, float, bool), []
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            if type(operator) not in COMPARISONS:
                self.refuse(node, "kernels compare with ==, !=, <, <=, > and >= only")
            right = following = self.typed(operand, int, float, bool)
            if operand is not node.comparators[-1]:
                following = self.temporary(right.type)
                right = ir.Keep(right.type, following.name, right)
            pair = [left, right]
            if float in (left.type, right.type):
                pair = [as_float(side) for side in pair]
            links.append(ir.Operation(bool, COMPARISONS[type(operator)], pair))
            left = following
        return _short_circuit(ast.And(), [*links])

    def call(self, node: ast.Call) -> ir.Expression:
        target = self.lookup(node.func)
        if is_kernel(target):
            return self.call_kernel(node, target)
        match node.args:
            case [only] if target is int or target is math.floor:
                value = self.typed(only, int, float, bool)
                name = "same" if value.type is not float else "int" if target is int else "floor"
                return ir.Operation(int, name, [value])
            case [only] if target is float:
                return as_float(self.typed(only, int, float, bool))
            case [only] if target is math.sqrt:
                return ir.Operation(float, "sqrt", [as_float(self.typed(only, *NUMBERS))])
            case [only] if target is abs:
                value = self.typed(only, *NUMBERS)
                return ir.Operation(value.type, "abs", [value])
            case [_, _] if target is add_bytes:
                return ir.Operation(int, "add_bytes", [self.typed(each, int) for each in node.args])
            case [first, *others] if others and (target is min or target is max):
                value = self.typed(first, *NUMBERS)
                for other in others:
                    pair = [value, self.typed(other, value.type)]
                    value = ir.Operation(value.type, "min" if target is min else "max", pair)
                return value
        self.refuse(
            node,
            "kernels call only other kernels and abs, min, max, int, float, floor, sqrt, add_bytes",
        )

    def call_kernel(self, node: ast.Call, target: FunctionType) -> ir.Call:
        callee = self.read_kernel(target)
        if callee is None:
            self.refuse(node, f"this call to `{target.__name__}` is recursive")
        if len(node.args) != len(callee.parameters):
            self.refuse(node, f"`{callee.name}` takes {len(callee.parameters)} arguments")
        self.function.calls.append(callee)
        self.function.assigned_fields |= callee.assigned_fields
        self.function.size += callee.size
        pairs = zip(node.args, callee.parameters.values(), strict=True)
        return ir.Call(callee.result, callee, [self.typed(value, kind) for value, kind in pairs])


def _extends(kind: type, base: type) -> bool:
    return issubclass(base, State) and issubclass(kind, base)


def _short_circuit(operator: ast.boolop, parts: list[ir.Expression]) -> ir.Expression:
    first, *rest = parts
    if not rest:
        return first
    if isinstance(operator, ast.And):
        return ir.Choice(bool, first, _short_circuit(operator, rest), FALSE)
    return ir.Choice(bool, first, TRUE, _short_circuit(operator, rest))
