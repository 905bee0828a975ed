"""Reads a kernel's signature and statements into the typed tree."""

import ast
from types import FunctionType, NoneType

from . import ir
from .expressions import ExpressionReader
from .source import definition, is_kernel
from .state import State

SCALARS = (int, float, bool)

_read: dict[FunctionType, ir.Function | None] = {}


def read(source: object) -> ir.Function:
    """The typed tree of a kernel. Raises `CompileError` for anything outside the language."""
    function = _read_once(source) if is_kernel(source) else None
    if function is None:
        raise TypeError(f"{source!r} is not marked with @kernel")
    return function


def _read_once(source: FunctionType) -> ir.Function | None:
    """None while `source` is itself being read, which is how recursion shows."""
    if source not in _read:
        _read[source] = None
        try:
            _read[source] = _Reader(source).read()
        except Exception:
            del _read[source]
            raise
    return _read[source]


class _Reader(ExpressionReader):
    def __init__(self, source: FunctionType) -> None:
        super().__init__(source, ir.Function(source.__name__, {}, NoneType), _read_once)
        self.reachable = True

    def read(self) -> ir.Function:
        node, function = definition(self.source), self.function
        function.source, given = self.source, node.args
        if given.defaults or given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            self.refuse(node, "a kernel takes plain parameters, with no defaults")
        for parameter in given.args:
            function.parameters[parameter.arg] = self.annotation(node, parameter.annotation)
        function.variables = dict(function.parameters)
        self.bound = set(function.parameters)
        if not (isinstance(node.returns, ast.Constant) and node.returns.value is None):
            function.result = self.annotation(node, node.returns)
            if function.result not in SCALARS:
                self.refuse(node, "a kernel returns int, float, bool or None")
        function.body = self.block(node.body)
        if self.reachable and function.result is not NoneType:
            self.refuse(node, f"`{node.name}` can end without returning a value")
        return function

    def annotation(self, owner: ast.stmt, node: ast.expr | None) -> type:
        kind = node and self.lookup(node)
        if isinstance(kind, type) and (kind in SCALARS or issubclass(kind, State)):
            return kind
        self.refuse(owner, "annotate parameters and the result: int, float, bool or a State")

    def block(self, nodes: list[ast.stmt]) -> list[ir.Statement]:
        return [statement for node in nodes for statement in self.statement(node)]

    def statement(self, node: ast.stmt) -> list[ir.Statement]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return []
            case ast.Expr(ast.Call() as call):
                return [self.expression(call)]
            case ast.Assign([target], value):
                return [self.assign(target, self.typed(value, *SCALARS))]
            case ast.AnnAssign(target, annotation, ast.expr() as value):
                return [self.assign(target, self.typed(value, self.annotation(node, annotation)))]
            case ast.AugAssign():
                return self.update(node)
            case ast.If():
                return [self.branch(node)]
            case ast.For(ast.Name() as counter, ast.Call(name, bounds, []), body, []) if (
                self.lookup(name) is range and 1 <= len(bounds) <= 3
            ):
                return [self.loop(counter, bounds, body)]
            case ast.Break() | ast.Continue():
                self.reachable = False
                return [ir.Jump("break" if isinstance(node, ast.Break) else "continue")]
            case ast.Return(returned):
                if (returned is None) != (self.function.result is NoneType):
                    self.refuse(node, "this return does not match the kernel's annotation")
                self.reachable = False
                result = None if returned is None else self.typed(returned, self.function.result)
                return [ir.Jump("return", result)]
        first_line = ast.unparse(node).splitlines()[0]
        self.refuse(node, f"`{first_line}` is not in the kernel language")

    def assign(self, node: ast.expr, value: ir.Expression) -> ir.Assign:
        if isinstance(node, ast.Name):
            kind = self.function.variables.setdefault(node.id, value.type)
            self.bound.add(node.id)
            return self.store(node, ir.Local(kind, node.id), value)
        if isinstance(node, ast.Attribute | ast.Subscript):
            return self.store(node, self.member(node), value)
        self.refuse(node, "assign to one name, field or array item at a time")

    def store(
        self, node: ast.expr, target: ir.Local | ir.Member, value: ir.Expression
    ) -> ir.Assign:
        if value.type is not target.type or value.type not in SCALARS:
            holds, given = target.type.__name__, value.type.__name__
            self.refuse(node, f"`{ast.unparse(node)}` holds {holds} and cannot be given {given}")
        if isinstance(target, ir.Member):
            self.function.assigned_fields.add(target.field)
        return ir.Assign(target, value)

    def update(self, node: ast.AugAssign) -> list[ir.Statement]:
        target = self.expression(node.target)
        if not isinstance(target, ir.Local | ir.Member):
            self.refuse(node, f"`{ast.unparse(node.target)}` is a constant")
        first: list[ir.Statement] = []
        if isinstance(target, ir.Member) and target.index:
            index = self.temporary(int)
            first.append(ir.Assign(index, target.index))
            target.index = index
        value = self.binary(node, node.op, target, self.expression(node.value))
        return [*first, self.store(node.target, target, value)]

    def branch(self, node: ast.If) -> ir.If:
        test, before, reachable = self.condition(node.test), self.bound, self.reachable
        arms, outcomes = [], []
        for body in (node.body, node.orelse):
            self.bound, self.reachable = set(before), reachable
            arms.append(self.block(body))
            if self.reachable:
                outcomes.append(self.bound)
        self.reachable = bool(outcomes)
        self.bound = set.intersection(*outcomes) if outcomes else before
        return ir.If(test, *arms)

    def loop(self, counter: ast.Name, bounds: list[ast.expr], nodes: list[ast.stmt]) -> ir.For:
        values = [self.typed(bound, int) for bound in bounds]
        if len(values) == 1:
            values.insert(0, ir.Constant(int, 0))
        start, stop, step = [*values, ir.Constant(int, 1)][:3]
        before, reachable = set(self.bound), self.reachable
        self.assign(counter, start)
        body = self.block(nodes)
        self.bound, self.reachable = before, reachable
        return ir.For(counter.id, start, stop, step, body)
