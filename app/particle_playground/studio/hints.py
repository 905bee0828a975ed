"""Says why a rig that looks broken is not working."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..common.borders import bordered_places
from ..grid.cell import Cell
from ..grid.material import Phase
from ..grid.matter import Matter
from ..plumbing.fixtures import Heater, Pump, Valve
from ..plumbing.inspection import End, Run, phases_of, runs_of
from ..world import World
from .tools.piping import TURN_PUMP

LOOK_TICKS = 30  # the rigs are looked at once in this many
LASTING_TICKS = 60  # for which a fault must have been seen
MOST_HINTS, MOST_HEATERS, MOST_NODES = 4, 8, 32  # a larger works is not looked at all over
NEAR_CELLS = 20  # a heater this near to something was meant for it
POT_CELLS = 12  # the thickest bottom that a pot has
HEAD_CELLS = 4  # a lesser depth or fall may be a ripple


@dataclass(frozen=True)
class Hint:
    x: int
    y: int
    text: str
    action: str = ""  # that mends it
    subject: tuple[int, ...] = ()  # the left, top, right and bottom of what it should not cover


Fault = tuple[str, Hint]  # with a name, since its words may change while it lasts


class Hints:
    def __init__(self) -> None:
        self._plumbing: object = None
        self._edition: object = None
        self._runs: list[Run] = []
        self._looked = 0  # the tick
        self._filled: dict[Run, int] = {}  # at the last look
        # A pump that has emptied its tank, or a heater that has melted its ice, is not at fault.
        self._has_worked: set[Heater | tuple[Pump, float]] = set()
        self._since: dict[
            tuple[str, int, int], int
        ] = {}  # the tick at which a fault was first seen
        self._shown: list[Hint] = []

    def about(self, world: World) -> list[Hint]:
        """An edit is looked at straight away, so that a hint goes even in a paused world."""
        plumbing = world.plumbing
        if plumbing.world_link.plumbing is not self._plumbing:
            self._plumbing, self._edition = plumbing.world_link.plumbing, None
            self._runs, self._since, self._has_worked, self._shown = [], {}, set(), []
        is_due = abs(world.tick - self._looked) >= LOOK_TICKS
        edition = plumbing.edition, [f.is_shut for f in plumbing.fixtures if isinstance(f, Valve)]
        if edition != self._edition:
            plumbing.refresh()
            self._edition, self._filled = edition, {}
            self._runs = runs_of(world.matter, plumbing.network, MOST_NODES)
            is_due = True
        if is_due:
            self._look(world)
        return self._shown

    def _look(self, world: World) -> None:
        now = self._looked = world.tick
        faults = {(name, hint.x, hint.y): hint for name, hint in self._faults(world)}
        self._since = {key: self._since.get(key, now) for key in faults}
        lasting = [faults[key] for key in faults if now - self._since[key] >= LASTING_TICKS]
        self._shown = lasting[:MOST_HINTS]

    def _faults(self, world: World) -> Iterator[Fault]:
        heaters = [each for each in world.plumbing.fixtures if isinstance(each, Heater)]
        for heater in heaters[-MOST_HEATERS:]:
            if not heater.is_idle and (text := self._heater_fault(world.matter, heater)):
                yield "heater", Hint(heater.x, heater.y, text, subject=_over(heater, world))
        for run in self._runs:
            yield from self._pipe_faults(run)

    def _heater_fault(self, matter: Matter, heater: Heater) -> str:
        around, kind = _Surroundings(matter, heater), heater.kind
        if around.is_in_wall:
            return f"No heat gets through wall. Move the {kind} out of it."
        if around.is_touching:
            self._has_worked.add(heater)
        elif around.is_near_something and heater not in self._has_worked:
            verb = "cool" if kind == "cooler" else "heat"
            return f"This {kind} is not touching anything. Draw it over what it should {verb}."
        if around.is_touching and around.is_short_of_pot:  # it lies on the ground
            return f"This {kind} does not touch the pot. Draw it over the pot."
        return ""

    def _pipe_faults(self, run: Run) -> Iterator[Fault]:
        before, filled = self._filled.get(run), run.filled(run.cells)
        self._filled[run] = filled
        dry = [end for end in run.ends if not run.filled(end.tip)]
        pumps = [pump for pump in run.pumps if pump.is_running]
        is_fed = any(source.flow for source in run.sources)
        if dry and (is_fed or pumps) and before is not None and filled > before:
            percent = 5 * (20 * filled // len(run.cells))
            yield "filling", Hint(dry[0].x, dry[0].y, f"The pipe is still filling: {percent}%")
        if not is_fed:  # a source overpowers pumps and weight
            for pump in pumps:
                yield from self._pump_faults(run, pump, is_still=filled == before)
            if not run.pumps and filled == before and filled < len(run.cells):
                yield from _siphon_faults(run)

    def _pump_faults(self, run: Run, pump: Pump, is_still: bool) -> Iterator[Fault]:
        behind, ahead = run.sides[pump]
        if inlets := [end for end in behind if run.is_dipped(end)]:
            self._has_worked.add((pump, pump.direction))
            lift = min(map(run.level_at, inlets)) - run.crest
            heads = sum(each.head for each in run.pumps if each.is_running)
            if is_still and lift > heads and not any(run.filled(end.tip) for end in ahead):
                text = f"This pump is too weak. It needs a strength of over {lift}."
                yield "weak", Hint(pump.x, pump.y, text)
        elif (pump, pump.direction) not in self._has_worked and any(map(run.is_dipped, ahead)):
            text = "This pump points the wrong way, so it draws only air."
            yield "backwards", Hint(pump.x, pump.y, text, TURN_PUMP)


def _over(heater: Heater, world: World) -> tuple[int, ...]:
    """Where its pot would be."""
    xs, ys = bordered_places(np.fromiter(heater.cells, np.intp), world.matter.grid.stride)
    sides = xs.min() - POT_CELLS, ys.min() - 2 * NEAR_CELLS, xs.max() + POT_CELLS, ys.max()
    return tuple(map(int, sides))


def _siphon_faults(run: Run) -> Iterator[Fault]:
    """For pipes that have air in them, and in which nothing moves."""
    levels: dict[End, int] = {end: run.level_at(end) for end in run.ends}
    for inlet, level in levels.items():
        is_deep = inlet.y - level >= HEAD_CELLS and run.is_dipped(inlet)
        if is_deep and run.crest < level <= max(levels.values()) - HEAD_CELLS:
            top = run.cells[run.cells // run.stride <= run.crest + inlet.bore]
            if run.filled(top) < len(top) / 2:
                text = "A siphon must be full to start. A pump can fill it."
                yield "siphon", Hint(int(np.median(top % run.stride)) - 1, run.crest, text)
            return


class _Surroundings:
    """A heater warms the cells that it lies on and those beside them. Air takes little further."""

    def __init__(self, matter: Matter, heater: Heater) -> None:
        grid = matter.grid
        places = np.fromiter(heater.cells, np.intp)[:, None] + [-1, 1, -grid.stride, grid.stride]
        xs, ys = bordered_places(places.ravel(), grid.stride)
        xs, ys = xs.clip(0, grid.width - 1), ys.clip(0, grid.height - 1)
        top, left = max(ys.min() - NEAR_CELLS - POT_CELLS, 0), max(xs.min() - NEAR_CELLS, 0)
        cells = matter.cells[top : ys.max() + NEAR_CELLS, left : xs.max() + NEAR_CELLS]
        ys, xs, phases = ys - top, xs - left, phases_of(matter, cells)
        conducts = np.asarray(grid.conductivity)[Cell.kind.of(cells)] > 0
        takes_heat = (phases >= Phase.LIQUID) & conducts
        self.is_near_something = bool(takes_heat.any())
        self.is_touching = bool(takes_heat[ys, xs].any())
        self.is_in_wall = not conducts[ys, xs].any()
        self._is_bare = (phases[ys, xs] < Phase.LIQUID).any() and Phase.LIQUID not in phases[ys, xs]
        self._above = phases[: ys.min() + 1, xs.min() : xs.max() + 1][::-1]

    @property
    def is_short_of_pot(self) -> bool:
        """Whether air lies between it and a vessel of liquid above it."""
        above = self._above
        has_gap = np.logical_or.accumulate((above < Phase.LIQUID).all(axis=1))
        bottoms = ((above[1:] == Phase.LIQUID) & (above[:-1] == Phase.SOLID)).any(axis=1)
        return bool(self._is_bare and bottoms.any() and has_gap[bottoms.argmax()])
