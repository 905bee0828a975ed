"""One particle, and the forces on it. Its numbers are shown with y up, as in a school book."""

import math

import numpy as np
from numpy.typing import NDArray

from ..common.shapes import Point
from ..common.units import TICK_SECONDS
from ..particles.effect import Effect
from .stage import Action, Mark, Stage, over

Vector = NDArray[np.float64]

UPDATE = """\
force = {}
velocity += force * dt
position += velocity * dt"""
FORCE, VELOCITY, POSITION = LINES = [0, 1, 2]

BALL = Effect(
    count=1, speed=0, variety=0, lifetime=1e5, size=4, end_size=1, fade=0, colors=("#fff1d0",)
)
VELOCITY_SECONDS, FORCE_SECONDS = 0.34, 0.46  # an arrow's length in cells, for each unit
THROW_UP, FLIGHT_SECONDS = 145, 3.35  # from the tee to the ground
SLOWEST, FASTEST, LOWEST_DEGREES = 80, 170, 15  # any such throw flies for long enough to study
DWELL_TICKS = (16, 11, 8, 5, 4, 3, 2, 2, 1, 1, 1)  # on each line, as the loop gathers speed
TRAIL_TICKS = 4


def tee(stage: Stage) -> Point:
    return stage.at(0.27, 0.34)


def usual_throw(stage: Stage, reach: float) -> Point:
    """The velocity that crosses a share of the clearing in a flight."""
    return round(reach * (stage.right - stage.left) / FLIGHT_SECONDS), THROW_UP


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
        self.origin = stage.at(0.08, 0)
        self.path: list[list[float]] = []
        self._earlier = [trail | {"dim": True} for trail in stage.trails]
        self._ticks = 0
        self.world.system.pool.count = 0
        self.world.emit(BALL, *tee(stage))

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
        gravity, wind = np.array([0, -world.gravity]), np.array([world.wind, 0])
        # The engine takes a share off the speed in each tick. This is the force that does the same.
        share = 1 - math.exp(-world.drag * TICK_SECONDS)
        drag = -share * (self.velocity / TICK_SECONDS + gravity + wind)
        every = {"gravity": gravity, "wind": wind, "drag": drag}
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
            FORCE: self._arrow("force", self.force * FORCE_SECONDS),
            VELOCITY: self._arrow("velocity", velocity * VELOCITY_SECONDS),
            POSITION: self._arrow("position", here),
        }
        self.stage.lit = lit
        self.stage.notes = dict(enumerate(map(written, (self.force, velocity, here))))
        self.stage.marks = [mark | {"dim": line not in lit} for line, mark in arrows.items()]

    def show_forces(self) -> None:
        self.show([FORCE])
        self.stage.facts = {name: written(force) for name, force in self.forces.items()}
        self.stage.marks = [
            self._arrow(name, force * FORCE_SECONDS) for name, force in self.forces.items()
        ]

    def _arrow(self, name: str, reach: Vector) -> Mark:
        """It starts at the ball's edge; but position ends there."""
        edge = reach * (BALL.size + 1) / max(math.hypot(*reach), 1e-6)
        start = self.position + edge
        ends = (np.zeros(2), reach - edge) if name == "position" else (start, start + reach)
        return {"kind": "arrow", "tone": name, "points": [*map(self._place, ends)]}

    def _place(self, position: Vector) -> list[float]:
        x, y = position.tolist()
        return [round(self.origin[0] + x, 2), round(self.origin[1] - y, 2)]


def one_ball(stage: Stage) -> Action:
    ball = Ball(stage, "gravity")
    stage.say("It all starts with one ball. Pull its arrow to aim, and let go.", ball.code)
    stage.facts = {"dt": "1/60 s", "mass": "1"}
    stage.turn, stage.aim = "Launch the ball", usual_throw(stage, reach=0.6)
    for _ in stage.wait_for_reader():
        ball.throw(stage.aim)
        ball.show(LINES)
        stage.lit = []
        yield
    ball.throw(stage.aim)
    stage.turn, stage.aim = "", None

    stage.say("Three lines keep it flying. Let’s stop the clock.")
    yield from ball.fly(0.5)
    yield from stage.hold(1.8)
    for line, caption in (
        (FORCE, "First, find the force on it."),
        (VELOCITY, "The force nudges its velocity."),
        (POSITION, "The velocity nudges its position."),
    ):
        stage.say(caption)
        yield from _run_line(ball, line, seconds=1.8)

    stage.say("That was one tick. Now do it sixty times a second.")
    for dwell in DWELL_TICKS:
        for line in LINES:
            yield from _run_line(ball, line, dwell * TICK_SECONDS)
    yield from ball.fly(1.5)


def _run_line(ball: Ball, line: int, seconds: float) -> Action:
    if line == POSITION:
        ball.step()
    ball.show([line])
    yield from ball.stage.hold(seconds)


def forces(stage: Stage) -> Action:
    """The same throw twice, with one more force each time."""
    stage.world.wind = round(0.8 * (stage.right - stage.left) / FLIGHT_SECONDS**2)
    yield from _throw(stage, "Wind is one more force. Just add it on.", "gravity", "wind")
    stage.world.drag = 0.5
    caption = "So is drag, which pushes back against the motion."
    yield from _throw(stage, caption, "gravity", "wind", "drag")


def _throw(stage: Stage, caption: str, *forces: str) -> Action:
    ball = Ball(stage, *forces)
    stage.say(caption, ball.code)
    ball.throw(usual_throw(stage, reach=0.26))
    for _ in over(3.6):
        if ball.position[1] > BALL.size:  # the clock stops as it lands
            ball.step()
        ball.show_forces()
        yield
