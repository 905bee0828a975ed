"""All of a world's own materials. A rulebook never changes, so worlds can share one."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ..grid.catalog import MATERIALS, NUMBERS
from ..grid.material import MAX_OWN_MATERIALS, Material, Phase
from ..grid.naming import built_ins_beside
from ..grid.state import Grid
from ..kernel import ir
from .declarations import Definition, declared, read_definitions
from .linking import joined_rules
from .mistakes import RuleError, refuse
from .parsing import cleaned, parse
from .running import Sweep, sweeper
from .slips import explained
from .turn import Turn

MAX_ALL_CHARACTERS = 60_000  # so that defining or loading never takes long
FULL = "Open another scene to start afresh."


@dataclass(frozen=True, eq=False)
class Rulebook:
    definitions: dict[str, Definition] = field(default_factory=dict)  # in the order of numbers
    sources: tuple[str, ...] = ()  # where two define a name, the later one counts

    def __post_init__(self) -> None:
        _check_size(len(self.definitions), self.sources)

    @property
    def materials(self) -> list[Material]:
        own = (each.material for each in self.definitions.values())
        return [*built_ins_beside(self.definitions), *own]

    @cached_property
    def _trees(self) -> tuple[ir.Function, ir.Function | None] | None:
        """Its rules as one function, if it has any; and those that a GPU can follow."""
        numbered = enumerate(self.definitions.values(), len(MATERIALS))
        rules = {number: each.rule for number, each in numbered if each.rule.tree.body}
        trees = {number: rule.tree for number, rule in rules.items()}
        for_gpu = {number: rule.tree for number, rule in rules.items() if not rule.uses.needs_cpu}
        return (joined_rules(trees), joined_rules(for_gpu) if for_gpu else None) if trees else None

    def bound_to(self, grid: Grid, turn: Turn) -> Sweep | None:
        """What gives its cells their turns in a tick."""
        rules = [each.rule for each in self.definitions.values()]
        return self._trees and sweeper(grid, turn, rules, *self._trees)

    def check_pourable(self, poured: Collection[str]) -> None:
        for name, definition in self.definitions.items():
            if name in poured and definition.material.phase == Phase.SOLID:
                reason = f"A source is pouring {name}, so it cannot be solid."
                raise RuleError(f"{reason} Erase the source first.", definition.line)

    def with_source(self, source: object) -> tuple["Rulebook", list[str]]:
        """Another rulebook, and the names that the source defines."""
        text = cleaned(source)
        try:
            tree = parse(text)
            names = declared(tree)
            order = list(dict.fromkeys([*self.definitions, *names]))
            _check_size(len(order), ())
            read = read_definitions(tree, text, _all_names(order))
        except RuleError as error:
            raise explained(error, text) from None
        for definition in read:
            if pitfall := definition.rule.uses.pitfall:
                refuse(*pitfall)
        definitions = self.definitions | dict(zip(names, read, strict=True))
        book = _pruned(definitions, (*(each for each in self.sources if each != text), text))
        if any(name in NUMBERS and name not in self.definitions for name in names):
            book = rulebook_of(book.sources, tuple(order))  # older rules meant the built-in one
        return book, names


@lru_cache(maxsize=8)  # undo asks for the same one again and again
def rulebook_of(sources: tuple[str, ...], order: tuple[str, ...]) -> Rulebook:
    """Materials are numbered as they come in `order`, and then as they are defined."""
    _check_size(0, sources)
    texts = tuple(map(cleaned, sources))
    trees = [parse(text) for text in texts]
    defined = [name for tree in trees for name in declared(tree)]
    names = list(dict.fromkeys([*(name for name in order if name in defined), *defined]))
    _check_size(len(names), ())
    latest = {
        each.material.name: each
        for tree, text in zip(trees, texts, strict=True)
        for each in read_definitions(tree, text, _all_names(names))
    }
    return _pruned({name: latest[name] for name in names}, texts)


def _all_names(own: list[str]) -> list[str]:
    return [*(each.name for each in built_ins_beside(own)), *own]


def _pruned(definitions: dict[str, Definition], sources: tuple[str, ...]) -> Rulebook:
    """Without the sources whose materials have all been defined again."""
    live = {each.source for each in definitions.values()}
    last_first = dict.fromkeys(text for text in reversed(sources) if text in live)
    return Rulebook(definitions, tuple(reversed(last_first)))


def _check_size(materials: int, sources: tuple[str, ...]) -> None:
    if materials > MAX_OWN_MATERIALS:
        raise RuleError(f"A world has room for {MAX_OWN_MATERIALS} own materials. {FULL}")
    if sum(map(len, sources)) > MAX_ALL_CHARACTERS:
        raise RuleError(f"A world has room for {MAX_ALL_CHARACTERS:,} characters of source. {FULL}")
