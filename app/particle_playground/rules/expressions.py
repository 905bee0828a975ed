"""Turns a rule's expressions into the kernel compiler's tree, or says why it cannot."""

import ast
from collections.abc import Callable
from types import NoneType
from typing import NoReturn

from ..grid.cell import MAX_MEMORY
from ..kernel import ir
from ..kernel.expressions import COMPARISONS, FALSE, TRUE
from . import numbers, turn
from .linking import call
from .mistakes import Node, quoted, refuse, suggestion
from .values import MEANT, PHASES, Kind, Names, Value, constant
from .walker import evaluate

MAX_STEPS, MAX_ITEMS = 1000, 16
SIGNS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
DIVISIONS = {
    ast.Div: numbers.quotient,
    ast.FloorDiv: numbers.whole_quotient,
    ast.Mod: numbers.remainder,
}
FUNCTIONS = ("abs", "int", "min", "max")
LISTS = "A list can follow `for … in` or `in`, or go inside cell.pick(…) or cell.touches(…). "
LISTS += "For one of its items, write as in `SIDES[0]`."


def folded(kind: Kind, tree: ir.Expression, parts: list[ir.Expression]) -> Value:
    """Worked out now if its parts are known, so that limits can be checked before it runs."""
    if all(isinstance(part, ir.Constant) for part in parts):
        return constant(kind, evaluate(tree, {}))
    return Value(kind, tree)


def operation(kind: Kind, name: str, *operands: Value) -> Value:
    parts = [operand.tree for operand in operands]
    return folded(kind, ir.Operation(kind.stored_as, name, parts), parts)


def calculation(kind: Kind, kernel: Callable[..., object], *arguments: Value) -> Value:
    parts = [argument.tree for argument in arguments]
    return folded(kind, call(kernel, parts), parts)


def joined(truths: list[ir.Expression], needs_all: bool) -> ir.Expression:
    """`and` or `or`. It is split in halves, so a long one makes no deep tree."""
    if len(truths) == 1:
        return truths[0]
    half = len(truths) // 2
    first, rest = joined(truths[:half], needs_all), joined(truths[half:], needs_all)
    return ir.Choice(bool, first, rest, FALSE) if needs_all else ir.Choice(bool, first, TRUE, rest)


def nth_of(index: ir.Expression, trees: list[ir.Expression], first: int = 0) -> ir.Expression:
    if len(trees) == 1:
        return trees[0]
    half = len(trees) // 2
    test = ir.Operation(bool, "lt", [index, ir.Constant(int, first + half)])
    low, high = nth_of(index, trees[:half], first), nth_of(index, trees[half:], first + half)
    return ir.Choice(low.type, test, low, high)


def is_counter(tree: ir.Expression) -> bool:
    return isinstance(tree, ir.Call) and tree.function.source is turn.counter


