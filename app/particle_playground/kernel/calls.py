"""Reads calls: of kernels, of methods, of a record's class, and of the few built-in functions."""

import ast
import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from types import FunctionType
from typing import Any

from . import bitfields, ir
from .intrinsics import add_bytes, in_schedule
from .names import NameReader, after, part
from .packed import BitField, Packed
from .source import is_kernel
from .typesystem import SCALARS, Type, fields_of, is_a, is_record, name_of

NUMBERS = (int, float)
BUILT_INS = "abs, min, max, int, float, floor, sqrt and add_bytes"

signature_of = cache(inspect.signature)


def as_float(value: ir.Expression) -> ir.Expression:
    return value if value.type is float else ir.Operation(float, "float", [value])


class CallReader(NameReader):
    def call(self, node: ast.Call) -> ir.Expression:
        called = node.func
        if isinstance(called, ast.Attribute) and self.is_value(called.value):
            return self.method(node, self.expression(called.value), called.attr)
        if not self.is_global(called):
            return self.call_given(node, self.kernel_in(called))
        target: Any = self.lookup(called)
        if is_kernel(target):
            return self.call_kernel(node, target, [])
        if is_record(target):
            return self.construct(node, target)
        return self.built_in(node, target)

    def is_value(self, node: ast.expr) -> bool:
        """As opposed to a module or a class, through which a dotted name merely leads."""
        return not self.is_global(node) or is_record(type(self.lookup(node)))

    def kernel_in(self, node: ast.expr) -> Type:
        """A kernel that a parameter or a loop's variable stands for, which its type tells."""
        if not isinstance(node, ast.Name):
            self.refuse(node, f"give `{ast.unparse(node)}` a name before calling it")
        kind = self.expression(node).type
        if not isinstance(kind, FunctionType | ir.Function):
            self.refuse(node, f"`{node.id}` is {name_of(kind)}, not a kernel")
        return kind

    def call_given(self, node: ast.Call, target: FunctionType | ir.Function) -> ir.Expression:
        """A kernel that is handed in is most often the body of a loop, so it is inlined."""
        if isinstance(target, ir.Function):  # another front end's, so it has no keywords
            pairs = zip(node.args, target.parameters.values(), strict=True)
            return self.link(target, [self.typed(value, kind) for value, kind in pairs])
        first, values = self.arguments(node, target, [])
        return after(first, replace(self.invoke(node, target, values), is_inlined=True))

    def method(self, node: ast.Call, owner: ir.Expression, name: str) -> ir.Expression:
        if name == "but" and is_a(owner.type, Packed):
            return self.replace_bits(node, owner)
        method = getattr(owner.type, name, None) if is_record(owner.type) else None
        if not isinstance(method, FunctionType):
            self.refuse(node, f"{name_of(owner.type)} has no method `{name}`")
        return self.call_kernel(node, method, [owner])

    def replace_bits(self, node: ast.Call, owner: ir.Expression) -> ir.Expression:
        bits = part(owner, 0)
        if node.args:
            self.refuse(node, "`but` takes fields by name")
        for keyword in node.keywords:
            field = getattr(owner.type, keyword.arg or "", None)
            if not isinstance(field, BitField):
                self.refuse(node, f"{name_of(owner.type)} has no field `{keyword.arg}`")
            bits = bitfields.insert(field, bits, self.typed(keyword.value, field.type))
        return ir.Bundle(owner.type, [bits])

    def arguments(
        self, node: ast.Call, callee: Callable[..., object], leading: list[ir.Expression]
    ) -> tuple[list[ir.Expression], list[ir.Expression]]:
        """What to work out first, to keep Python's order; then a value for each parameter."""
        signature = signature_of(callee)
        given = [*leading, *map(self.expression, node.args)]
        keywords = {each.arg or "**": self.expression(each.value) for each in node.keywords}
        first: list[ir.Expression] = []
        if list(keywords) != [name for name in signature.parameters if name in keywords]:
            pairs = [self.kept(value) for value in (*given, *keywords.values())]
            first, again = [each for each, _ in pairs], [each for _, each in pairs]
            given, keywords = (
                again[: len(given)],
                dict(zip(keywords, again[len(given) :], strict=True)),
            )
        try:
            bound = signature.bind(*given, **keywords).arguments
        except TypeError as error:
            self.refuse(node, f"in this call of `{callee.__name__}`: {error}")
        return first, [
            bound[name] if name in bound else self.constant(node, parameter.default)
            for name, parameter in signature.parameters.items()
        ]

    def check_arguments(
        self, node: ast.expr, values: list[ir.Expression], wanted: dict[str, Type]
    ) -> None:
        for value, (name, kind) in zip(values, wanted.items(), strict=True):
            self.checked(ast.copy_location(ast.Name(name), node), value, kind)

    def construct(self, node: ast.Call, record: type) -> ir.Expression:
        first, values = self.arguments(node, record, [])
        self.check_arguments(node, values, fields_of(record))
        return after(first, ir.Bundle(record, values))

    def call_kernel(
        self, node: ast.Call, kernel: FunctionType, leading: list[ir.Expression]
    ) -> ir.Expression:
        first, values = self.arguments(node, kernel, leading)
        return after(first, self.invoke(node, kernel, values))

    def invoke(self, node: ast.expr, kernel: FunctionType, values: list[ir.Expression]) -> ir.Call:
        callee = self.read_kernel(kernel, tuple(value.type for value in values))
        if callee is None:
            self.refuse(node, f"this call to `{kernel.__name__}` is recursive")
        self.check_arguments(node, values, callee.parameters)
        return self.link(callee, values)

    def link(self, callee: ir.Function, values: list[ir.Expression]) -> ir.Call:
        self.function.assigned_fields |= callee.assigned_fields
        self.function.has_independent |= callee.has_independent
        is_inlined = getattr(callee.source, "is_inlined", None)
        self.function.size += 0 if is_inlined is False else callee.size
        return ir.Call(callee.result, callee, values, is_inlined)

    def built_in(self, node: ast.Call, target: object) -> ir.Expression:
        if target is in_schedule and not (node.args or node.keywords):
            return ir.InSchedule(bool)
        match [] if node.keywords else node.args:
            case [only] if target is int or target is math.floor:
                value = self.typed(only, *SCALARS)
                name = "same" if value.type is not float else "int" if target is int else "floor"
                return ir.Operation(int, name, [value])
            case [only] if target is float:
                return as_float(self.typed(only, *SCALARS))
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
        self.refuse(node, f"kernels call only other kernels, records, and {BUILT_INS}")
