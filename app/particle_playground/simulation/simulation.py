"""Holds the parts together. It trusts its arguments: `World` has checked them."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ..air.system import Air, Draught
from ..circuits.system import Circuits
from ..common.edges import Edges
from ..common.forces import Forces
from ..common.parts import Part
from ..common.shapes import Point, Shape, Size
from ..grid.blast import set_off
from ..grid.cell import EMPTY
from ..grid.material import Phase
from ..grid.matter import Matter
from ..grid.state import Event
from ..grid.zones import Push
from ..kernel import Machine
from ..liquid.system import Currents
from ..particles import shells, show
from ..particles.attraction import Pull
from ..particles.balloons import pop_on_embers
from ..particles.effect import Effect
from ..particles.flight import flight
from ..particles.pool import Flag
from ..particles.system import ParticleSystem
from ..pieces.system import LoosePieces
from ..plumbing.fixtures import Attractor, Fan, Hinge, Source
from ..plumbing.system import Plumbing
from ..rules.own import OwnRules, conform
from . import exchange
from .contact import MEETS_CELLS, meet_cells
from .cues import Cues, Shot
from .props import Props, Sound
from .wiring import Wiring

if TYPE_CHECKING:
    from ..kernel.gpu.device import Gpu
    from ..rules.rulebook import Rulebook

MAX_SIDE, MAX_CELLS, MAX_CAPACITY = 4096, 3840 * 2160, 2_000_000
SOUNDS = {Event.THUD: "thud", Event.SHATTER: "shatter", Event.PLUNGE: "splash"}
SOUNDS |= {Event.BLAST: "boom", Event.BURST: "boom", Event.THUNDER: "boom"}
FLASHES = {Event.BLAST: "#ffb060", Event.THUNDER: "#b8c4ff"}
SKY_SHARE = 0.2  # of the world's height, left above a burst at full power


class Simulation:
    def __init__(self, size: Size, seed: int, capacity: int, compiled: bool) -> None:
        self.size, self.seed, self.tick, self.forces = size, seed, 0, Forces()
        self.machine = machine = Machine(compiled)
        self.matter = matter = Matter(machine, *size, seed)
        self.rules = OwnRules(machine, matter)
        self.currents = Currents(machine, matter)
        self.air = Air(machine, matter)
        self._fans: list[Fan] = []  # that the air knows of
        self._pulls: list[Pull] = []  # of the attractors that run
        self.held_pulls: list[Pull] = []  # of pointers, for the next tick only
        self.pieces = LoosePieces(machine, matter, self.air.state.wave)
        self.plumbing = Plumbing(machine, matter)
        self.terrain = exchange.terrain_of(machine, matter)
        self.props, self.cues = Props(), Cues()
        landing = partial(exchange.landing, matter)  # a method would make a cycle
        self.particles = ParticleSystem(machine, capacity, seed, self.terrain, landing)
        self.circuits = Circuits(machine, matter)
        self.wiring = Wiring(matter.grid, self.circuits, self.plumbing, self.pieces, self.props)
        self.couple()

    @property
    def parts(self) -> dict[str, Part[Any]]:
        """In the order of restoring: rules name the materials, and pipes enclose the cells."""
        names = "rules", "plumbing", "matter", "currents", "air", "pieces", "circuits"
        return {name: getattr(self, name) for name in (*names, "particles", "props", "cues")}

    @property
    def edges(self) -> Edges:
        return self.matter.edges

    @edges.setter
    def edges(self, edges: Edges) -> None:
        if edges != self.edges:
            self.matter.edges = edges
            self.pieces.wake_all()
            self.couple()

    @property
    def gpu(self) -> "Gpu | None":
        return self.machine.offloader.gpu if self.machine.offloader else None

    @gpu.setter
    def gpu(self, gpu: "Gpu | None") -> None:
        self.machine.use_gpu(gpu)
        self.matter.checker(gpu is not None)

    def step(self) -> None:
        matter, plumbing = self.matter, self.plumbing
        matter.begin_tick(self.tick, self.forces.gravity, exchange.throw_room(self.particles))
        plumbing.refresh()
        self.wiring.step()
        self.rules.run(self.air.is_moving)
        plumbing.hold_temperatures()
        matter.spread_heat()
        matter.level_liquids()
        matter.move_cells()
        self.rules.move_creatures()
        self.currents.flow(self.forces.gravity)
        plumbing.flow(self.tick + 1)  # into the room that the last of each jet has just left
        self._follow_fixtures()
        self.pieces.move(has_waves=self.air.is_moving)
        self.air.blow(self.forces.gravity)
        self._move_particles()
        self._answer_events()
        exchange.emit_for_rules(matter, self.particles, self.rules)
        self._run_props()
        matter.let_out()
        matter.end_tick()
        self.tick += 1

    def check_landings(self, effect: Effect) -> None:
        for name in effect.landings:
            self.matter.number(name, "lands_as")

    def _follow_fixtures(self) -> None:
        if self._fans is not self.plumbing.fans:
            self._fans = self.plumbing.fans
            self.air.set_fans([Draught(fan.cells, fan.direction, fan.speed) for fan in self._fans])
            hinges = (each for each in self.plumbing.fixtures if isinstance(each, Hinge))
            self.pieces.set_hinges([(min(h.cells), h.speed, h.is_idle) for h in hinges])
            self._pulls = [
                Pull(each.x + 0.5, each.y + 0.5, each.strength, each.swirl)
                for each in self.plumbing.fixtures
                if isinstance(each, Attractor) and each.is_running
            ]

    def _move_particles(self) -> None:
        particles, pool = self.particles, self.particles.pool
        pulls, self.held_pulls = self._pulls + self.held_pulls, []
        if self.matter.grid.thrown_count:
            exchange.throw_debris(self.matter, particles)
        if not pool.count:
            return
        particles.fly(self.forces, bool(self.matter.zones.pushes) or self.air.is_moving, pulls)
        if pool.present & MEETS_CELLS:
            self.machine.run(meet_cells, self.matter.grid, pool)
        if pool.present & Flag.POPS and pool.present & (Flag.IGNITES | Flag.ROCKET):
            self.machine.run(pop_on_embers, pool)
        for burst in particles.recycle_and_spawn():
            self.props.sounds.append(Sound(burst.sound, min(max(burst.x, 0), self.size[0])))
            if burst.is_rocket:
                self.props.light_up(self.tick, burst.x, burst.y, burst.color)

    def _answer_events(self) -> None:
        if not self.matter.grid.event_count:
            return
        events = self.matter.events[: self.matter.grid.event_count]
        heard: set[int] = set()
        for kind, x, y, *_ in events.tolist():
            if kind == Event.LAUNCH:
                climb = self.reach(y) * self.particles.dice.between(0.75, 1)
                self.launch(Shot(x + 0.5, y + 0.5, max(climb, min(y, 30))))
            elif kind in FLASHES:
                self.props.light_up(self.tick, x, y, FLASHES[kind])
            if kind in SOUNDS and kind not in heard:
                heard.add(kind)
                self.props.sounds.append(Sound(SOUNDS[kind], x))
        exchange.show_events(self.matter, self.particles, events)

    def _run_props(self) -> None:
        for emitter in self.props.emitters:
            if emitter in self.wiring.idle_emitters:
                emitter.rest()
            else:
                emitter.step(self.particles)
        if self.props.show_started is not None:
            for cue in show.cues(self.tick - self.props.show_started, self.particles.dice):
                x = cue.across * self.size[0]
                y = self.ground(x)
                height = self.reach(y) * cue.power
                shot = Shot(*self.within(x, y), height, cue.pattern, cue.colors)
                self.launch(shot, ignites=False)  # or a world left alone would burn down
        for shot in self.cues.take_due(self.tick + 1):
            self.launch(shot)

    def couple(self) -> None:
        """Tell the parts of a change to the forces, the edges or the materials."""
        self.matter.feel(self.forces)
        self.pieces.feel(self.forces.gravity)
        exchange.refresh_terrain(self.terrain, self.matter)

    def set_clock(self, tick: int) -> None:
        self.tick = self.plumbing.world_link.tick = tick
        if tick:  # the last tick's salt gives its grain to whatever is painted next
            self.matter.begin_tick(tick - 1, self.forces.gravity, 0)

    def read_rules(self, source: object) -> tuple["Rulebook", list[str]]:
        """All that can be refused, with nothing changed yet. Also gives the source's materials."""
        sources = (each for each in self.plumbing.fixtures if isinstance(each, Source))
        return self.rules.read(source, poured={each.material for each in sources})

    def use_rules(self, book: "Rulebook", defined: Collection[str] = ()) -> None:
        """`defined` names what a visitor has just written, rather than pasted."""
        conform(self.particles.live("cargo"), self.matter.materials, book.materials)
        before = self.matter.numbers
        self.rules.use(book)
        self.rules.adopt_creatures(defined)
        for each in self.plumbing.fixtures:  # a built-in material may have given up its name
            if (
                isinstance(each, Source)
                and self.matter.numbers[each.material] != before[each.material]
            ):
                each.material = book.materials[before[each.material]].name
        self.particles.book.look_up_landings()
        self.couple()

    def write(self, material: int, shape: Shape) -> None:
        if material == EMPTY:
            self.plumbing.erase(shape)
            self.matter.zones.erase(shape)
        self.matter.write(shape, material)

    def blow(self, shape: Shape, direction: float, strength: float) -> None:
        self.matter.wake(self.matter.zones.add(shape, Push.towards(direction, strength)))

    def stir(self, centre: Point, radius: float, velocity: Point) -> None:
        self.currents.stir(centre, radius, velocity)
        self.air.stir(centre, radius, velocity)
        self.pieces.stir(centre, radius, velocity)
        self.particles.stir(centre, radius, velocity)

    def blast(self, x: int, y: int, radius: int) -> None:
        matter = self.matter
        matter.forget_events(exchange.throw_room(self.particles))
        matter.run(set_off, matter.grid, x, y, radius)
        self.pieces.break_up()
        self.air.feel_blasts()
        if matter.grid.thrown_count:
            exchange.throw_debris(matter, self.particles)
        self._answer_events()

    def launch(self, shot: Shot, ignites: bool = True) -> None:
        shot = shot.decided(self.particles.dice)
        if isinstance(shot.pattern, str):
            rocket = shells.rocket(shot.pattern, shot.colors[0], shot.colors[-1], ignites)
        else:
            rocket = shells.ROCKET.but(child=shot.pattern)
        headroom = max(shot.y - 1 - self.terrain.top, 0)
        climb = flight(min(shot.height, headroom), shot.angle, self.forces)
        self.particles.launch(rocket, climb, x=shot.x, y=shot.y)
        self.props.sounds.append(Sound("whoosh", shot.x))

    def within(self, x: float, y: float) -> Point:
        return min(max(x, 0), self.size[0] - 0.01), min(max(y, 0), self.size[1] - 0.01)

    def ground(self, x: float, y: float = 0) -> float:
        """The last free height on the way down from a point."""
        column, row = map(int, self.within(x, y))
        materials = self.matter.materials_in(np.s_[row:, column : column + 1])
        filled = np.flatnonzero(np.asarray(self.matter.grid.phase)[materials] > Phase.GAS)
        return max(row + (int(filled[0]) if len(filled) else len(materials)) - 0.5, 0.5)

    def reach(self, y: float) -> float:
        """How far a rocket climbs from a height at full power."""
        return max(y - SKY_SHARE * self.size[1], 0)
