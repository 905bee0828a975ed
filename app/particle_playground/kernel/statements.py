"""Reads a kernel's signature and statements into the typed tree."""

import ast
from functools import cache
from types import FunctionType, NoneType
from typing import get_type_hints

from . import ir
from .errors import CompileError
from .expressions import ExpressionReader
from .independence import Dependence, reductions
from .intrinsics import independent
from .source import definition, is_kernel
from .state import State
from .typesystem import OPEN, SCALARS, Type, declared, fits, is_a, name_of

_being_read: set[FunctionType] = set()


def read(source: object, *argument_types: Type) -> ir.Function:
    """The typed tree of a kernel. Raises `CompileError` for anything outside the language.

    A kernel with open parameters needs the types of all its arguments.
    """
    try:
        function = _read_for(source, argument_types) if is_kernel(source) else None
    except CompileError as error:  # hundreds of the compiler's own frames would bury it
        raise error.with_traceback(None) from None
    if function is None:
        raise TypeError(f"{source!r} is not marked with @kernel")
    return function


def is_open(source: FunctionType) -> bool:
    """Whether it is compiled anew for each kernel that it is given."""
    return OPEN in _declarations(source).values()


def read_entry(source: FunctionType) -> ir.Function:
    *parameters, result = _declarations(source).values()
    takes_numbers = all(kind in SCALARS or is_a(kind, State) for kind in parameters)
    if not (takes_numbers and result in (*SCALARS, NoneType)):
        reason = "an entry takes states, ints, floats and bools, and returns no state or record"
        _Reader(source).refuse(definition(source), reason)
    return read(source)


def _read_for(source: FunctionType, argument_types: tuple[Type, ...]) -> ir.Function | None:
    if source in _being_read:
        return None
    pairs = zip(_declarations(source).values(), argument_types, strict=False)
    open_types = tuple(given for kind, given in pairs if kind is OPEN)
    return (_read_anew if _holds_a_tree(open_types) else _read_once)(source, open_types)


def _holds_a_tree(kind: Type) -> bool:
    """Such as a visitor's rule, which no cache should keep alive."""
    if isinstance(kind, tuple):
        return any(map(_holds_a_tree, kind))
    return isinstance(kind, ir.Function)


def _read_anew(source: FunctionType, open_types: tuple[Type, ...]) -> ir.Function:
    _being_read.add(source)
    try:
        return _Reader(source).read(list(open_types))
    finally:
        _being_read.remove(source)


_read_once = cache(_read_anew)


@cache
def _declarations(source: FunctionType) -> dict[str, Type]:
    """The type of each parameter, and last of the result. A method's `self` is open."""
    node, hints = definition(source), get_type_hints(source)
    given, refuse = node.args, _Reader(source).refuse
    if given.vararg or given.kwarg or given.posonlyargs:
        refuse(node, "a kernel takes no * or ** parameters, and no /")
    names = [*(each.arg for each in given.args + given.kwonlyargs), "return"]
    kinds = {name: declared(hints[name]) if name in hints else None for name in names}
    if "self" in kinds:
        kinds["self"] = OPEN
    if None in kinds.values() or kinds["return"] is OPEN:
        refuse(node, "annotate parameters and the result with types of the kernel language")
    return kinds


