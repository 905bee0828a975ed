"""Tools that make a piece of what has been painted."""

import math

import numpy as np

from ...common.shapes import Point
from ...grid.cell import Cell
from ...grid.material import Phase
from ...pieces.state import LARGEST_PIECE
from ...plumbing.fixtures import Fixture
from ...plumbing.system import MAX_FIXTURES
from ...world import World
from .base import Tool

CENTRING_CELLS = 3  # a hinge that is put this near a piece's middle goes exactly there


class Loosen(Tool):
    """Click a solid to set it free, or drag across several. It then falls, tumbles and floats."""

    controls = ("breakable",)

    def press(self) -> None:
        self._has_freed, self._is_first = False, not self.world.pieces
        self._why_not = "Only a solid can come loose. Click one, or drag across it."
        self._stuck: set[int] = set()  # materials; to find that one is too large takes a while
        self.drag(self.start)

    @property
    def is_pending(self) -> bool:
        return not self._has_freed

    def drag(self, point: Point) -> None:
        matter, path = self.world.matter, self.stroke(self.point, point)
        self.point = point
        for x, y in np.transpose(path.cells()).tolist():
            kind = Cell(int(matter.cells[y, x])).kind
            if not is_solid(self.world, x, y) or kind in self._stuck:
                continue
            if matter.piece[y, x]:
                self._why_not = "That is loose already. Drag it with Push."
                continue
            try:
                loosen(self.world, x, y)
                self._has_freed = True
            except ValueError as refusal:
                self._why_not = str(refusal)
                self._stuck.add(kind)

    def release(self) -> None:
        if not self._has_freed:
            raise ValueError(self._why_not)
        if self._is_first:  # it may well lie still, as if nothing had happened
            self.studio.notices.append("It is loose now, and Push can drag it.")


class Hinge(Tool):
    """Click a solid to pin it there, as a see-saw or a wheel. Click a hinge to change it."""

    controls = ("hinge.speed",)
    actions = ("Remove hinge",)
    acts_on_release = True

    def release(self) -> None:
        studio, world = self.studio, self.world
        if found := studio.fixture_near(self.point, "hinge"):
            studio.select(found)
            # Something may have been painted over it since it was put there.
            if self._piece_on(found) or not world.loosen(found.x, found.y):
                studio.retract()
            return
        x, y = studio.cell_at(self.point)
        if is_solid(world, x, y):
            self._refuse_a_second(world.matter.piece[y, x])
            if len(world.plumbing.fixtures) < MAX_FIXTURES:  # or placing it will be refused
                loosen(world, x, y)
                x, y = self._centred(x, y)
        world.place("hinge", x, y, speed=self.values["hinge.speed"])
        if not is_solid(world, x, y):
            studio.notices.append("The hinge will catch the first piece that touches it.")

    def _piece_on(self, hinge: Fixture) -> int:
        x, y = self.studio.cell_at((hinge.x, hinge.y))
        return int(self.world.matter.piece[y, x])

    def _refuse_a_second(self, piece: int) -> None:
        for each in self.world.plumbing.fixtures if piece else ():
            if each.kind == "hinge" and self._piece_on(each) == piece:
                raise ValueError("That piece has a hinge already, and can have only one.")

    def _centred(self, x: int, y: int) -> tuple[int, int]:
        """No hand can hit a wheel's very middle, and it would wobble."""
        pieces = self.world.matter.piece
        for each in self.world.pieces:
            column, row = self.studio.cell_at((each.x, each.y))
            is_near = math.dist((column, row), (x, y)) <= CENTRING_CELLS
            if is_near and pieces[row, column] == pieces[y, x]:
                return column, row
        return x, y


def is_solid(world: World, x: int, y: int) -> bool:
    """A pipe is not, nor is what it holds."""
    cell = Cell(int(world.matter.cells[y, x]))
    return world.matter.materials[cell.material].phase == Phase.SOLID and not cell.is_enclosed


def loosen(world: World, x: int, y: int) -> None:
    """Frees the solid there, or says why it cannot."""
    material = world.matter.materials[Cell(int(world.matter.cells[y, x])).material]
    if not material.structure:
        raise ValueError(f"{material.name.capitalize()} never comes loose.")
    # If there are too many pieces it crumbles, which is also a way of coming loose.
    if not world.loosen(x, y) and is_solid(world, x, y):
        raise ValueError(
            f"That {material.name} is too large to come loose. A piece has at most"
            f" {LARGEST_PIECE:,} cells, so cut it up with the eraser."
        )


TOOLS = (Loosen, Hinge)
