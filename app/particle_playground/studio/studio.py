"""One playground: a world, the visitor's choices, and the gestures in progress."""

import math
from collections.abc import Callable
from typing import Any

from .. import checks
from ..editing import Clip, copy
from ..forces import FORCES
from ..grid.cell import EMPTY
from ..keeping import History
from ..particles.balloons import pop_at
from ..particles.emitters import Emitter
from ..particles.pool import Flag
from ..plumbing.fixtures import Fixture, Pump, Valve
from ..shapes import Point, Shape
from ..sky import Sky
from ..world import World
from .controls import CONTROLS, WORLD_SWITCHES
from .effect_editor import EffectEditor
from .tools import TOOLS, painting, piping, selecting
from .tools.base import Tool

GRAB_CELLS = 6


class Studio:
    def __init__(self, world: World) -> None:
        self.world = world
        self.values: dict[str, Any] = {name: default for name, (_, default) in CONTROLS.items()}
        self.values |= {"tool": "brush", "material": "sand", "source.material": "water"}
        self.is_running = True
        self.history = History()
        self.edits = 0  # counts the visitor's changes, so that the page knows when to save
        self.effects = EffectEditor()
        self.gestures: dict[int, Tool] = {}
        self._step_of: Tool | None = None  # the one gesture that the newest step is for
        self.hover: Point | None = None
        self.selected: Fixture | None = None
        self.selection: Shape | None = None
        self.clip: Clip | None = None
        self.carries_meter = False
        self.sky: Sky | None = None

    def all_values(self) -> dict[str, Any]:
        return {
            **self.values,
            **{name: getattr(self.world, name) for name in (*FORCES, *WORLD_SWITCHES)},
            **self.effects.values(self.world.forces),
            "sources": self.world.rules.book.sources if self.world.rules else (),
            "can_undo": self.history.can_undo,
            "can_redo": self.history.can_redo,
        }

    def set(self, name: str, value: Any) -> None:
        if name in FORCES or name in WORLD_SWITCHES:
            setattr(self.world, name, value)
            self.edits += 1
        elif name.startswith(("effect.", "child.")):
            self.effects.set(name, value)
        elif name == "preset":
            self.effects.toggle(self.world, value)
        elif name == "tool":
            self.values[name] = checks.choice(name, value, TOOLS)
            self.selected = None
            if self.values[name] != selecting.Select.name():
                self.selection = None
        elif name in ("material", "source.material"):
            self.values[name] = checks.choice(name, value, self.world.matter.numbers)
        else:
            self.values[name] = CONTROLS[name][0].check(name, value)
        if name == "colors":
            self.values["random_colors"] = False
        if name == "space":
            self.sky = (self.sky or Sky(self.world.size)) if value else None
        if self.selected and name.startswith(f"{self.selected.kind}."):
            setattr(self.selected, name.split(".")[1], value)
            self.edits += 1

    def step(self) -> None:
        if self.sky:
            self.sky.step(self.world.forces, self.values["shell"])
            return
        for gesture in self.gestures.values():
            gesture.hold()
        self.effects.step(self.world)
        self.world.step()

    def remember(self) -> None:
        self.history.remember(self.world)
        self._step_of = None
        self.edits += 1

    def adopt(self, world: World | None) -> None:
        """Carry on with another world, letting go of everything that pointed into the old one."""
        if world:
            self.world, self.gestures, self.carries_meter = world, {}, False
            self.selected = self.selection = self.effects.selected = None
            self.values["material"] = self._still_known("material", "sand")
            self.values["source.material"] = self._still_known("source.material", "water")
            self.edits += 1

    def _still_known(self, name: str, otherwise: str) -> str:
        material: str = self.values[name]
        return material if material in self.world.matter.numbers else otherwise

    def replace(self, world: World) -> None:
        self.remember()
        self.effects.stop()
        self.set("space", False)
        self.adopt(world)

    def press(self, pointer: int, x: float, y: float) -> None:
        point = self.hover = checks.point("point", (x, y))
        tool, pokes = TOOLS[self.values["tool"]], self._can_poke()
        if not self.carries_meter and pokes and self._poke(point):
            return
        if self.carries_meter or (pokes and self.fixture_near(point, "meter")):
            tool = piping.Meter
        gesture = tool(self, point)
        self._step_of = None
        if tool.edits and not self.gestures:  # several fingers at once are one step to undo
            self.remember()
            self._step_of = gesture
        self._try(gesture, gesture.press)
        self.gestures[pointer] = gesture

    def _try(self, gesture: Tool, action: Callable[[], None]) -> None:
        """A gesture that is refused leaves no step to undo."""
        try:
            action()
        except ValueError:
            if gesture is self._step_of:
                self.history.retract()
            raise

    def _can_poke(self) -> bool:
        """Balloons, valves, pumps and meters answer any tool that draws, bar the eraser."""
        tool = TOOLS[self.values["tool"]]
        erases = issubclass(tool, painting.Painter) and self.values["material"] == "empty"
        return tool.edits and not erases and not self.gestures

    def _poke(self, point: Point) -> bool:
        system = self.world.system
        if system.pool.present & Flag.POPS and system.run(pop_at, system.pool, *point, 2.0):
            return True
        fixture = self.fixture_near(point, "valve", "pump", "meter")
        if isinstance(fixture, Valve):
            self.remember()
            fixture.open = not fixture.open
        elif isinstance(fixture, Pump):
            self.remember()
            fixture.on = not fixture.on
            self.select(fixture)
        return isinstance(fixture, Valve | Pump)

    def drag(self, pointer: int, x: float, y: float) -> None:
        self.hover = checks.point("point", (x, y))
        if gesture := self.gestures.get(pointer):
            gesture.drag(self.hover)

    def release(self, pointer: int) -> None:
        if gesture := self.gestures.pop(pointer, None):
            self.edits += gesture.edits
            self._try(gesture, gesture.release)

    def cancel(self, pointer: int) -> None:
        gesture = self.gestures.pop(pointer, None)
        if gesture and gesture is self._step_of and gesture.preview_kind:  # it had done nothing yet
            self.history.retract()

    def leave(self) -> None:
        self.hover = None

    def act(self, action: str) -> None:
        if self.sky and action == "Clear":
            self.sky.clear()
            return
        self.set("space", False)  # so that nothing happens to the world unseen
        match action:
            case "Undo":
                self.adopt(self.history.undo(self.world))
            case "Redo":
                self.adopt(self.history.redo(self.world))
            case "Clear":
                self.remember()
                self.effects.stop()
                self.world.clear()
                self.carries_meter = False
            case "Copy" | "Cut":
                if not self.selection:
                    raise ValueError("Drag round something with the Select tool first.")
                self.clip = copy(self.world, self.selection)
                if action == "Cut":
                    self.remember()
                    self.world.write(EMPTY, self.selection)
                self.set("tool", selecting.Stamp.name())
            case "Paste":
                self.set("tool", selecting.Stamp.name())
            case "Remove emitter":
                if not self.effects.selected:
                    raise ValueError("Click an emitter first.")
                self.remember()
                self.remove_emitter(self.effects.selected)

    def turn(self, across: float, up: float, zoom: float) -> None:
        if self.sky:
            self.sky.camera.turn(across, up, zoom)

    def remove_emitter(self, emitter: Emitter) -> None:
        self.world.emitters = [each for each in self.world.emitters if each is not emitter]
        self.effects.selected = None

    def select(self, fixture: Fixture) -> None:
        """Its settings go on the sliders, which then change it."""
        self.selected = fixture
        for name in fixture.settings:
            if f"{fixture.kind}.{name}" in self.values:
                self.values[f"{fixture.kind}.{name}"] = getattr(fixture, name)

    def fixture_near(self, point: Point, *kinds: str) -> Fixture | None:
        plumbing = self.world.plumbing
        under = plumbing.index(*self.cell_at(point))
        distances = {
            fixture: 0 if under in fixture.cells else math.dist((fixture.x, fixture.y), point)
            for fixture in plumbing.fixtures
            if fixture.kind in kinds
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest and distances[nearest] <= GRAB_CELLS else None

    def cell_at(self, point: Point) -> tuple[int, int]:
        x, y = self.world.within(*point)
        return int(x), int(y)

    def material_at(self, point: Point) -> int:
        x, y = self.cell_at(point)
        return int(self.world.matter.materials_in((slice(y, y + 1), slice(x, x + 1))).item())
