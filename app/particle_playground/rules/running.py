"""Puts a rulebook to work in a world."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .. import exchange
from ..grid.catalog import MATERIALS
from ..grid.cell import Cell
from ..grid.material import Material, Phase, Trait
from ..grid.properties import beats
from ..kernel.interpreter import interpreted
from ..plumbing.fixtures import Source
from ..world import World
from .expressions import MAX_STEPS
from .mistakes import RuleError
from .rulebook import Rulebook, rulebook_of
from .sweep import sweep
from .turn import Turn
from .walker import walk

MAX_REHEARSALS, REHEARSAL_STEPS = 64, 2 * MAX_STEPS


class Rules:
    def __init__(self, world: World) -> None:
        self.book = Rulebook()
        self._matter, self._turn = world.matter, Turn(world.machine)
        self._sweep: Callable[[], object] | None = None
        self._looks_back = False

    def run(self) -> None:
        if self._sweep and self._matter.is_active:
            if self._looks_back:
                self._turn.before[:] = self._matter.grid.cells
            self._sweep()

    def use(self, book: Rulebook, world: World) -> None:
        matter, turn = self._matter, self._turn
        if not (book.rules and book.sweep):
            self._sweep = None
        elif world.machine.compiled:
            self._sweep = partial(world.machine.load(book.sweep), matter.grid.address, turn.address)
        else:
            self._sweep = partial(interpreted(sweep), matter.grid, turn, partial(walk, book.rules))
        rules = [each.rule for each in book.definitions.values()]
        self._looks_back = any(rule.looks_back for rule in rules)
        if self._looks_back and not len(turn.before):
            turn.allocate("before", len(matter.grid.cells))
        for number, rule in enumerate(rules, len(MATERIALS)):
            rehearsals = min(REHEARSAL_STEPS // max(rule.steps, 1), MAX_REHEARSALS)
            turn.rehearsals[number] = rehearsals if rule.tree.body else 0

        for cells in (matter.cells, world.system.live("cargo")):
            conform(cells, matter.materials, book.materials)
        self.book = book
        matter.use(book.materials)
        matter.feel(world.forces)
        matter.wake_all()
        exchange.refresh_terrain(world.terrain, matter)


def book_of(world: World) -> Rulebook:
    return world.rules.book if world.rules else Rulebook()


def prepare(world: World, source: object) -> tuple[Rulebook, list[str]]:
    """All that can be refused, with nothing changed yet. Also gives the source's materials."""
    book, names = book_of(world).with_source(source)
    for fixture in world.plumbing.fixtures:
        poured = book.definitions.get(fixture.material) if isinstance(fixture, Source) else None
        if poured and poured.material.phase == Phase.SOLID:
            reason = f"A source is pouring {poured.material.name}, so it cannot be solid."
            raise RuleError(f"{reason} Erase the source first.", poured.line)
    return book, names


def install(world: World, book: Rulebook) -> None:
    world.rules = world.rules or Rules(world)
    world.rules.use(book, world)
    world.renderer.forget()


def define(world: World, source: object) -> list[str]:
    book, names = prepare(world, source)
    install(world, book)
    return names


def adopt(world: World, sources: tuple[str, ...], materials: list[str]) -> None:
    mine = book_of(world)
    theirs = tuple(text for text in sources if text not in mine.sources)
    install(world, rulebook_of(theirs + mine.sources, (*mine.definitions, *materials)))


def conform_to(
    world: World, cells: NDArray[np.int32], sources: tuple[str, ...], materials: list[str]
) -> NDArray[np.int32]:
    """Cells that were made under other sources, ready for what this world means by their names."""
    theirs = rulebook_of(sources, tuple(materials)).materials
    mine = {each.name: each for each in world.matter.materials}
    conform(cells := cells.copy(), theirs, [mine.get(each.name, each) for each in theirs])
    return cells


def conform(cells: NDArray[np.int32], before: list[Material], after: list[Material]) -> None:
    """Drop whatever cells were in the middle of, if their material now works another way."""
    for number, (old, new) in enumerate(zip(before, after, strict=False)):
        if _nature(old) != _nature(new):
            found, life = (
                Cell.material.of(cells) == number,
                beats(new.life.seconds) if new.life else 0,
            )
            cells[found] = Cell.changed(
                cells[found], is_burning=False, memory=life, speed=0, sideways=0
            )


def _nature(material: Material) -> object:
    return material.phase, material.fuel is None, material.life, Trait.COUNTS in material.traits
