"""Reads a rule, and the source's own functions that it calls.

A function is read and compiled once, with the kinds of value that its first call gives it. So
calls never multiply the size of a program. Every call is charged all of the function's steps.
"""

import ast
from dataclasses import dataclass

from ..kernel import ir
from .calls import Uses
from .linking import STATES
from .mistakes import quoted, refuse, suggestion
from .parsing import MAX_NESTING
from .signatures import Signature
from .statements import StatementReader
from .values import Kind, Names, Value

CALL_STEPS = 2
TOO_DEEP = f"With the functions that it calls, this is nested more than {MAX_NESTING} deep."


@dataclass(frozen=True)
class Rule:
    tree: ir.Function
    steps: int  # at most, in a turn
    uses: Uses


@dataclass(frozen=True)
class _Function:
    tree: ir.Function
    takes: dict[str, Kind]
    gives: Kind
    depth: int  # of its nesting, with that of what it calls
    uses: Uses


class Functions:
    """Those of one source."""

    def __init__(self, signatures: dict[str, Signature], names: Names) -> None:
        self.signatures, self.names = signatures, names
        self.read: dict[str, _Function] = {}

    def rule(self, node: ast.FunctionDef) -> Rule:
        given = node.args
        extras = given.posonlyargs, given.vararg, given.kwonlyargs, given.kwarg, given.defaults
        if len(given.args) != 1 or any(extras):
            refuse(node, f"A rule takes just its cell: `def {node.name}(cell):`.")
        reader = _Reader(self, node, given.args[0].arg, callers=(), base=0)
        reader.function.body = reader.block(node.body)
        return Rule(reader.function, reader.steps, reader.uses)


class _Reader(StatementReader):
    def __init__(
        self,
        functions: Functions,
        node: ast.FunctionDef,
        cell: str,
        callers: tuple[str, ...],  # the functions that are being read, this one too; none in a rule
        base: int,  # how deep the call of it is nested
    ) -> None:
        super().__init__(functions.names, cell)
        self.functions, self.node, self.callers, self.base = functions, node, callers, base
        self.depths = _depths(node) if functions.signatures else {}
        self.depth = max(self.depths.values(), default=0)
        self.gives: Kind | None = None if callers else Kind.NOTHING
        self.function.parameters = {state.name: state.type for state in STATES}
        self.function.variables = dict(self.function.parameters)

    def named(self, node: ast.Name) -> Value | list[Value]:
        if node.id not in self.names and node.id not in self.variables and node.id != self.cell:
            if signature := self.functions.signatures.get(node.id):
                refuse(node, f"{quoted(node)} needs brackets, as in {signature.example}.")
            if node.id == "cell" and not self.cell:
                refuse(node, self.lacks_cell())
        return super().named(node)

    def member(self, node: ast.Attribute) -> str:
        if not self.cell:
            refuse(node, self.lacks_cell())
        return super().member(node)

    def lacks_cell(self) -> str:
        name = self.node.name
        return f"`{name}` has no cell. Write `def {name}(cell, …):`, and pass `cell` to it."

    def other(self, node: ast.expr) -> Value:
        match node:
            case ast.Call(ast.Name(name)) if name in self.functions.signatures:
                return self.own_call(node, self.functions.signatures[name])
            case ast.Call(ast.Name(name)) if hint := suggestion(name, self.functions.signatures):
                refuse(node.func, f"A rule cannot call {quoted(node.func)}.{hint}")
        return super().other(node)

    def statement(self, node: ast.stmt) -> list[ir.Statement]:
        if not (self.callers and isinstance(node, ast.Return)):
            return super().statement(node)
        value = node.value and self.value(node.value)
        self.gives = self.gives or (value.kind if value else Kind.NOTHING)
        if (self.gives is Kind.NOTHING) != (value is None):
            refuse(node, "Either every `return` in a function gives a value, or none does.")
        if node.value and value:
            advice = f" That is what `{self.node.name}` gives elsewhere."
            value = self.converted(node.value, value, self.gives, advice)
        self.spend(node, 1)
        self.reachable = False
        return [ir.Jump("return", value.tree if value else None)]

    def own_call(self, node: ast.Call, signature: Signature) -> Value:
        name = signature.node.name
        if name in self.callers:
            refuse(node, f"`{name}` would call itself, which might never end. Use a `for` loop.")
        given = signature.bound(node)
        cells = [each for each, part in given.items() if getattr(part, "id", None) == self.cell]
        if len(cells) > 1:
            refuse(given[cells[1]], f"Give `{self.cell}` to a function only once.")
        values = {
            each: self.value(given[each]) if each in given else signature.defaults[each]
            for each in signature.parameters
            if each not in cells
        }
        callee = self.functions.read.get(name) or self.first_call(node, signature, values, cells)
        if values.keys() != callee.takes.keys():
            refuse(node, f"Give `{name}` the cell in the same place as its first call does.")
        self.depth = max(self.depth, self.depths[node] + callee.depth)
        if self.base + self.depth > MAX_NESTING:
            refuse(node, TOO_DEEP)
        self.spend(node, CALL_STEPS + callee.tree.size)
        self.uses.add(callee.uses)
        self.function.assigned_fields |= callee.tree.assigned_fields
        advice = f" That is what the first call of `{name}` gives it."
        trees = [
            self.converted(given.get(each, node), values[each], kind, advice).tree
            for each, kind in callee.takes.items()
        ]
        tree = ir.Call(callee.tree.result, callee.tree, [*STATES, *trees], is_inlined=False)
        return Value(callee.gives, tree)

    def first_call(
        self, call: ast.Call, signature: Signature, values: dict[str, Value], cells: list[str]
    ) -> _Function:
        node, base = signature.node, self.base + self.depths[call]
        reader = _Reader(self.functions, node, "".join(cells), (*self.callers, node.name), base)
        if base + reader.depth > MAX_NESTING:
            refuse(call, TOO_DEEP)
        takes = {each: value.kind for each, value in values.items()}
        self.functions.read[node.name] = function = reader.as_function(takes)
        return function

    def as_function(self, takes: dict[str, Kind]) -> _Function:
        tree, node = self.function, self.node
        for name, kind in takes.items():
            local = self.temporary(kind.stored_as)
            self.names[name] = self.variables[name] = Value(kind, local)
            tree.parameters[local.name] = local.type
            tree.assigned_names.add(local.name)  # so that it is a copy, even where it is inlined
        tree.body = self.block(node.body)
        gives = self.gives or Kind.NOTHING
        if self.reachable and gives is not Kind.NOTHING:
            refuse(node, f"`{node.name}` may end without giving a value. End it with `return …`.")
        tree.name, tree.result, tree.size = node.name, gives.stored_as, self.steps
        return _Function(tree, takes, gives, self.depth, self.uses)


def _depths(function: ast.FunctionDef) -> dict[ast.AST, int]:
    """How deep each statement and expression lies in it."""
    depths: dict[ast.AST, int] = {}
    pending: list[tuple[ast.AST, int]] = [(statement, 1) for statement in function.body]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, ast.stmt | ast.expr):
            depths[node] = depth
        pending += [(child, depth + 1) for child in ast.iter_child_nodes(node)]
    return depths
