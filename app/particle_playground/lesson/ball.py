"""One particle, and the forces on it. Its numbers are shown with y up, as in a school book."""

import math

import numpy as np
from numpy.typing import NDArray

from ..particles.effect import Effect
from ..shapes import Point
from ..units import TICK_SECONDS
from .stage import GRAVITY, Action, Mark, Stage, over

Vector = NDArray[np.float64]

UPDATE = """\
force = {}
velocity += force * dt
position += velocity * dt"""
FORCE, VELOCITY, POSITION = LINES = [0, 1, 2]

BALL = Effect(
    count=1, speed=0, variety=0, lifetime=1e5, size=4, end_size=1, fade=0, colors=("#fff1d0",)
)
VELOCITY_SECONDS, FORCE_SECONDS = 0.3, 0.42  # an arrow's length in cells, for each unit
SLOWEST, FASTEST, LOWEST_DEGREES = 100, 200, 20  # any such throw flies for long enough to study
DWELL_TICKS = (16, 11, 8, 5, 4, 3, 2, 2, 1, 1, 1)  # on each line, as the loop gathers speed
TRAIL_TICKS = 5


def tee(stage: Stage) -> Point:
    x, y = stage.at(0.1, 0)
    return x, y - BALL.size


def usual_throw(stage: Stage) -> Point:
    """The velocity that arcs across most of the clearing."""
    up = math.sqrt(2 * GRAVITY * 0.66 * (stage.ground - stage.top))
    seconds = 2 * up / GRAVITY
    return min(round(0.78 * (stage.right - stage.left) / seconds), 100), round(up)


def throw_at(degrees: float, speed: float) -> Point:
    """The nearest throw that is allowed. Aiming below the horizon is aiming as low as can be."""
    degrees = (degrees + 90) % 360 - 90
    angle = math.radians(min(max(degrees, LOWEST_DEGREES), 180 - LOWEST_DEGREES))
    speed = min(max(speed, SLOWEST), FASTEST)
    return speed * math.cos(angle), speed * math.sin(angle)


def written(vector: Vector) -> str:
    return "({:>4},{:>5})".format(*(round(part) for part in vector.tolist())).replace("-", "−")


class Ball:
    """Reads the world's only particle, and explains it."""

    def __init__(self, stage: Stage, *forces: str) -> None:
        self.stage, self.world, self.named = stage, stage.world, forces
        self.origin = tee(stage)
        self.path: list[list[float]] = []
        self._earlier = [trail | {"dim": True} for trail in stage.trails]
        self._ticks = 0
        self.world.system.pool.count = 0
        self.world.emit(BALL, *self.origin)

    @property
    def code(self) -> str:
        return UPDATE.format(" + ".join(self.named))

    @property
    def position(self) -> Vector:
        particles = self.world.particles
        return np.array([particles.x[0] - self.origin[0], self.origin[1] - particles.y[0]], float)

    @property
    def velocity(self) -> Vector:
        return np.array([self.world.particles.vx[0], -self.world.particles.vy[0]], float)

    @property
    def forces(self) -> dict[str, Vector]:
        world = self.world
        every = {
            "gravity": np.array([0, -world.gravity]),
            "wind": np.array([world.wind, 0]),
            "drag": -world.drag * self.velocity,
        }
        return {name: every[name] for name in self.named}

    @property
    def force(self) -> Vector:
        return sum(self.forces.values(), np.zeros(2))

    def throw(self, velocity: Point) -> None:
        self.world.particles.vx[0], self.world.particles.vy[0] = velocity[0], -velocity[1]

    def step(self) -> None:
        if self._ticks % TRAIL_TICKS == 0:
            self.path = [*self.path, self._place(self.position)]
            trail: Mark = {"kind": "trail", "tone": self.named[-1], "points": self.path}
            self.stage.trails = [*self._earlier, trail]
        self._ticks += 1
        self.world.step()

    def fly(self, seconds: float) -> Action:
        for _ in over(seconds):
            self.step()
            self.show(LINES)
            yield

    def show(self, lit: list[int]) -> None:
        """While one line is lit, the picture is that of the moment just after it has run."""
        here, velocity = self.position, self.velocity
        if lit == [VELOCITY]:  # the engine runs a whole tick at once, so look half a tick ahead
            velocity = velocity + self.force * TICK_SECONDS
        arrows = {
            FORCE: self._arrow("force", here, self.force * FORCE_SECONDS),
            VELOCITY: self._arrow("velocity", here, velocity * VELOCITY_SECONDS),
            POSITION: self._arrow("position", np.zeros(2), here),
        }
        self.stage.lit = lit
        self.stage.notes = dict(enumerate(map(written, (self.force, velocity, here))))
        self.stage.marks = [mark | {"dim": line not in lit} for line, mark in arrows.items()]

    def show_forces(self) -> None:
        self.show([FORCE])
        self.stage.facts = {name: written(force) for name, force in self.forces.items()}
        self.stage.marks = [
            self._arrow(name, self.position, force * FORCE_SECONDS)
            for name, force in self.forces.items()
        ]

    def _arrow(self, name: str, start: Vector, reach: Vector) -> Mark:
        return {
            "kind": "arrow",
            "tone": name,
            "points": [*map(self._place, (start, start + reach))],
        }

    def _place(self, position: Vector) -> list[float]:
        x, y = position.tolist()
        return [round(self.origin[0] + x, 2), round(self.origin[1] - y, 2)]


def one_ball(stage: Stage) -> Action:
    ball = Ball(stage, "gravity")
    stage.say("It all starts with one ball. Drag to aim it, and let go.", ball.code)
    stage.facts = {"dt": "1/60 s", "mass": "1"}
    stage.turn, stage.aim = "Launch", usual_throw(stage)
    for _ in stage.wait_for_reader():
        ball.throw(stage.aim)
        ball.show(LINES)
        stage.lit = []
        yield
    ball.throw(stage.aim)
    stage.turn, stage.aim = "", None

    stage.say("Three lines keep it flying. Let’s stop the clock.")
    yield from ball.fly(0.6)
    yield from stage.hold(1.8)
    for line, caption in (
        (FORCE, "First, find the force on it."),
        (VELOCITY, "The force nudges its velocity."),
        (POSITION, "The velocity nudges its position."),
    ):
        stage.say(caption)
        yield from _run_line(ball, line, seconds=2.1)

    stage.say("That was one tick. Now do it sixty times a second.")
    for dwell in DWELL_TICKS:
        for line in LINES:
            yield from _run_line(ball, line, dwell * TICK_SECONDS)
    yield from ball.fly(2.6)


def _run_line(ball: Ball, line: int, seconds: float) -> Action:
    if line == POSITION:
        ball.step()
    ball.show([line])
    yield from ball.stage.hold(seconds)


def forces(stage: Stage) -> Action:
    """The same throw three times, with one more force each time."""
    yield from _throw(stage, "Gravity pulls down, and bends the path.", "gravity")
    stage.world.wind = -round(usual_throw(stage)[0] * 0.2)
    yield from _throw(stage, "Wind is one more force. Just add it on.", "gravity", "wind")
    stage.world.drag = 0.5
    caption = "So is drag, which pushes back against the motion."
    yield from _throw(stage, caption, "gravity", "wind", "drag")


def _throw(stage: Stage, caption: str, *forces: str) -> Action:
    ball = Ball(stage, *forces)
    stage.say(caption, ball.code)
    ball.throw(usual_throw(stage))
    has_landed = False
    for _ in over(4):
        if not has_landed:
            ball.step()
            has_landed = ball.position[1] <= 0
        ball.show_forces()
        yield
