"""Reads what a rule asks of its `cell`."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from ..common import checks
from ..common.colors import packed
from ..grid.catalog import WALL
from ..grid.cell import MAX_MEMORY
from ..kernel import ir
from . import outbursts, senses, turn
from .expressions import FUNCTIONS, ExpressionReader, is_counter, joined
from .linking import STATES, call
from .mistakes import Node, quoted, refuse, suggestion
from .numbers import offset_of
from .values import MAKERS, MEMBERS, METHODS, READINGS, Kind, Names, Value, constant

CALL_STEPS, SURVEY_STEPS, BLAST_STEPS = 10, 30, 100  # a survey looks at all the neighbours
WINDS = senses.wind, senses.wind_speed, senses.wind_x, senses.wind_y
SURVEYS = turn.count, turn.touches, senses.powered, outbursts.emit, *WINDS
STEPS: dict[object, int] = {outbursts.explode: BLAST_STEPS} | dict.fromkeys(SURVEYS, SURVEY_STEPS)
# What a method's number must lie between, and what to say if it is known not to.
RANGES = {
    ("chance", "share"): (0, 1, "A chance is from 0 (never) to 1 (always), so 20% is 0.2."),
    ("roll", "sides"): (1, turn.MAX_SIDES, "A die has from 1 to {:,} sides."),
    ("explode", "radius"): (1, outbursts.MAX_RADIUS, "A blast's radius is from 1 to {} cells."),
    ("emit", "count"): (1, outbursts.MAX_PARTICLES, "A cell emits 1 to {} particles at a time."),
    ("emit", "speed"): (0, outbursts.MAX_SPEED, "A speed is from 0 to {} cells a second."),
}
WHOLE_COUNTS = "A counter holds only whole numbers, so this fraction would be lost. "
WHOLE_COUNTS += "To count slowly, write `if cell.chance(0.5): cell.counter += 1`."


@dataclass
class Uses:
    """What a rule or a function does that its material or its world must know of."""

    counts: Node | None = None  # where it first uses its counter
    looks_back: bool = False
    shades: bool = False  # it chooses its cells' shades
    feels_wind: bool = False
    feels_warmth: bool = False  # of its neighbours
    moves: bool = False
    needs_cpu: bool = False  # for blasts and particles, which wait in a queue
    # What can run but cannot be meant. New source is refused for it; a saved scene still opens.
    pitfall: tuple[Node, str] | None = None

    def add(self, other: "Uses") -> None:
        for name, theirs in vars(other).items():
            setattr(self, name, getattr(self, name) or theirs)


class CallReader(ExpressionReader):
    def __init__(self, names: Names, cell: str) -> None:
        super().__init__(names)
        self.cell, self.uses = cell, Uses()
        self.fractions: set[str] = set()  # the locals that were last given one

    def named(self, node: ast.Name) -> Value | list[Value]:
        if node.id == self.cell:
            refuse(node, f"Say what to do with `{node.id}`, as in `{node.id}.move(DOWN)`.")
        return super().named(node)

    def ask(
        self, node: Node, kind: Kind, kernel: Callable[..., object], *arguments: ir.Expression
    ) -> Value:
        self.spend(node, STEPS.get(kernel, CALL_STEPS))
        self.uses.needs_cpu |= kernel in (outbursts.explode, outbursts.emit)
        self.uses.moves |= kernel in (turn.step, turn.swap)
        self.uses.feels_wind |= kernel in WINDS
        self.uses.feels_warmth |= kernel is senses.temperature_at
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
            self.uses.counts = self.uses.counts or node
        return node.attr

    def other(self, node: ast.expr) -> Value:
        match node:
            case ast.Attribute():
                name = self.member(node)
                if name not in READINGS:
                    refuse(node, f"{quoted(node)} needs brackets, as in {self.example(name)}.")
                return self.ask(node, *READINGS[name])
            case ast.Call(ast.Attribute() as method):
                name = self.member(method)
                if name in READINGS:
                    reason = (
                        f"is {READINGS[name][0].value.partition(',')[0]}, so it needs no brackets."
                    )
                    if node.args and f"{name}_at" in METHODS:
                        reason += f" For a neighbour's, write {self.example(f'{name}_at')}."
                    refuse(node, f"{quoted(method)} {reason}")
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
            values[parameter] = self.argument(argument, kinds[parameter], advice)
            self.check(argument, name, parameter, values[parameter])
        return self.ask(node, method.result, method.kernel, *(values[each].tree for each in kinds))

    def argument(self, node: ast.expr, kind: Kind, advice: str) -> Value:
        """Effects and colours are texts, which mean something only here."""
        if kind not in (Kind.EFFECT, Kind.COLOR):
            return self.typed(node, kind, advice)
        if not (isinstance(node, ast.Constant) and isinstance(text := node.value, str)):
            refuse(node, f"Here you need {kind.value}.")
        if kind is Kind.COLOR:
            try:
                return constant(kind, packed(checks.color("color", text)))
            except ValueError:
                refuse(node, 'Write a colour as # and red, green and blue: "#7fdc5a".')
        if text.lower() not in outbursts.EFFECTS:
            names = [f'"{each}"' for each in outbursts.EFFECTS]
            hint = suggestion(f'"{text}"', names, f"They are {', '.join(names)}.")
            refuse(node, f"No effect is called {quoted(node)}.{hint}")
        return constant(kind, outbursts.EFFECTS.index(text.lower()))

    def check(self, node: ast.expr, name: str, parameter: str, value: Value) -> None:
        """Point out now what would only do nothing later."""
        known = value.known
        if parameter == "counter":
            self.check_count(node, value.tree)
        self.uses.looks_back |= parameter == "before" and known != 0
        if known is None:
            return
        if value.kind is Kind.DIRECTION:
            if max(map(abs, offset_of(int(known)))) > turn.REACH:
                refuse(node, f"A rule reaches {turn.REACH} cells, and this is farther.")
        elif value.kind is Kind.MATERIAL:
            if name in MAKERS and known == WALL:
                refuse(node, "A rule cannot make WALL. Try STONE.")
        elif (name, parameter) in RANGES:
            low, high, reason = RANGES[name, parameter]
            if not low <= known <= high:
                refuse(node, reason.format(high))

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
        self.uses.pitfall = self.uses.pitfall or (node, reason)
