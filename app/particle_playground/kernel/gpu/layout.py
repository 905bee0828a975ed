"""Decides which of the GPU's buffers holds each field that a schedule uses."""

from collections.abc import Iterator

from .. import ir
from ..independence import gathering
from ..state import Field, State
from ..typesystem import is_a
from .plan import Region, Store


class Unfit(Exception):
    """Why a schedule cannot be run on a GPU."""


def is_cpu_only(function: ir.Function) -> bool:
    return hasattr(function.source, "is_cpu_only")


def reachable(tree: list[ir.Statement], seen: set[ir.Function]) -> Iterator[ir.Statement]:
    left_out: set[int] = set()
    for node in ir.walk(tree):
        if id(node) in left_out:
            continue
        yield node
        if isinstance(node, ir.If) and isinstance(node.test, ir.InSchedule):
            left_out |= {*map(id, ir.walk(node.otherwise))}
        if isinstance(node, ir.Call) and not (node.function in seen or is_cpu_only(node.function)):
            seen.add(node.function)
            yield from reachable(node.function.body, seen)


class Layout:
    def __init__(self, schedule: ir.Function, loops: list[ir.Statement]) -> None:
        kinds = list(schedule.parameters.values())
        self._states = [(n, kind) for n, kind in enumerate(kinds) if is_a(kind, State)]
        self._stores: dict[Field, Store] = {}
        self._numbers: dict[tuple[int, Field], int] = {}
        self.regions: list[Region] = []
        for node in reachable(loops, set()):
            match node:
                case ir.Member(field=field):
                    if field.type is float:
                        raise Unfit(f"`{field.name}` holds floats, and a loop uses it")
                    self._stores.setdefault(field, Store.FIXED if field.is_array else Store.UNIFORM)
                case ir.Assign(ir.Member(field=field)):
                    is_plain = field.is_array and field.format == "i" and not gathering(node)
                    is_plain &= self._stores.get(field) != Store.COMMON
                    self._stores[field] = Store.PLAIN if is_plain else Store.COMMON

    def store_of(self, field: Field) -> Store:
        return self._stores[field]

    def regions_of(self, node: ir.Member) -> dict[int, int]:
        """A region's number for each state that it could be in, by that state's place."""
        found = {}
        for place, (argument, kind) in enumerate(self._states):
            if issubclass(kind, node.state.type):
                found[place] = self._numbers.setdefault((argument, node.field), len(self.regions))
                if found[place] == len(self.regions):
                    self.regions.append(Region(argument, node.field, self._stores[node.field]))
        return found
