"""The kinds of value that a rule has, the names that it starts with, and what `cell` can do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum

from ..grid.cell import EMPTY
from ..grid.material import Phase
from ..grid.offsets import Offset, around, side
from ..kernel import ir
from . import outbursts, senses, turn
from .numbers import way_of


class Kind(Enum):
    NUMBER = "a number"
    TRUTH = "True or False"
    MATERIAL = "a material, such as WATER"
    DIRECTION = "a direction, such as DOWN"
    PHASE = 'a phase, such as "liquid"'
    EFFECT = 'an effect in quotes, such as "sparks"'
    COLOR = 'a colour in quotes, such as "#7fdc5a"'
    NOTHING = "nothing"

    @property
    def stored_as(self) -> type:
        types: dict[str, type] = {"NUMBER": float, "TRUTH": bool, "NOTHING": type(None)}
        return types.get(self.name, int)


@dataclass(frozen=True)
class Value:
    kind: Kind
    tree: ir.Expression

    @property
    def known(self) -> float | None:
        """What it comes to, if that is the same in every turn."""
        return self.tree.value if isinstance(self.tree, ir.Constant) else None


Names = dict[str, Value | list[Value]]


def constant(kind: Kind, value: float) -> Value:
    return Value(kind, ir.Constant(kind.stored_as, kind.stored_as(value)))


def _ways(*offsets: Offset) -> list[Value]:
    return [constant(Kind.DIRECTION, way_of(offset)) for offset in offsets]


HERE, UP, RIGHT, DOWN, LEFT = _ways(Offset(0, 0), *map(side, range(-1, 3)))
DIRECTIONS: Names = {
    "HERE": HERE,
    "UP": UP,
    "RIGHT": RIGHT,
    "DOWN": DOWN,
    "LEFT": LEFT,
    "SIDES": [UP, RIGHT, DOWN, LEFT],
    "AROUND": _ways(*map(around, range(-2, 6))),  # from the top too
}
PHASES = {phase.name.lower(): constant(Kind.PHASE, phase) for phase in Phase}
# Names that people reach for, and that no check of spelling would put right.
_OTHER_NAMES = {
    "True": "true yes",
    "False": "false no",
    "EMPTY": "air nothing none null void space blank",
    "STONE": "rock",
    "FIRE": "flame flames",
    "UP": "above top north",
    "DOWN": "below bottom under south",
    "LEFT": "west",
    "RIGHT": "east",
    "AROUND": "neighbours neighbors",
    **{f"{a} + {b}": f"{a}_{b} {a}{b}".lower() for a in ("UP", "DOWN") for b in ("LEFT", "RIGHT")},
    **{f'"{phase}"': phase for phase in ("solid", "powder", "liquid")},
}
MEANT = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
ZERO, FALSE = constant(Kind.NUMBER, 0), constant(Kind.TRUTH, False)


def first_names(materials: Sequence[str]) -> Names:
    return DIRECTIONS | {
        name.upper(): constant(Kind.MATERIAL, number)
        for number, name in enumerate(materials)
        if name.isidentifier()  # not a built-in one that has given way
    }


@dataclass(frozen=True)
class Method:
    kernel: Callable[..., object]
    result: Kind
    example: str  # of its arguments
    needs: dict[str, Kind]
    options: dict[str, Value] = field(default_factory=dict)


_WAY, _MATERIAL = {"direction": Kind.DIRECTION}, {"material": Kind.MATERIAL}
_EMITTING = {
    "count": constant(Kind.NUMBER, 1),
    "direction": HERE,
    "speed": constant(Kind.NUMBER, outbursts.AS_USUAL),
    "color": constant(Kind.COLOR, outbursts.AS_USUAL),
    "lands_as": constant(Kind.MATERIAL, EMPTY),
}
METHODS = {
    "look": Method(turn.look, Kind.MATERIAL, "DOWN", _WAY, {"before": FALSE}),
    "phase": Method(turn.phase, Kind.PHASE, "DOWN", _WAY),
    "touches": Method(turn.touches, Kind.TRUTH, "FIRE", _MATERIAL),
    "count": Method(turn.count, Kind.NUMBER, "WATER", _MATERIAL, {"around": HERE, "before": FALSE}),
    "counter_at": Method(turn.counter_at, Kind.NUMBER, "UP", _WAY, {"before": FALSE}),
    "shade_at": Method(turn.shade_at, Kind.NUMBER, "UP", _WAY, {"before": FALSE}),
    "temperature_at": Method(senses.temperature_at, Kind.NUMBER, "UP", _WAY),
    "strength_at": Method(senses.strength_at, Kind.NUMBER, "DOWN", _WAY),
    "move": Method(turn.step, Kind.TRUTH, "DOWN", _WAY),
    "swap": Method(turn.swap, Kind.TRUTH, "DOWN", _WAY),
    "become": Method(turn.transform, Kind.TRUTH, "STEAM", _MATERIAL),
    "spawn": Method(turn.spawn, Kind.TRUTH, "UP, SMOKE", _WAY | _MATERIAL, {"counter": ZERO}),
    "convert": Method(turn.convert, Kind.TRUTH, "DOWN, ICE", _WAY | _MATERIAL),
    "set_counter": Method(turn.set_counter, Kind.TRUTH, "UP, 3", _WAY | {"counter": Kind.NUMBER}),
    "set_shade": Method(turn.set_shade, Kind.TRUTH, "UP, 7", _WAY | {"shade": Kind.NUMBER}),
    "explode": Method(outbursts.explode, Kind.TRUTH, "12", {"radius": Kind.NUMBER}),
    "emit": Method(outbursts.emit, Kind.TRUTH, '"sparks"', {"effect": Kind.EFFECT}, _EMITTING),
    "chance": Method(turn.chance, Kind.TRUTH, "0.2", {"share": Kind.NUMBER}),
    "roll": Method(turn.roll, Kind.NUMBER, "6", {"sides": Kind.NUMBER}),
    "heat": Method(turn.heat, Kind.NOTHING, "10", {"degrees": Kind.NUMBER}),
}
MAKERS = ("become", "spawn", "convert", "emit")
READINGS: dict[str, tuple[Kind, Callable[..., object]]] = {
    "counter": (Kind.NUMBER, turn.counter),
    "temperature": (Kind.NUMBER, turn.temperature),
    "shade": (Kind.NUMBER, turn.shade),
    "x": (Kind.NUMBER, turn.column),
    "y": (Kind.NUMBER, turn.row),
    "tick": (Kind.NUMBER, turn.tick),
    "strength": (Kind.NUMBER, senses.strength),
    "powered": (Kind.TRUTH, senses.powered),
    "wind": (Kind.DIRECTION, senses.wind),
    "wind_speed": (Kind.NUMBER, senses.wind_speed),
    "wind_x": (Kind.NUMBER, senses.wind_x),
    "wind_y": (Kind.NUMBER, senses.wind_y),
}
MEMBERS = [*METHODS, "pick", *READINGS]
