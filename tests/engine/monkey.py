"""A seeded monkey that works every control of the page, and checks the world as it goes.

.venv/bin/python tests/engine/monkey.py [seeds [first seed]]
"""

import json
import random
import sys
import traceback
from contextlib import contextmanager, suppress
from dataclasses import astuple

import numpy as np

from gauges import FAMILIES
from lab import air_state, state
from particle_playground import World
from particle_playground.grid.catalog import MATERIALS, NUMBERS
from particle_playground.grid.cell import MATERIAL_NUMBERS, Cell
from particle_playground.particles.pool import FLOAT_COLUMNS, Flag
from particle_playground.rules import creatures
from particle_playground.rules.examples import TITLES, example
from particle_playground.studio.checksum import checksum
from particle_playground.studio.referee import LEAVE, TRY_AGAIN
from particle_playground.studio.session import Session
from particle_playground.studio.tools.piping import TURN_PUMP

LONG_RUN_SEEDS, LONG_RUN_MOVES = 200, 400
AUDIT_EVERY = 25
NONSENSE = [None, "cheese", -1e9, 1e300, [], True]  # all that JSON can carry
IN_NODE = sys.platform == "emscripten"  # which has no canvas to draw words on
SOURCES = [*map(example, TITLES), *map(creatures.source, creatures.NAMES)]
SCRIPT = """
rate = world.slider("Rate", 0, 5, value=2)
world.button("Bang", lambda: world.blast(world.pointer.x, world.pointer.y))
world.after(0.5, lambda: world.emit("sparks", world.pointer.x, world.pointer.y))

@world.every_tick
def drip():
    world.fill("water", world.pointer.x, 0, rate.value, 1)
    world.plot("Water", world.count("water"))
"""


def census(world):
    """The cells of each material, those in flight included."""
    system = world.system
    thrown = np.asarray(system.pool.flags)[system.live("style")] & Flag.CARGO > 0
    cells = np.concatenate([world.matter.cells.ravel(), system.live("cargo")[thrown]])
    return np.bincount(Cell.material.of(cells), minlength=MATERIAL_NUMBERS)


def assert_sound(world):
    for name in FLOAT_COLUMNS:
        assert np.isfinite(world.system.live(name)).all(), f"a particle's {name} is not finite"
    for piece in world.pieces:
        assert np.isfinite(astuple(piece)).all(), f"{piece} is not finite"
    grid = world.matter.grid
    assert grid.removed_count == grid.hit_count == 0, "a break is waiting, and would not be saved"
    assert -274 <= world.temperature.min() <= world.temperature.max() <= 3001


def assert_conserves(world, ticks):
    """It takes out what is meant to make and swallow cells, so give it a copy."""
    for fixture in list(world.plumbing.fixtures):
        if fixture.kind in ("source", "sink"):
            fixture.remove()
    world.props.emitters = []
    world.edges = "walls"
    world.fill("wall", 0, 0, world.width, 1)  # mist leaves by the top even so
    np.asarray(world.system.pool.flags)[:] &= ~(Flag.LANDS | Flag.BURSTS)
    before = census(world)
    world.step(ticks)
    change = census(world) - before
    assert change[NUMBERS["wall"]] == 0
    if before[len(MATERIALS) :].any():
        return  # an own rule may turn anything else into anything
    for family, takers in FAMILIES:
        if not any(before[NUMBERS[name]] for name in {"acid", *takers}):
            gained = sum(change[NUMBERS[name]] for name in family)
            assert gained == 0, f"{family} changed by {gained}"


