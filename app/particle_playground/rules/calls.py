"""Reads what a rule asks of its `cell`."""

import ast
from collections.abc import Callable

from ..grid.catalog import WALL
from ..grid.cell import MAX_MEMORY
from ..kernel import ir
from . import turn
from .expressions import FUNCTIONS, ExpressionReader, is_counter, joined
from .linking import STATES, call
from .mistakes import Node, quoted, refuse, suggestion
from .numbers import offset_of
from .values import MAKERS, MEMBERS, METHODS, READINGS, Kind, Names, Value

CALL_STEPS, SURVEY_STEPS = 10, 30  # a survey looks at eight neighbours
WHOLE_COUNTS = "A counter holds only whole numbers, so this fraction would be lost. "
WHOLE_COUNTS += "To count slowly, write `if cell.chance(0.5): cell.counter += 1`."


class CallReader(ExpressionReader):
    def __init__(self, names: Names, cell: str) -> None:
        super().__init__(names)
        self.cell = cell
        self.counts: Node | None = None  # where it first uses its counter
        self.looks_back = self.shades = False
        self.pitfall: tuple[Node, str] | None = None
        self.fractions: set[str] = set()  # the locals that were last given one

    def named(self, node: ast.Name) -> Value | list[Value]:
        if node.id == self.cell:
            refuse(node, f"Say what to do with `{node.id}`, as in `{node.id}.move(DOWN)`.")
        return super().named(node)

    def ask(
        self, node: Node, kind: Kind, kernel: Callable[..., object], *arguments: ir.Expression
    ) -> Value:
        self.spend(node, SURVEY_STEPS if kernel in (turn.count, turn.touches) else CALL_STEPS)
        tree = call(kernel, [*STATES, *arguments])
        self.function.assigned_fields |= tree.function.assigned_fields
        return Value(kind, tree)

    def member(self, node: ast.Attribute) -> str:
        if not isinstance(node.value, ast.Name):
            self.not_understood(node)
        if node.value.id != self.cell:
            advice = f"For luck, use {self.cell}.chance(…) or {self.cell}.pick(…)."
            hint = suggestion(node.value.id, [self.cell], advice * (node.value.id == "random"))
            refuse(node.value, f"Only `{self.cell}` can have a dot after it.{hint}")
        if node.attr not in MEMBERS:
            hint = suggestion(node.attr, MEMBERS, f"It has {', '.join(sorted(MEMBERS))}.")
            refuse(node, f"A cell has no `{node.attr:.40}`.{hint}")
        if node.attr == "counter":
            self.counts = self.counts or node
        return node.attr

    def other(self, node: ast.expr) -> Value:
        match node:
            case ast.Attribute():
                name = self.member(node)
                if name not in READINGS:
                    refuse(node, f"{quoted(node)} needs brackets, as in {self.example(name)}.")
                return self.ask(node, Kind.NUMBER, READINGS[name])
            case ast.Call(ast.Attribute() as method):
                name = self.member(method)
                if name in READINGS:
                    refuse(node, f"{quoted(method)} is a number, so it needs no brackets.")
                if name == "pick" or (name == "touches" and node.args):
                    return self.with_several(node, name)
                return self.method(node, name)
            case ast.Call(ast.Name(name)):
                advice = f"It can call {self.cell}'s methods, and {', '.join(FUNCTIONS)}."
                if name in MEMBERS:
                    advice = f"Did you mean `{self.cell}.{name}`?"
                refuse(node.func, f"A rule cannot call {quoted(node.func)}. {advice}")
        self.not_understood(node)

    def example(self, name: str) -> str:
        return f"`{self.cell}.{name}({METHODS[name].example if name in METHODS else 'UP, DOWN'})`"

    def with_several(self, node: ast.Call, name: str) -> Value:
        if node.keywords or not node.args:
            refuse(node, f"Write it like this: {self.example(name)}.")
        is_list = len(node.args) == 1 and self.is_list(node.args[0])
        items = self.items(node.args[0]) if is_list else self.alike(node, node.args)
        trees = [item.tree for item in items]
        if name == "touches":
            self.converted(node.args[0], items[0], Kind.MATERIAL)
            tests = [self.ask(node, Kind.TRUTH, turn.touches, tree).tree for tree in trees]
            return Value(Kind.TRUTH, joined(tests, needs_all=False))
        sides = ir.Constant(int, len(items))
        return self.one_of(items, self.ask(node, Kind.MATERIAL, turn.choose, sides).tree)

    def method(self, node: ast.Call, name: str) -> Value:
        method, advice = METHODS[name], f" Write it like this: {self.example(name)}."
        kinds = method.needs | {option: value.kind for option, value in method.options.items()}
        given = dict(zip(kinds, node.args, strict=False))
        for keyword in node.keywords:
            if keyword.arg not in kinds or keyword.arg in given:
                hint = suggestion(keyword.arg or "", kinds.keys() - given.keys(), advice.strip())
                refuse(keyword, f"`{name}` does not take this.{hint}")
            given[keyword.arg] = keyword.value
        if len(node.args) > len(kinds) or method.needs.keys() - given.keys():
            wanted = " and ".join(kind.value.partition(",")[0] for kind in method.needs.values())
            refuse(node, f"`{name}` takes {wanted}.{advice}")
        values = dict(method.options)
        for parameter, argument in given.items():
            values[parameter] = self.typed(argument, kinds[parameter], advice)
            self.check(argument, name, parameter, values[parameter])
        return self.ask(node, method.result, method.kernel, *(values[each].tree for each in kinds))

    def check(self, node: ast.expr, name: str, parameter: str, value: Value) -> None:
        """Point out now what would only do nothing later."""
        known = value.known
        if parameter == "counter":
            self.check_count(node, value.tree)
        self.looks_back |= parameter == "before" and known != 0
        if known is None:
            return
        if value.kind is Kind.DIRECTION:
            if max(map(abs, offset_of(int(known)))) > turn.REACH:
                refuse(node, f"A rule reaches {turn.REACH} cells, and this is farther.")
        elif name in MAKERS and parameter == "material" and known == WALL:
            refuse(node, "A rule cannot make WALL. Try STONE.")
        elif name == "chance" and not 0 <= known <= 1:
            refuse(node, "A chance is from 0 (never) to 1 (always), so 20% is 0.2.")
        elif name == "roll" and not 1 <= known <= turn.MAX_SIDES:
            refuse(node, f"A die has from 1 to {turn.MAX_SIDES:,} sides.")

    def check_count(self, node: ast.expr, count: ir.Expression) -> None:
        """Note what is about to be put in a counter, if the counter would silently alter it."""
        terms = [count]
        match count:
            case ir.Constant(_, number) if not 0 <= number <= MAX_MEMORY:
                self.note_pitfall(node, f"A counter is from 0 to {MAX_MEMORY}.")
            case ir.Operation(_, "add" | "sub", operands) if any(map(is_counter, operands)):
                terms = operands
        if any(map(self.is_fraction, terms)):
            self.note_pitfall(node, WHOLE_COUNTS)

    def is_fraction(self, tree: ir.Expression) -> bool:
        match tree:
            case ir.Constant(_, number):
                return number % 1 > 0
            case ir.Local(_, name):
                return name in self.fractions
            case ir.Choice(_, _, then, otherwise):
                return self.is_fraction(then) or self.is_fraction(otherwise)
        return False

    def note_pitfall(self, node: Node, reason: str) -> None:
        self.pitfall = self.pitfall or (node, reason)
