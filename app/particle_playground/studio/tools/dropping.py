"""Tools that drop a ready-made piece."""

import math
from typing import ClassVar

from ...editing import ready_made
from ...editing.dropping import Place, drop, room_near
from ...editing.ready_made import Model
from ...grid.catalog import NUMBERS
from .base import Figure, Tool

LEEWAY_CELLS = 6  # how far it may be moved to find room, besides its own size
PLANK_REACH_CELLS = 20


class Dropper(Tool):
    """Its outline follows the pointer, and steps aside to where there is room."""

    acts_on_release = True
    previews_on_hover = True
    most_reach: ClassVar[float] = math.inf

    def model(self) -> Model:
        raise NotImplementedError

    @property
    def aim(self) -> Place:
        return self.studio.cell_at(self.point)

    def _room_for(self, model: Model) -> Place | None:
        reach = int(min(self.radius, self.most_reach)) + LEEWAY_CELLS
        return room_near(self.world, model.hull, *self.aim, reach)

    def preview(self) -> Figure:
        model = self.model()
        x, y = (room := self._room_for(model)) or self.aim
        return {
            "kind": "ghost" if room else "ghost refused",
            "points": [(x + dx, y + dy) for dx, dy in model.corners or [(0, 0)]],
            "radius": self.radius + 0.5,
        }

    def release(self) -> None:
        model, material = self.model(), NUMBERS[self.values[f"{self.name()}.material"]]
        room = self._room_for(model)
        if not (room and drop(self.world, model, material, *room)):
            raise ValueError(f"There is no room for a {self.name()} of that size there.")


class Ball(Dropper):
    """Click to drop a ball. It rolls, and Push can throw it."""

    controls = ("ball.size", "ball.material")
    size_control = "ball.size"

    def model(self) -> Model:
        return ready_made.ball(round(self.radius))


class Crate(Dropper):
    """Click to drop a crate. Stack some, and knock them down."""

    controls = ("crate.size", "crate.material")
    size_control = "crate.size"

    def model(self) -> Model:
        return ready_made.crate(round(self.radius))


class Plank(Dropper):
    """Click to drop a level plank, or drag from one end of it to the other."""

    controls = ("plank.size", "plank.thickness", "plank.material", "snap")
    size_control = "plank.size"
    most_reach = PLANK_REACH_CELLS

    def _ends(self) -> tuple[Place, Place]:
        first, last = self.studio.cell_at(self.start), self.studio.cell_at(self.end)
        if not self.is_click and first != last:
            return first, last
        (x, y), half = self.studio.cell_at(self.point), round(self.radius)
        return (x - half, y), (x + half, y)

    @property
    def aim(self) -> Place:
        (x, y), (to_x, to_y) = self._ends()
        return (x + to_x) // 2, (y + to_y) // 2

    def model(self) -> Model:
        (x, y), (to_x, to_y) = self._ends()
        return ready_made.plank(to_x - x, to_y - y, round(self.values["plank.thickness"]))


TOOLS = (Ball, Crate, Plank)
