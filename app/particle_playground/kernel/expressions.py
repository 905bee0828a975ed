"""Types a kernel's expressions, and refuses those outside the language."""

import ast
import operator
from types import FunctionType

from . import bitfields, ir
from .calls import NUMBERS, CallReader, as_float
from .names import Node, after, part
from .packed import BitField, Packed, wrapped
from .state import State
from .typesystem import OPEN, SCALARS, fields_of, is_a, is_record, name_of

ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
WHOLE_ONLY = {ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.LShift: "shl", ast.RShift: "shr"}
BITWISE = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
COMPARISONS = {
    ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
}  # fmt: skip
FOLDED = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "or": operator.or_}
TRUE, FALSE = ir.Constant(bool, True), ir.Constant(bool, False)


class ExpressionReader(CallReader):
    def expression(self, node: ast.expr) -> ir.Expression:
        self.function.size += not isinstance(node, ast.Name | ast.Attribute | ast.Constant)
        match node:
            case ast.Constant(value):
                return self.constant(node, value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
                return self.constant(node, -value)
            case ast.Name() | ast.Attribute() if self.is_global(node):
                return self.constant(node, self.lookup(node))
            case ast.Name(name):
                if name not in self.names:
                    self.refuse(node, f"`{name}` may have no value yet")
                return self.names[name]
            case ast.Attribute(owner):
                return self.attribute(node, self.expression(owner))
            case ast.Subscript():
                return self.item(node)
            case ast.Tuple(items):
                parts = [self.expression(item) for item in items]
                return ir.Bundle(tuple(each.type for each in parts), parts)
            case ast.BinOp(left, sign, right):
                return self.binary(node, sign, self.expression(left), self.expression(right))
            case ast.UnaryOp(ast.Not(), operand):
                return _negated(self.condition(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return ir.Operation(int, "xor", [self.typed(operand, int), ir.Constant(int, -1)])
            case ast.UnaryOp(ast.USub(), operand):
                number = self.typed(operand, *NUMBERS)
                return ir.Operation(number.type, "neg", [number])
            case ast.BoolOp(sign, values):
                return _short_circuit(sign, [self.typed(value, bool) for value in values])
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.expr() as items]):
                found = self.membership(left, items)
                return found if isinstance(sign, ast.In) else _negated(found)
            case ast.Compare():
                return self.comparison(node)
            case ast.IfExp(test, body, orelse):
                truth, then = self.condition(test), self.typed(body, OPEN)
                return ir.Choice(then.type, truth, then, self.typed(orelse, then.type))
            case ast.Call():
                return self.call(node)
        self.refuse(node, f"`{ast.unparse(node)}` is not in the kernel language")

    def condition(self, node: ast.expr) -> ir.Expression:
        if isinstance(node, ast.BoolOp):
            return _short_circuit(node.op, [self.condition(value) for value in node.values])
        value = self.typed(node, bool, int)
        if value.type is bool:
            return value
        return ir.Operation(bool, "ne", [value, ir.Constant(int, 0)])

    def attribute(self, node: ast.Attribute, owner: ir.Expression) -> ir.Expression:
        kind, name = owner.type, node.attr
        if is_a(kind, State) and name in kind.fields:
            if kind.fields[name].is_array:
                self.refuse(node, f"`{ast.unparse(node)}` needs an index")
            return ir.Member(kind.fields[name].type, owner, kind.fields[name], None)
        if is_record(kind):
            if name in fields_of(kind):
                return part(owner, list(fields_of(kind)).index(name))
            match getattr(kind, name, None):
                case BitField() as field:
                    return bitfields.extract(field, part(owner, 0))
                case property(fget=FunctionType() as getter):
                    return self.invoke(node, getter, [owner])
        self.refuse(node, f"{name_of(kind)} has no field or property `{name}`")

    def item(self, node: ast.Subscript) -> ir.Expression:
        if isinstance(node.value, ast.Attribute) and not self.is_global(node.value):
            owner, name = self.expression(node.value.value), node.value.attr
            if is_a(owner.type, State) and (field := owner.type.fields.get(name)):
                if not field.is_array:
                    self.refuse(node, f"`{ast.unparse(node.value)}` is not an array")
                return ir.Member(field.type, owner, field, self.typed(node.slice, int))
        self.refuse(node, f"`{ast.unparse(node.value)}` is not a field of a state")

    def items(self, node: ast.expr) -> tuple[ir.Expression, list[ir.Expression]]:
        """A tuple or a record to work out once, and then each of its items."""
        first, again = self.kept(self.expression(node))
        if not (isinstance(again.type, tuple) or is_a(again.type, tuple)):
            self.refuse(node, f"`{ast.unparse(node)}` is {name_of(again.type)}, not a tuple")
        count = len(again.type if isinstance(again.type, tuple) else fields_of(again.type))
        return first, [part(again, index) for index in range(count)]

    def binary(
        self, node: Node, sign: ast.operator, left: ir.Expression, right: ir.Expression
    ) -> ir.Expression:
        kind, types = type(sign), {left.type, right.type}
        if kind in BITWISE and types == {bool}:
            return ir.Operation(bool, BITWISE[kind], [left, right])
        if types == {int} and kind is not ast.Div and kind in ARITHMETIC | WHOLE_ONLY | BITWISE:
            return _whole((ARITHMETIC | WHOLE_ONLY | BITWISE)[kind], left, right)
        if kind in ARITHMETIC and types <= set(NUMBERS):
            return ir.Operation(float, ARITHMETIC[kind], [as_float(left), as_float(right)])
        between = f"{name_of(left.type)} and {name_of(right.type)}"
        self.refuse(node, f"the operator in `{ast.unparse(node)}` does not work on {between}")

    def comparison(self, node: ast.Compare) -> ir.Expression:
        left, links = self.expression(node.left), []
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            if type(sign) not in COMPARISONS:
                self.refuse(node, "kernels compare with ==, !=, <, <=, > and >=, or with one `in`")
            right = following = self.expression(operand)
            if operand is not node.comparators[-1]:
                right, following = self.kept(right)
            links.append(self.compared(node, COMPARISONS[type(sign)], left, right))
            left = following
        return _short_circuit(ast.And(), links)

    def compared(
        self, node: ast.expr, name: str, left: ir.Expression, right: ir.Expression
    ) -> ir.Expression:
        pair = [left, right]
        if left.type is right.type and is_a(left.type, Packed) and name in ("eq", "ne"):
            pair = [part(side, 0) for side in pair]
        elif left.type not in SCALARS or right.type not in SCALARS:
            self.refuse(node, f"{name_of(left.type)} cannot be compared with {name_of(right.type)}")
        elif float in (left.type, right.type):
            pair = [as_float(side) for side in pair]
        return ir.Operation(bool, name, pair)

    def membership(self, wanted: ast.expr, among: ast.expr) -> ir.Expression:
        """Not for floats, as Python finds a NaN in a tuple by its identity."""
        first, value = self.kept(self.expression(wanted))
        if value.type is float:
            self.refuse(wanted, "`in` does not work on floats")
        whole, items = self.items(among)
        tests = [self.compared(among, "eq", value, item) for item in items]
        return after([first, whole], _short_circuit(ast.Or(), tests or [FALSE]))


def _whole(name: str, left: ir.Expression, right: ir.Expression) -> ir.Expression:
    """Constants are worked out now, as a known divisor or shift needs no check when it runs."""
    if isinstance(left, ir.Constant) and isinstance(right, ir.Constant):
        if name in FOLDED:
            return ir.Constant(int, wrapped(FOLDED[name](left.value, right.value)))
        if name == "floordiv" and right.value > 0:
            return ir.Constant(int, left.value // right.value)
    return ir.Operation(int, name, [left, right])


def _negated(truth: ir.Expression) -> ir.Expression:
    return ir.Operation(bool, "eq", [truth, FALSE])


def _short_circuit(sign: ast.boolop, parts: list[ir.Expression]) -> ir.Expression:
    first, *rest = parts
    if not rest:
        return first
    if isinstance(sign, ast.And):
        return ir.Choice(bool, first, _short_circuit(sign, rest), FALSE)
    return ir.Choice(bool, first, TRUE, _short_circuit(sign, rest))
