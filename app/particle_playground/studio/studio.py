"""One playground: a world, the visitor's choices, and the gestures in progress."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import proxy

from ..common import checks
from ..common.forces import FORCES
from ..common.shapes import Point, Shape
from ..editing import History
from ..particles.effect import Effect
from ..particles.emitters import Emitter
from ..plumbing.fixtures import Fixture
from ..world import World
from . import actions
from .checksum import checksum
from .clipboard import Clipboard
from .controls import CONTROLS, FLAT_ONLY, RIVAL_VIEWS, WORLD_SWITCHES
from .effect_editor import EffectEditor
from .harmless import is_harmless
from .live_script import Alarm, LiveScript
from .referee import Referee
from .sky import Sky
from .timeline import RECORDING, TimelineEditor
from .tools import FAMILIES, TOOLS, selecting, throwing
from .tools.base import Tool
from .tools.poking import poke_or

COMMANDS = ("set", "press", "drag", "release", "cancel", "leave", "act", "turn", "work", "cue")
GRAB_CELLS = 6


class Studio:
    def __init__(self, world: World, alarm: Alarm | None = None) -> None:
        self.world = world
        self.values: dict[str, Any] = {name: default for name, (_, default) in CONTROLS.items()}
        self.values |= {"tool": "brush", "material": "sand", "source.material": "water"}
        # What a cleared world is, until those controls are used.
        self.values |= {"new.breakable": True, "new.edges": "sky"}
        self.is_running = True
        self.history = History()
        self.edits = 0  # grows with the visitor's changes, so that the page knows when to save
        self.notices: list[str] = []  # for the page to show
        self.focus: Point | None = None  # for the page to bring into view, in shares of the world
        self.effects = EffectEditor()
        self.clipboard = Clipboard()
        self.timeline = TimelineEditor(proxy(self))
        self.values[RECORDING] = False
        self.script = LiveScript(proxy(self), alarm)  # a cycle would keep its worlds in memory
        self.referee = Referee(proxy(self))
        self.gestures: dict[int, Tool] = {}
        # The one gesture that the newest step to undo is for, or the thing whose sliders it is for.
        self._step_of: Tool | Fixture | Emitter | None = None
        self.holder: Tool | None = None  # the gesture that has a piece in its hand
        self.hover: Point | None = None
        self.selected: Fixture | None = None
        self.selection: Shape | None = None
        self.carried: Fixture | None = None  # a meter on its way to another pipe
        self.sky: Sky | None = None

    def all_values(self) -> dict[str, Any]:
        return {
            **self.values,
            **{name: getattr(self.world, name) for name in (*FORCES, *WORLD_SWITCHES)},
            **self.effects.values(self.world.simulation.forces),
            **self.timeline.values(),
            "sources": self.world.simulation.rules.sources,
            "challenge": self.referee.describe(),
            "hooked": self.world.live.is_running,
            "can_undo": self.history.can_undo,
            "can_redo": self.history.can_redo,
            "disabled": FLAT_ONLY if self.sky else (),
            "stamp.picture": self.clipboard.picture,
        }

    def obey(self, command: str, *details: Any) -> None:
        """Carry out one of the page's commands. It is an edit unless it is known to be harmless."""
        method = getattr(self, checks.choice("command", command, COMMANDS))
        is_edit = not is_harmless(self, command, *details)
        self.referee.check_command(is_edit, command, *details)
        method(*details)
        self.edits += is_edit

    @contextmanager
    def noticing_edits(self) -> Iterator[None]:
        """For code that may only read the world: it is an edit if the world is changed."""
        before = checksum(self.world)
        try:
            yield
        finally:
            self.edits += checksum(self.world) != before

    def set(self, name: str, value: Any) -> None:
        if name in FORCES or name in WORLD_SWITCHES:
            setattr(self.world, name, value)
            self.history.amend(name, getattr(self.world, name))
            if f"new.{name}" in self.values:
                self.values[f"new.{name}"] = getattr(self.world, name)
        elif name.startswith(("effect.", "child.")):
            effect = self.effects.changed(name, value)
            self.remember_sliders(self.effects.selected)
            self.effects.use(effect)
        elif name == "preset":
            self.focus = self.effects.toggle(self.world, value)
        elif name == "tool":
            self.take_up(TOOLS[checks.choice(name, value, TOOLS)])
        elif fixture := self.fixture_set_by(name):
            setting = name.split(".")[1]
            self.values[name] = fixture.check(setting, value)
            self.remember_sliders(fixture)
            setattr(fixture, setting, self.values[name])
        elif name in ("material", "source.material"):
            self.values[name] = checks.choice(name, value, self.world.matter.numbers)
        else:
            self.values[name] = CONTROLS[name][0].check(name, value)
        if name == "colors":
            self.values["random_colors"] = False
        if name in RIVAL_VIEWS and value:
            self.values[RIVAL_VIEWS[name]] = False
        if name == "space":
            self.sky = (self.sky or Sky(self.world.size)) if value else None

    def fixture_set_by(self, name: str) -> Fixture | None:
        fixture, (kind, _, setting) = self.selected, name.partition(".")
        return fixture if fixture and kind == fixture.kind and setting in fixture.settings else None

    def take_up(self, tool: type[Tool]) -> None:
        """Whatever only the last tool's panel showed comes to an end."""
        self.values["tool"], self.selected = tool.name(), None
        if tool is not selecting.Select:
            self.selection = None
        if tool is not throwing.Pin:
            self.effects.selected = None
        if tool not in FAMILIES["Particles"]:
            self.effects.stop()
        if tool is not throwing.Launch:
            self.set("space", False)

    def import_effect(self, effect: Effect) -> None:
        self.effects.bring_in(effect)
        name = self.effects.shown.capitalize()
        self.notices.append(f"The effect is now the preset “{name}”. Click to throw or pin it.")

    def step(self) -> None:
        if self.sky:
            self.sky.step(self.world.simulation.forces, self.values["shell"])
            return
        for gesture in self.gestures.values():
            gesture.hold()
        self.effects.step(self.world)
        self.timeline.before_tick()
        self.world.simulation.step()
        self.script.after_tick()
        self.referee.judge()

    def remember(self) -> None:
        self.history.remember(self.world)
        self._step_of = None
        self.edits += 1

    @contextmanager
    def step_unless_refused(self) -> Iterator[None]:
        """For an edit that checks its input before it changes anything."""
        self.remember()
        try:
            yield
        except ValueError:
            self.history.retract()
            self.edits -= 1
            raise

    def remember_sliders(self, thing: Fixture | Emitter | None) -> None:
        """A run of changes to one fixture or emitter is a step of its own."""
        if thing and thing is not self._step_of:
            self.remember()
            self._step_of = thing

    def retract(self) -> None:
        """The gesture has changed nothing after all, so it leaves no step to undo."""
        if isinstance(self._step_of, Tool):
            self.history.retract()
            self._step_of = None

    def adopt(self, world: World | None) -> None:
        """Carry on with another world, letting go of everything that pointed into the old one."""
        if world:
            for gesture in self.gestures.values():
                gesture.cancel()
            self.world, self.gestures, self._step_of = world, {}, None
            self.let_go()
            self.drop_unknown_materials()
            self.edits += 1

    def let_go(self) -> None:
        self.selected = self.selection = self.carried = self.effects.selected = None

    def drop_unknown_materials(self) -> None:
        for name, otherwise in (("material", "sand"), ("source.material", "water")):
            if self.values[name] not in self.world.matter.numbers:
                self.values[name] = otherwise

    def replace(self, world: World) -> None:
        self.remember()
        self.effects.stop()
        self.values[RECORDING] = False
        self.set("space", False)
        self.adopt(world)

    def press(self, pointer: int, x: float, y: float) -> None:
        point = self.hover = checks.point("point", (x, y))
        self.script.note_press(point)
        if lost := self.gestures.get(pointer):
            lost.cancel()
        gesture = poke_or(TOOLS[self.values["tool"]](proxy(self), point))
        self.referee.check_move(gesture)
        self._step_of = self.selected = None
        # Several fingers at once are one step to undo.
        if gesture.edits and not any(each.edits for each in self.gestures.values()):
            self.remember()
            self._step_of = gesture
        with self._refusable():
            gesture.press()
        self.gestures[pointer] = gesture

    def drag(self, pointer: int, x: float, y: float) -> None:
        self.hover = checks.point("point", (x, y))
        if gesture := self.gestures.pop(pointer, None):
            with self._refusable():
                gesture.drag(self.referee.within_reach(gesture, self.hover))
            self.gestures[pointer] = gesture

    def release(self, pointer: int) -> None:
        if gesture := self.gestures.pop(pointer, None):
            with self._refusable(), self.referee.counting(gesture):
                gesture.release()

    @contextmanager
    def _refusable(self) -> Iterator[None]:
        try:
            yield
        except ValueError:
            self.retract()
            raise

    def cancel(self, pointer: int) -> None:
        if gesture := self.gestures.pop(pointer, None):
            gesture.cancel()
            self.carried = None
            if gesture is self._step_of and gesture.is_pending:
                self.retract()

    def leave(self) -> None:
        self.hover = None

    def act(self, action: str, *place: float) -> None:
        actions.act(self, action, *place)

    def cue(self, action: str, *details: Any) -> None:
        self.timeline.obey(action, *details)

    def work(self, control: str, value: float | None = None) -> None:
        self.script.work(control, value)

    def turn(self, across: float, up: float, zoom: float) -> None:
        if self.sky:
            self.sky.camera.turn(across, up, zoom)

    def remove_emitter(self, emitter: Emitter) -> None:
        emitter.remove()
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
