"""A world's own materials, as a part of its simulation."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..common.parts import Part, Saved
from ..grid.catalog import MATERIALS, NUMBERS
from ..grid.cell import Cell
from ..grid.creatures import CREATURES
from ..grid.material import Material, Trait
from ..grid.matter import Matter
from ..grid.properties import beats
from ..kernel import Machine
from .outbursts import EMISSION_INTS
from .turn import Turn

if TYPE_CHECKING:
    from .rulebook import Rulebook


@dataclass(frozen=True, kw_only=True)
class SavedRules(Saved):
    sources: tuple[str, ...]
    order: tuple[str, ...]  # of the materials' numbers


def _rulebook(sources: tuple[str, ...], order: tuple[str, ...]) -> "Rulebook":
    from .rulebook import rulebook_of  # late: a page with no own materials never loads the compiler

    return rulebook_of(sources, order)


class OwnRules(Part[SavedRules]):
    def __init__(self, machine: Machine, matter: Matter) -> None:
        self.book: Rulebook | None = None
        self._matter, self._turn = matter, Turn(machine)
        self._sweep: Callable[[bool], None] | None = None

    @property
    def sources(self) -> tuple[str, ...]:
        return self.book.sources if self.book else ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.book.definitions) if self.book else ()

    def run(self, is_air_moving: bool) -> None:
        self._turn.emission_count = 0
        if self._sweep:
            self._sweep(is_air_moving)

    @property
    def has_emitted(self) -> bool:
        return self._turn.emission_count > 0

    @property
    def emissions(self) -> NDArray[np.int32]:
        """The particles that this tick's rules have asked for. Each row is an `Emission`."""
        rows = np.asarray(self._turn.emissions).reshape(-1, EMISSION_INTS)
        return rows[: self._turn.emission_count]

    def move_creatures(self) -> None:
        """After the built-in rules, which have seen whether there are any."""
        if self._matter.grid.has_creatures:
            self._matter.grid.has_creatures = 0
            self._creatures()

    @cached_property
    def _creatures(self) -> Callable[[], object]:
        from .creatures.running import sweeper  # late: a world without creatures pays nothing

        return sweeper(self._matter.grid)

    def read(self, source: object, poured: Collection[str]) -> tuple["Rulebook", list[str]]:
        """The rulebook with this source added, and the names that it defines."""
        book, names = (self.book or _rulebook((), ())).with_source(source)
        book.check_pourable([name for name in self.names if name in poured])
        return book, names

    def joined_with(self, theirs: SavedRules) -> "Rulebook":
        """Where both have a material of one name, this world's stays."""
        sources = (*(text for text in theirs.sources if text not in self.sources), *self.sources)
        return _rulebook(sources, (*self.names, *theirs.order))

    def use(self, book: "Rulebook") -> None:
        matter = self._matter
        self.book, self._sweep = book, book.bound_to(matter.grid, self._turn)
        conform(matter.cells, matter.materials, book.materials)
        matter.use(book.materials)
        matter.wake_all()

    def adopt_creatures(self, names: Collection[str]) -> None:
        """A visitor's copy of a creature takes over those in the world, as a redefinition does."""
        matter = self._matter
        for creature in (each for each in CREATURES if each.name in names):
            built_in, own = NUMBERS[creature.name], matter.numbers[creature.name]
            found = matter.materials_in() == built_in
            cells = matter.cells[found]
            if _nature(creature) != _nature(matter.materials[own]):
                cells = _afresh(cells, matter.materials[own])
            matter.cells[found] = Cell.changed(cells, material=own)

    def names_for(self, theirs: SavedRules) -> list[str]:
        """What this world calls another's materials. Built-in ones stay built-in."""
        return [*list(self._matter.numbers)[: len(MATERIALS)], *theirs.order[len(MATERIALS) :]]

    def lacks_any(self, used: Collection[str], theirs: SavedRules) -> bool:
        """Of another world's own materials."""
        own = theirs.order[len(MATERIALS) :]
        return any(name in used and name not in self.names for name in own)

    def conformed(self, cells: NDArray[np.int32], theirs: SavedRules) -> NDArray[np.int32]:
        """Cells that were made under other sources, fit for what their names mean here."""
        before = _rulebook(theirs.sources, theirs.order).materials
        mine = {each.name: each for each in self._matter.materials if each.name in self.names}
        built_in, own = before[: len(MATERIALS)], before[len(MATERIALS) :]
        conform(cells := cells.copy(), before, built_in + [mine.get(m.name, m) for m in own])
        return cells

    def export(self) -> SavedRules:
        return SavedRules(sources=self.sources, order=tuple(self._matter.numbers))

    def restore(self, saved: SavedRules) -> None:
        if saved.sources:
            self.use(self.joined_with(saved))


def conform(cells: NDArray[np.int32], before: list[Material], after: list[Material]) -> None:
    """Drop whatever cells were in the middle of, if their material now works another way."""
    for number, (old, new) in enumerate(zip(before, after, strict=False)):
        if _nature(old) != _nature(new):
            found = Cell.material.of(cells) == number
            cells[found] = _afresh(cells[found], new)


def _afresh(cells: NDArray[np.int32], material: Material) -> NDArray[np.int32]:
    life = beats(material.life.seconds) if material.life else 0
    return Cell.changed(cells, memory=life, is_burning=False, speed=0, sideways=0)


def _nature(material: Material) -> object:
    return material.phase, material.fuel is None, material.life, Trait.COUNTS in material.traits
