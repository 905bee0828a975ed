"""Reads a rule's statements. Every loop has a known length, so every rule has a known end."""

import ast

from ..kernel import ir
from . import turn
from .calls import CallReader
from .expressions import MAX_STEPS, nth_of
from .mistakes import quoted, refuse
from .values import HERE, Kind, Names, Value

NO_IMPORTS = "A material needs no imports. For luck, use cell.chance(…) or cell.pick(…)."
NOT_IN_RULES = {
    ast.While: "`while` might never end. A rule runs again every tick, so `if` often does the job.",
    ast.Import: NO_IMPORTS,
    ast.ImportFrom: NO_IMPORTS,
    ast.FunctionDef: "Start a material or a function at the left margin, not inside another.",
    ast.Global: "A cell remembers only its `cell.counter` from one tick to the next.",
    ast.Return: "A rule gives nothing back. Write `return` by itself to end the turn.",
    ast.Assign: "Give a value to one name at a time.",
    ast.For: "Write a loop as `for way in AROUND:` or `for n in range(3):`, without `else`.",
}


class StatementReader(CallReader):
    def __init__(self, names: Names, cell: str) -> None:
        super().__init__(names, cell)
        self.fixed = {*names, cell}
        self.variables: dict[str, Value] = {}  # `names` has those that surely hold a value
        self.loops, self.reachable = 0, True

    def named(self, node: ast.Name) -> Value | list[Value]:
        if node.id in self.variables and node.id not in self.names:
            refuse(node, f"{quoted(node)} may have no value here. Give it one further up.")
        return super().named(node)

    def block(self, nodes: list[ast.stmt]) -> list[ir.Statement]:
        return [statement for node in nodes for statement in self.statement(node)]

    def statement(self, node: ast.stmt) -> list[ir.Statement]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return []
            case ast.Expr(ast.Call() | ast.BoolOp() as call):
                return [self.effect(call).tree]
            case ast.Expr(unused):
                self.effect(unused)
                hint = " To store a value, use one `=`." * isinstance(unused, ast.Compare)
                refuse(node, f"This line works something out, but does nothing with it.{hint}")
            case ast.Assign([ast.Name(name) as target], value) if self.is_list(value):
                return self.name_list(target, name, self.items(value))
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return [self.assign(target, value, self.value(value))]
            case ast.AugAssign(target, sign, value):
                sum_ = ast.copy_location(ast.BinOp(target, sign, value), node)
                return [self.assign(target, sum_, self.value(sum_))]
            case ast.If():
                return [self.branch(node)]
            case ast.For(ast.Name() as target, _, _, []):
                return self.loop(node, target)
            case ast.Break() | ast.Continue() | ast.Return(None):
                kind = type(node).__name__.lower()
                if kind != "return" and not self.loops:
                    refuse(node, f"`{kind}` belongs in a loop. To end the turn, use `return`.")
                self.spend(node, 1)
                self.reachable = False
                return [ir.Jump(kind)]
        refuse(node, NOT_IN_RULES.get(type(node), "This is more Python than a material can use."))

    def name_list(self, target: ast.Name, name: str, items: list[Value]) -> list[ir.Statement]:
        if name in self.fixed or name in self.variables:
            refuse(target, f"{quoted(target)} is taken. Give this list a name of its own.")
        self.fixed.add(name)
        self.names[name], statements = self.stored(items)
        return statements

    def stored(self, items: list[Value]) -> tuple[list[Value], list[ir.Statement]]:
        """A list's items are worked out once, when it is made."""
        values, statements = [], list[ir.Statement]()
        for item in items:
            if item.known is None:
                statements.append(
                    ir.Assign(local := self.temporary(item.kind.stored_as), item.tree)
                )
            values.append(Value(item.kind, local) if item.known is None else item)
        return values, statements

    def assign(self, target: ast.expr, source: ast.expr, value: Value) -> ir.Statement:
        if isinstance(target, ast.Attribute):
            name = self.member(target)
            if name not in ("counter", "shade"):
                advice = " To add heat, use `cell.heat(10)`." * (name == "temperature")
                refuse(target, f"{quoted(target)} cannot be set.{advice}")
            number = self.converted(source, value, Kind.NUMBER).tree
            if isinstance(source, ast.UnaryOp) and isinstance(source.op, ast.UAdd):
                self.note_pitfall(source, f"`=+` sets the {name}. To add to it, write `+=`.")
            if name == "shade":
                self.uses.shades = True
                return self.ask(target, Kind.NOTHING, turn.write_shade, number).tree
            self.check_count(source, number)
            return self.ask(target, Kind.TRUTH, turn.write_counter, HERE.tree, number).tree
        if not isinstance(target, ast.Name):
            refuse(target, NOT_IN_RULES[ast.Assign])
        if target.id in self.fixed:
            refuse(target, f"{quoted(target)} cannot be changed. Choose another name.")
        if target.id not in self.variables:
            self.variables[target.id] = Value(value.kind, self.temporary(value.kind.stored_as))
        variable = self.names[target.id] = self.variables[target.id]
        advice = f" That is what {quoted(target)} holds already."
        assert isinstance(variable.tree, ir.Local)
        note = self.fractions.add if self.is_fraction(value.tree) else self.fractions.discard
        note(variable.tree.name)
        return ir.Assign(variable.tree, self.converted(source, value, variable.kind, advice).tree)

    def branch(self, node: ast.If) -> ir.If:
        test, before, reachable = self.condition(node.test), self.names, self.reachable
        arms, outcomes = [], []
        for body in (node.body, node.orelse):
            self.names, self.reachable = dict(before), reachable
            arms.append(self.block(body))
            if self.reachable:
                outcomes.append(self.names)
        self.reachable = bool(outcomes)
        first, last = (outcomes[0], outcomes[-1]) if outcomes else (before, before)
        self.names = {name: value for name, value in first.items() if name in last}
        return ir.If(test, *arms)

    def loop(self, node: ast.For, target: ast.Name) -> list[ir.Statement]:
        index = self.temporary(int)
        statements: list[ir.Statement] = []
        match node.iter:
            case ast.Call(ast.Name("range"), bounds, []) if 1 <= len(bounds) <= 3:
                numbers = self.range_of(bounds)
                item = Value(Kind.NUMBER, ir.Operation(float, "float", [index]))
            case _:
                items, statements = self.stored(self.items(node.iter))
                numbers = range(len(items))
                item = Value(items[0].kind, nth_of(index, [each.tree for each in items]))
        before, reachable, repeats = dict(self.names), self.reachable, self.repeats
        self.repeats *= max(len(numbers[: MAX_STEPS + 1]), 1)
        self.loops += 1
        self.spend(node, 1)
        body = [self.assign(target, target, item), *self.block(node.body)]
        self.loops -= 1
        self.names, self.reachable, self.repeats = before, reachable, repeats
        ends = (ir.Constant(int, n) for n in (numbers.start, numbers.stop, numbers.step))
        return [*statements, ir.For(index.name, next(ends), next(ends), next(ends), body)]

    def range_of(self, bounds: list[ast.expr]) -> range:
        ends = []
        for bound in bounds:
            known = self.typed(bound, Kind.NUMBER).known
            if known is None or known % 1:
                reason = "range() needs a fixed whole number. To stop a loop early, use `break`."
                refuse(bound, reason)
            if abs(known) > MAX_STEPS:
                refuse(bound, f"A rule may take {MAX_STEPS:,} steps. Use a shorter loop.")
            ends.append(int(known))
        if ends[2:] == [0]:
            refuse(bounds[2], "range() cannot count in steps of 0.")
        return range(*ends)