class Monkey:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.session = Session()
        self.session.studio.adopt(World(*self.size(), seed, self.dice.choice([8, 300, 4000])))
        self.world.breakable = self.dice.random() < 0.7
        self.world.edges = self.dice.choice(["walls", "sky", "open"])
        self.send()
        self.kept = [("load", self.ask("save"))]
        self.places = [(0, 0)]

    @property
    def world(self):
        return self.session.studio.world

    def play(self, moves):
        weights = {
            self.use_tool: 30, self.paint: 12, self.set_control: 12, self.wait: 12, self.act: 6,
            self.fumble: 4, self.keep: 2, self.reopen: 1, self.resize: 1, self.exchange: 1,
            self.move_air: 4, self.use_pieces: 10, self.wreck: 3, self.wire_up: 6,
            self.attract: 3, self.sow: 3, self.define: 1, self.script: 2, self.cue: 3,
            self.visit_gallery: 0.5,
        }  # fmt: skip
        for move in range(1, moves + 1):
            self.dice.choices(list(weights), weights.values())[0]()
            assert_sound(self.world)
            if move % AUDIT_EVERY == 0:
                self.audit()

    def send(self, *commands):
        """The frame is a paused one, so that no outcome depends on the clock."""
        with self.counting_edits(commands):
            frame = self.session.handle(json.loads(json.dumps(commands)), "frame", [None])
        json.dumps(frame, allow_nan=False)
        assert not frame.get("said", {}).get("traceback"), frame["said"]
        if "description" in frame:
            self.description = frame["description"]
        return frame

    def ask(self, request, *details):
        if request == "step":  # time passing is no edit
            return self.session.handle([], request, list(details))
        with self.counting_edits(request):
            return self.session.handle([], request, list(details))

    @contextmanager
    def counting_edits(self, cause):
        studio = self.session.studio
        edits, before = studio.edits, checksum(self.world)
        yield
        is_counted = studio.edits > edits or checksum(self.world) == before
        assert is_counted, f"{cause} changed the world, but the page would not save it"

    def size(self):
        return [self.dice.choice([1, 7, *[self.dice.randint(20, most)] * 14]) for most in (130, 90)]

    def place(self):
        """Often one that it has been to before, so that things meet."""
        dice = self.dice
        if dice.random() < 0.45:
            x, y = dice.choice(self.places[-12:])
            return x + dice.randint(-2, 2), y + dice.randint(-2, 2)
        beyond = dice.choice([0, 0, 0, 0.1, 3])
        self.places.append(
            tuple(side * dice.uniform(-beyond, 1 + beyond) for side in self.world.size)
        )
        return self.places[-1]

    def gesture(self):
        pointer = self.dice.randrange(2)
        self.send(("press", pointer, *self.place()))
        for _ in range(self.dice.choice([0, 0, 1, 1, 4])):
            self.send(("drag", pointer, *self.place()))
            self.ask("step", self.dice.randrange(3))
        if ending := self.dice.choice([*["release"] * 10, "cancel", None]):
            self.send((ending, pointer))

    def use_tool(self, tools=None):
        tool = self.dice.choice(tools or self.description["tools"])
        own = [each for each in self.description["controls"] if each["name"] in tool["controls"]]
        self.send(("set", "tool", tool["name"]))
        if own and self.dice.random() < 0.5:
            self.set_control(own)
        self.gesture()

    def use_pieces(self):
        """Its worlds are small, so the usual sizes would seldom find room."""
        for name in ("ball.size", "crate.size", "plank.size"):
            self.send(("set", name, self.dice.randint(5, 10)))
        self.places += [(piece.x, piece.y) for piece in self.world.pieces[:6]]
        tools = self.description["tools"]
        self.use_tool([tool for tool in tools if tool["family"] == "Motion"])

    def wreck(self):
        """As a script does: it builds a beam, and then frees, pins, burns or blasts it."""
        dice, world, (x, y) = self.dice, self.world, self.place()
        material = dice.choice(["wood", "stone", "glass", "ice", "metal", "plant"])
        world.line(material, x, y, *self.place(), radius=dice.randrange(4))
        match dice.randrange(4):
            case 0:
                world.loosen(x, y)
            case 1 if 0 <= x < world.width and 0 <= y < world.height:
                world.place("hinge", x, y, speed=dice.choice([0, 90, -720]))
            case 2:
                world.heat(x, y, 6, 2000)
            case 3:
                world.blast(x, y, dice.choice([6, 20]))

    def wire_up(self):
        """A wire from a battery, or a ring, with a component on it."""
        (x, y), end = self.place(), self.place()
        self.world.line("wire", x, y, *end, radius=self.dice.randrange(2))
        if self.dice.random() < 0.6:
            self.world.paint("battery", x, y, 1)
        else:
            for tip in ((x, y), end):
                self.world.line("wire", *tip, x + 9, end[1] - 25)
        self.places.append(((x + end[0]) / 2, (y + end[1]) / 2))
        tools = [tool for tool in self.description["tools"] if tool["family"] == "Circuits"]
        self.send(("set", "tool", self.dice.choice(tools)["name"]))
        self.send(("press", 2, *self.places[-1]), ("release", 2))

    def paint(self, names=None):
        listed = self.description["materials"] + self.description["byproducts"]
        name = self.dice.choice(names or [*(each["name"] for each in listed), *["water"] * 8])
        choices = {"tool": "brush", "material": name, "size": self.dice.randrange(12)}
        self.send(*(("set", *choice) for choice in choices.items()))
        self.gesture()

    def sow(self):
        """Something alive, over soil and a pond."""
        x, y = self.place()
        self.world.fill("soil", x - 15, y + 4, 30, 10)
        self.world.fill("water", x - 4, y + 4, 12, 7)
        self.paint(["seed", *creatures.NAMES])

    def define(self):
        names = self.ask("define", self.dice.choice(SOURCES))["names"]
        json.dumps(self.ask("cards"), allow_nan=False)
        self.paint(names)

    def script(self):
        assert "traceback" not in self.ask("script", SCRIPT)
        self.send(("work", "Rate", self.dice.randrange(6)), ("work", "Bang"))

    def cue(self):
        """It records a launch, and then edits the timeline."""
        dice = self.dice
        self.send(("cue", "record"), ("set", "tool", "launch"))
        self.gesture()
        nth, tick = dice.randrange(3), dice.uniform(-10, 200)
        edits = [["seek", tick], ["move", nth, tick], ["delete", nth], ["loop", nth > 0]]
        for edit in dice.sample([*edits, ["play"], ["stop"], ["empty"]], 2):
            self.send(("cue", *edit))

    def visit_gallery(self):
        """It does not stay, as these worlds are large. Half of its visits are to a challenge."""
        dice, home, scenes = self.dice, self.ask("save"), self.description["gallery"]
        challenges = [each for each in scenes if each["group"] == "Challenges"]
        self.ask("scene", dice.choice(dice.choice([scenes, challenges]))["name"])
        if zone := self.session.studio.referee.zone():
            self.places += [tuple(map(dice.uniform, *zone)) for _ in range(12)]
        moves = [*[self.gesture] * 4, self.wait, self.act, self.use_tool, self.paint, self.cue]
        for move in dice.choices(moves, k=8):
            move()
        self.audit()
        self.ask("load", home)

    def set_control(self, controls=None):
        dice, description = self.dice, self.description
        presets = [{"name": "preset", "options": description["presets"]}]
        control = dice.choice(
            controls or dice.choice([description["controls"], description["effectFields"], presets])
        )
        match control:
            case {"name": "space"}:
                value = dice.random() < 0.15  # or the world would hardly ever be in view
            case {"options": options}:
                value = dice.choice(options)
            case {"low": low, "high": high, "step": step}:
                between = low + step * dice.randrange(round((high - low) / step))
                value = dice.choice([low, high, between, between])
            case {"least": least, "most": most}:
                value = [f"#{dice.getrandbits(24):06x}" for _ in range(dice.randint(least, most))]
            case {"control": "text"}:
                value = dice.choice(["", " ", "" if IN_NODE else "Zoë & 2"])
            case _:
                value = dice.random() < 0.5
        self.send(
            ("set", control["name"], value if dice.random() < 0.95 else dice.choice(NONSENSE))
        )

    def move_air(self):
        """As a script does, behind the page's back."""
        dice, world, (x, y) = self.dice, self.world, self.place()
        match dice.randrange(3):
            case 0:
                world.blast(x, y, dice.choice([1, 6, 20]))
            case 1:
                world.stir(x, y, dice.uniform(-400, 400), dice.uniform(-400, 400), 20)
            case 2 if 0 <= x < world.width and 0 <= y < world.height:
                world.place("fan", x, y, direction=dice.randrange(360), speed=dice.randrange(241))

    def attract(self):
        """Particles round an attractor of any strength, which may fling them over an edge."""
        dice, world = self.dice, self.world
        strength, swirl = dice.uniform(-4000, 4000), dice.choice([0, dice.uniform(-600, 600)])
        world.place("attractor", *self.place(), strength=strength, swirl=swirl)
        effect = dice.choice(["sparks", "confetti", "balloons", "snow"])
        world.emit(effect, *self.place(), count=30, ignites=dice.random() < 0.5)
        if dice.random() < 0.3:
            self.send(("set", "edges", dice.choice(["walls", "sky", "open"])))

    def wait(self):
        self.ask("step", self.dice.choice([1, 2, 7, 30]))
        self.send()

    def act(self):
        actions = [action for tool in self.description["tools"] for action in tool["actions"]]
        actions += ["Cancel", "Reset effect", "Stop script", "Close charts", TRY_AGAIN, LEAVE]
        self.send(("act", self.dice.choice([*actions, "Clear", *["Undo", "Undo", "Redo"] * 4])))

    def fumble(self):
        """Commands out of turn."""
        pointer, turn = self.dice.randrange(3), [self.dice.uniform(0.1, 4) for _ in range(3)]
        commands = [("drag", pointer, *self.place()), ("release", pointer), ("cancel", pointer)]
        commands.append(("act", TURN_PUMP, *self.place()))
        self.send(
            self.dice.choice([*commands, ("leave",), ("turn", *turn), ("set", "space", False)])
        )

    def keep(self):
        self.kept.append(("load", self.ask(self.dice.choice(["save", "finish_save"]))))
        with suppress(ValueError):  # it may be too much for a link
            self.kept.append(("follow", self.ask("link")))

    def reopen(self):
        self.ask(*self.dice.choice(self.kept))

    def resize(self):
        self.ask("resize", *self.size())

    def exchange(self):
        self.ask("import_effect", self.ask("effect_json").encode())
        self.ask(self.dice.choice(["png", "thumbnail", "effect_python"]))
        width, height = self.dice.randint(1, 9), self.dice.randint(1, 9)
        try:
            self.ask("picture", width, height, self.dice.randbytes(4 * width * height))
        except ValueError as refusal:
            if "makes no cells" not in str(refusal):  # a few random pixels may all be clear
                raise

    def audit(self):
        """A saved copy carries on just as the world does, whether or not it sleeps."""
        for pointer in list(self.session.studio.gestures) if self.session.studio.holder else ():
            self.send(("cancel", pointer))  # a hand's hold on a piece is not saved
        self.send(("act", "Stop script"))  # nor is a script
        data, ticks = self.ask("finish_save"), self.dice.randint(1, 30)
        copy, opposite = World.load(data), World.load(data)
        opposite.sleep = not self.world.sleep
        for world in (self.world, copy, opposite):
            world.step(ticks)
        assert state(copy) == state(self.world), "a saved world went another way"
        assert state(opposite) == state(self.world), "sleeping made a difference"
        assert air_state(copy) == air_state(opposite) == air_state(self.world)
        assert copy.powered.tobytes() == opposite.powered.tobytes() == self.world.powered.tobytes()
        assert copy.pieces == opposite.pieces == self.world.pieces
        assert_conserves(World.load(data), ticks)


def long_run(seeds=LONG_RUN_SEEDS, first=0):
    failed = []
    for seed in range(first, first + seeds):
        try:
            Monkey(seed).play(LONG_RUN_MOVES)
        except Exception:
            failed.append(seed)
            print(f"Seed {seed}: {traceback.format_exc(-3)}", flush=True)
    print(f"{seeds} monkeys made {LONG_RUN_MOVES} moves each. Seeds that failed: {failed}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(long_run(*map(int, sys.argv[1:])))