class _Reader(ExpressionReader):
    def __init__(self, source: FunctionType) -> None:
        function = ir.Function(source.__name__, {}, NoneType, source=source)
        super().__init__(source, function, _read_for)
        self.reachable = True
        self.fixed: set[str] = set()  # the variables of loops over tuples that are under way

    def read(self, open_types: list[Type]) -> ir.Function:
        node, function = definition(self.source), self.function
        *parameters, (_, function.result) = _declarations(self.source).items()
        for name, kind in parameters:
            function.parameters[name] = open_types.pop(0) if kind is OPEN else kind
            self.names[name] = ir.Local(function.parameters[name], name)
        function.variables = dict(function.parameters)
        function.body = self.block(node.body)
        if self.reachable and function.result is not NoneType:
            self.refuse(node, f"`{node.name}` can end without returning a value")
        return function

    def block(self, nodes: list[ast.stmt]) -> list[ir.Statement]:
        return [statement for node in nodes for statement in self.statement(node)]

    def statement(self, node: ast.stmt) -> list[ir.Statement]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return []
            case ast.Expr(ast.Call() as call):
                return [self.expression(call)]
            case ast.Assign([ast.Tuple(targets)], value):
                whole, items = self.items(value)
                if len(items) != len(targets):
                    self.refuse(node, f"{len(items)} values do not go into {len(targets)} places")
                return [whole, *map(self.assign, targets, items)]
            case ast.Assign([target], value):
                return [self.assign(target, self.expression(value))]
            case ast.AnnAssign(target, annotation, ast.expr() as value):
                return [self.assign(target, self.typed(value, declared(self.lookup(annotation))))]
            case ast.AugAssign():
                return self.update(node)
            case ast.If():
                return [self.branch(node)]
            case ast.For(ast.Name() as counter, ast.Call(name, bounds, []), body, []) if (
                self.is_global(name) and self.lookup(name) is range and 1 <= len(bounds) <= 3
            ):
                return [self.count(counter, bounds, body)]
            case ast.For(ast.Name() as counter, ast.Call(name) as call, body, []) if (
                self.is_global(name) and self.lookup(name) is independent
            ):
                return [self.count_independently(counter, call, body)]
            case ast.For(ast.Name() as variable, items, body, []):
                return self.unroll(variable, items, body)
            case ast.While(test, body, []):
                return [ir.While(self.condition(test), self.turn(body))]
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
        if value.type is NoneType:
            self.refuse(node, f"`{ast.unparse(node)}` is given nothing")
        if isinstance(node, ast.Name) and node.id not in self.fixed:
            kind = self.function.variables.setdefault(node.id, value.type)
            self.names[node.id] = ir.Local(kind, node.id)
        return self.store(node, self.target(node), value)

    def target(self, node: ast.expr) -> ir.Local | ir.Member:
        target = self.expression(node)
        if isinstance(target, ir.Member):
            self.function.assigned_fields.add(target.field)
        elif isinstance(target, ir.Local) and ast.unparse(node) not in self.fixed:
            self.function.assigned_names.add(target.name)
        else:
            self.refuse(node, f"`{ast.unparse(node)}` cannot be changed")
        return target

    def store(
        self, node: ast.expr, target: ir.Local | ir.Member, value: ir.Expression
    ) -> ir.Assign:
        if not fits(value.type, target.type):
            holds, given = name_of(target.type), name_of(value.type)
            self.refuse(node, f"`{ast.unparse(node)}` holds {holds} and cannot be given {given}")
        return ir.Assign(target, value)

    def update(self, node: ast.AugAssign) -> list[ir.Statement]:
        target = self.target(node.target)
        first: list[ir.Statement] = []
        if isinstance(target, ir.Member):
            state, target.state = self.kept(target.state)
            first.append(state)
            if target.index:
                index, target.index = self.kept(target.index)
                first.append(index)
        value = self.binary(node, node.op, target, self.expression(node.value))
        return [*first, self.store(node.target, target, value)]

    def branch(self, node: ast.If) -> ir.If:
        test, before, reachable = self.condition(node.test), self.names, self.reachable
        arms, outcomes = [], []
        for body in (node.body, node.orelse):
            self.names, self.reachable = dict(before), reachable
            arms.append(self.block(body))
            if self.reachable:
                outcomes.append(self.names)
        self.reachable = bool(outcomes)
        one, other = (outcomes[0], outcomes[-1]) if outcomes else (before, before)
        self.names = {name: value for name, value in one.items() if name in other}
        return ir.If(test, *arms)

    def turn(self, body: list[ast.stmt], **variables: ir.Expression) -> list[ir.Statement]:
        """A loop's body may never run, so what it names has no value after it."""
        before, reachable = self.names, self.reachable
        self.names = before | variables
        statements = self.block(body)
        self.names, self.reachable = before, reachable
        return statements

    def count(self, counter: ast.Name, bounds: list[ast.expr], body: list[ast.stmt]) -> ir.For:
        values = [self.typed(bound, int) for bound in bounds]
        if len(values) == 1:
            values.insert(0, ir.Constant(int, 0))
        start, stop, step = [*values, ir.Constant(int, 1)][:3]
        before = dict(self.names)
        self.assign(counter, start)
        statements, self.names = self.turn(body), before
        return ir.For(counter.id, start, stop, step, statements)

    def count_independently(
        self, counter: ast.Name, call: ast.Call, body: list[ast.stmt]
    ) -> ir.Independent:
        options = [ast.unparse(each) for each in call.keywords]
        if not 1 <= len(call.args) <= 2 or options not in ([], ["simd=False"]):
            self.refuse(call, "`independent` takes a stop, or a start and a stop; and simd=False")
        function, outer = self.function, set(self.names)
        function.has_independent = False  # for now, to learn whether this loop is the innermost
        loop = self.count(counter, call.args, body)
        try:
            gathered = reductions(loop, outer)
        except Dependence as reason:
            self.refuse(call, str(reason))
        is_simd = not (options or function.has_independent)
        function.has_independent = True
        place = self.source.__code__.co_filename, call.lineno
        return ir.Independent(**vars(loop), reductions=gathered, is_simd=is_simd, place=place)

    def unroll(
        self, variable: ast.Name, items: ast.expr, body: list[ast.stmt]
    ) -> list[ir.Statement]:
        """The variable stands for each item itself, which may so be a constant or a kernel."""
        name = variable.id
        if name in self.names:
            self.refuse(variable, f"`{name}` has a value already: name the loop's variable anew")
        whole, values = self.items(items)
        self.fixed.add(name)
        turns = [self.turn(body, **{name: value}) for value in values]
        self.fixed.remove(name)
        return [whole, ir.Unrolled(turns)]
