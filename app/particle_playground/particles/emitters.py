"""Emitters: effects that keep going at a place."""

from dataclasses import dataclass, field

from ..common import checks
from ..common.slips import warn_of_slip
from ..common.units import TICK_SECONDS, TICKS_PER_SECOND
from .effect import SETTINGS, Effect
from .presets import preset
from .system import ParticleSystem

MAX_EMITTERS = 64
PROMPT_TICKS = 10
LONGEST_SECONDS = 1_000_000


@dataclass(eq=False)
class Emitter:
    effect: Effect
    x: float
    y: float
    owed: float = field(default=0.0, repr=False)
    ticks: int = field(default=0, repr=False)
    came_from: tuple[float, float] | None = field(default=None, repr=False)
    ticks_left: int | None = field(default=None, repr=False)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("x", "y"):
            value = checks.number(name, value)
        elif name == "effect":
            value = preset(value)
        elif name not in (*self.__dataclass_fields__, "duration"):
            advice = f"It is its effect's: give {name}=… to pin." if name in SETTINGS else ""
            warn_of_slip("an emitter", name, ("x", "y", "effect", "duration"), advice)
        super().__setattr__(name, value)

    @property
    def duration(self) -> float | None:
        """The seconds for which it has yet to run, or None if it never stops."""
        return None if self.ticks_left is None else self.ticks_left / TICKS_PER_SECOND

    @duration.setter
    def duration(self, seconds: float | None) -> None:
        ticks = None
        if seconds is not None:
            seconds = checks.number("duration", seconds, 0, LONGEST_SECONDS)
            ticks = max(round(seconds * TICKS_PER_SECOND), 1) if seconds else 0
        if not self.is_over:
            self.ticks_left = ticks

    @property
    def is_over(self) -> bool:
        return self.ticks_left == 0

    def remove(self) -> None:
        """What it has already thrown flies on."""
        self.ticks_left = 0

    def move_to(self, x: float, y: float) -> None:
        """In a jump, where setting `x` and `y` leaves particles along the way."""
        self.x, self.y = checks.number("x", x), checks.number("y", y)
        self.came_from = None

    def change(self, effect: Effect) -> None:
        """A burst comes early, so that the change shows at once; but not at every nudge."""
        self.effect = effect
        if self.ticks and not effect.rate:
            self.ticks += max(-self.ticks % TICKS_PER_SECOND - PROMPT_TICKS, 0)

    def rest(self) -> None:
        """In place of a step. Its next step is then its first, with a burst and no trail."""
        self.ticks, self.came_from = 0, None

    def step(self, particles: ParticleSystem, repeat_ticks: int = TICKS_PER_SECOND) -> None:
        """An effect with no rate bursts again every `repeat_ticks`."""
        effect = self.effect
        if self.ticks == 0 or (not effect.rate and self.ticks % repeat_ticks == 0):
            particles.emit(effect, effect.count, x=self.x, y=self.y)
        self.owed += effect.rate * TICK_SECONDS
        count = min(int(self.owed), particles.room)
        self.owed %= 1
        if count and self.came_from and self.came_from != (self.x, self.y):
            # It has moved, so spread them along the way to leave an unbroken trail.
            back = particles.dice.uniform(count)
            x, y = (
                now + (then - now) * back
                for now, then in zip((self.x, self.y), self.came_from, strict=True)
            )
            particles.emit(effect, 1, x=x, y=y)
        elif count:
            particles.emit(effect, count, x=self.x, y=self.y)
        self.ticks += 1
        self.came_from = self.x, self.y
        if self.ticks_left:
            self.ticks_left -= 1