class ExpressionReader:
    """On its own it reads constants. `cell` and its methods come with a subclass."""

    def __init__(self, names: Names) -> None:
        self.names = dict(names)
        self.function = ir.Function("rule", {}, NoneType)
        self.steps, self.repeats = 0, 1

    def spend(self, node: Node, steps: int) -> None:
        self.steps += steps * self.repeats
        if self.steps > MAX_STEPS:
            refuse(node, f"A rule may take {MAX_STEPS:,} steps. Use shorter loops, or fewer.")

    def temporary(self, kind: type) -> ir.Local:
        name = f"#{len(self.function.variables)}"
        self.function.variables[name] = kind
        return ir.Local(kind, name)

    def kept(self, value: Value) -> tuple[Value, Value]:
        """The value for its first use and for later ones, which must not work it out again."""
        if isinstance(value.tree, ir.Constant | ir.Local):
            return value, value
        local = self.temporary(value.kind.stored_as)
        first = ir.Keep(local.type, local.name, value.tree)
        return Value(value.kind, first), Value(value.kind, local)

    def typed(self, node: ast.expr, kind: Kind, advice: str = "") -> Value:
        return self.converted(node, self.value(node), kind, advice)

    def converted(self, node: ast.expr, value: Value, kind: Kind, advice: str = "") -> Value:
        if (value.kind, kind) == (Kind.TRUTH, Kind.NUMBER):
            return operation(kind, "float", value)
        if value.kind is not kind:
            found = value.kind.value.partition(",")[0]
            if kind is Kind.MATERIAL and value == PHASES["air"]:
                advice = " A cell of air is `EMPTY`."
            refuse(node, f"{quoted(node)} is {found}, but here you need {kind.value}.{advice}")
        return value

    def condition(self, node: ast.expr) -> ir.Expression:
        if isinstance(node, ast.BoolOp):
            parts = [self.condition(part) for part in node.values]
            return joined(parts, isinstance(node.op, ast.And))
        value = self.value(node)
        if value.kind is Kind.NUMBER:
            return operation(Kind.TRUTH, "ne", value, constant(Kind.NUMBER, 0)).tree
        advice = " Ask with `==` or `in`, as in `cell.look(UP) in (FIRE, LAVA)`."
        return self.converted(node, value, Kind.TRUTH, advice).tree

    def is_list(self, node: ast.expr) -> bool:
        is_named = isinstance(node, ast.Name) and isinstance(self.names.get(node.id), list)
        return is_named or isinstance(node, ast.List | ast.Tuple)

    def items(self, node: ast.expr) -> list[Value]:
        if isinstance(node, ast.List | ast.Tuple):
            return self.alike(node, node.elts)
        if isinstance(node, ast.Name) and isinstance(found := self.named(node), list):
            self.spend(node, len(found))
            return found
        refuse(node, f"{quoted(node)} is not a list, such as `AROUND` or `[LEFT, RIGHT]`.")

    def alike(self, node: ast.expr, parts: list[ast.expr]) -> list[Value]:
        if not 1 <= len(parts) <= MAX_ITEMS:
            refuse(node, f"Give from 1 to {MAX_ITEMS} things here.")
        first = self.value(parts[0])
        return [first, *(self.typed(part, first.kind) for part in parts[1:])]

    def one_of(self, items: list[Value], chosen: ir.Expression) -> Value:
        index, trees = self.temporary(int), [item.tree for item in items]
        is_first = ir.Operation(bool, "eq", [ir.Keep(int, index.name, chosen), ir.Constant(int, 0)])
        rest = nth_of(index, trees[1:] or trees, 1)
        return Value(items[0].kind, ir.Choice(rest.type, is_first, trees[0], rest))

    def item(self, node: ast.Subscript) -> Value:
        items, number = self.items(node.value), self.typed(node.slice, Kind.NUMBER)
        index = call(numbers.wrapped_index, [number.tree, ir.Constant(int, len(items))])
        return self.one_of(items, index) if number.known is None else items[evaluate(index, {})]

    def named(self, node: ast.Name) -> Value | list[Value]:
        if node.id in self.names:
            return self.names[node.id]
        hint = suggestion(node.id, self.names, "Give it a value first, or check its spelling.")
        if node.id.lower() in MEANT and node.id.upper() not in self.names:
            hint = f" Did you mean `{MEANT[node.id.lower()]}`?"
        refuse(node, f"Nothing is called {quoted(node)}.{hint}")

    def value(self, node: ast.expr) -> Value:
        value = self.effect(node)
        if value.kind is Kind.NOTHING:
            refuse(node, f"{quoted(node)} gives nothing back. Put it on a line of its own.")
        return value

    def effect(self, node: ast.expr) -> Value:
        self.spend(node, 1)
        match node:
            case ast.Constant():
                return self.literal(node)
            case ast.Name() if not isinstance(found := self.named(node), list):
                return found
            case ast.Name() | ast.List() | ast.Tuple():
                refuse(node, f"{quoted(node)} is a list. {LISTS}")
            case ast.Subscript():
                return self.item(node)
            case ast.BinOp(left, _, right):
                return self.binary(node, self.value(left), self.value(right))
            case ast.UnaryOp(ast.Not(), operand):
                truth = Value(Kind.TRUTH, self.condition(operand))
                return operation(Kind.TRUTH, "eq", truth, Value(Kind.TRUTH, FALSE))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                value = self.value(operand)
                if value.kind is not Kind.DIRECTION:
                    value = self.converted(operand, value, Kind.NUMBER)
                return operation(value.kind, "neg", value) if isinstance(sign, ast.USub) else value
            case ast.BoolOp(operator, parts):
                truths = [self.typed(part, Kind.TRUTH).tree for part in parts]
                return folded(Kind.TRUTH, joined(truths, isinstance(operator, ast.And)), truths)
            case ast.Compare():
                return self.comparison(node)
            case ast.IfExp(test, body, orelse):
                then, otherwise = self.alike(node, [body, orelse])
                trees = [self.condition(test), then.tree, otherwise.tree]
                return folded(then.kind, ir.Choice(then.kind.stored_as, *trees), trees)
            case ast.Call(ast.Name(name)) if name in FUNCTIONS:
                return self.built_in(node, name)
        return self.other(node)

    def other(self, node: ast.expr) -> Value:
        self.not_understood(node)

    def not_understood(self, node: ast.expr) -> NoReturn:
        refuse(node, f"{quoted(node)} is more Python than a material can use.")

    def literal(self, node: ast.Constant) -> Value:
        match node.value:
            case bool(truth):
                return constant(Kind.TRUTH, truth)
            case int(number) | float(number):
                return constant(Kind.NUMBER, number)
            case str(text) if text.lower() in PHASES:
                return PHASES[text.lower()]
            case str(text) if text.upper() in self.names:
                refuse(node, f"Write {text.upper()} in capitals, without quotes.")
            case None:
                refuse(node, "A rule has no `None`. A cell with nothing in it is `EMPTY`.")
            case str(text):
                phases = [f'"{name}"' for name in PHASES]
                hint = suggestion(f'"{text}"', phases, f"They are {', '.join(phases)}.")
                refuse(node, f"The only texts that a rule can use are phases.{hint}")
        self.not_understood(node)

    def binary(self, node: ast.BinOp, left: Value, right: Value) -> Value:
        sign, kinds = type(node.op), (left.kind, right.kind)
        if sign not in SIGNS and sign not in DIVISIONS:
            refuse(node, "A rule can calculate with + - * / // and %, and join with `and` or `or`.")
        if Kind.DIRECTION in kinds and sign is ast.Mult:
            way, times = (left, right) if left.kind is Kind.DIRECTION else (right, left)
            times = self.converted(node.right if way is left else node.left, times, Kind.NUMBER)
            return calculation(Kind.DIRECTION, numbers.stretched, way, times)
        kind = Kind.DIRECTION if Kind.DIRECTION in kinds and sign in SIGNS else Kind.NUMBER
        left, right = self.converted(node.left, left, kind), self.converted(node.right, right, kind)
        if sign in SIGNS:
            return operation(kind, SIGNS[sign], left, right)
        if right.known == 0:
            refuse(node.right, "Nothing can be divided by zero.")
        self.spend(node, 5)
        return calculation(kind, DIVISIONS[sign], left, right)

    def comparison(self, node: ast.Compare) -> Value:
        owner, links = node.left, []
        left = self.value(owner)
        for sign, other in zip(node.ops, node.comparators, strict=True):
            if isinstance(sign, ast.In | ast.NotIn) and len(node.ops) == 1:
                return self.membership(node, left, isinstance(sign, ast.In))
            if type(sign) not in COMPARISONS:
                refuse(node, "Compare with ==, !=, <, <=, > or >=.")
            if not isinstance(sign, ast.Eq | ast.NotEq):
                left = self.converted(owner, left, Kind.NUMBER)
            right, again = self.kept(self.typed(other, left.kind))
            self.check_counter(other, left, right, isinstance(sign, ast.Gt))
            links.append(operation(Kind.TRUTH, COMPARISONS[type(sign)], left, right).tree)
            owner, left = other, again
        return folded(Kind.TRUTH, joined(links, needs_all=True), links)

    def check_counter(self, node: ast.expr, left: Value, right: Value, must_pass: bool) -> None:
        if is_counter(left.tree) and (right.known or 0) > MAX_MEMORY - must_pass:
            refuse(node, f"A counter stops at {MAX_MEMORY}. To count slowly, add 1 by chance.")

    def membership(self, node: ast.Compare, wanted: Value, is_in: bool) -> Value:
        items = self.items(node.comparators[0])
        first, again = self.kept(self.converted(node.left, wanted, items[0].kind))
        tests = [
            operation(Kind.TRUTH, "eq" if is_in else "ne", again if nth else first, item).tree
            for nth, item in enumerate(items)
        ]
        return folded(Kind.TRUTH, joined(tests, needs_all=not is_in), tests)

    def built_in(self, node: ast.Call, name: str) -> Value:
        wanted = 1 if name in ("abs", "int") else 2
        if node.keywords or len(node.args) != wanted:
            refuse(node, f"{name}() takes {'one number' if wanted == 1 else 'two numbers'}.")
        given = [self.typed(argument, Kind.NUMBER) for argument in node.args]
        if name == "int":
            self.spend(node, 5)
            return calculation(Kind.NUMBER, numbers.truncated, *given)
        return operation(Kind.NUMBER, name, *given)
