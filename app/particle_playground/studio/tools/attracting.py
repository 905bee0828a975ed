"""Tools that pull particles."""

from typing import Any

from ...common.shapes import Point
from ...particles.attraction import CORE_CELLS, Pull
from ...plumbing.fixtures import Fixture
from .base import Figure, Tool

SLIDERS = "attractor.strength", "attractor.swirl"


class Attractor(Tool):
    """Click to place one: particles orbit it. Click one to change it; drag to move it."""

    controls = SLIDERS

    def press(self) -> None:
        found = self.studio.fixture_near(self.start, "attractor")
        self._has_changed = not found
        settings = {name.split(".")[1]: self.values[name] for name in SLIDERS}
        self._attractor = found or self._place(self.start, settings)
        self.studio.select(self._attractor)

    @property
    def is_pending(self) -> bool:
        return not self._has_changed

    def drag(self, point: Point) -> None:
        self.point, old = point, self._attractor
        is_moved = self._has_changed or not self.is_click
        if is_moved and old in self.world.plumbing.fixtures:
            old.remove()
            self._attractor = self._place(point, {n: getattr(old, n) for n in old.settings})
            self._has_changed = True
            self.studio.select(self._attractor)

    def release(self) -> None:
        if self.is_pending:
            self.studio.retract()

    def _place(self, point: Point, settings: dict[str, Any]) -> Fixture:
        x, y = self.studio.cell_at(point)
        return self.world.place("attractor", x, y, **settings)


class Magnet(Tool):
    """Hold to draw particles to the pointer, and whirl them round. Play a preset to have some."""

    controls = SLIDERS
    edits = False

    def hold(self) -> None:
        pull = Pull(*self.point, *(self.values[name] for name in SLIDERS))
        self.world.simulation.held_pulls.append(pull)

    def preview(self) -> Figure:
        return {"kind": "ring", "points": [self.point], "radius": CORE_CELLS / 2}


TOOLS = (Attractor, Magnet)
