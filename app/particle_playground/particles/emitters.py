"""Emitters: effects that keep going at a place."""

from dataclasses import dataclass, field

from ..common import checks
from ..common.slips import warn_of_slip
from ..common.units import TICK_SECONDS, TICKS_PER_SECOND
from .effect import SETTINGS, Effect
from .system import ParticleSystem

MAX_EMITTERS = 64
PROMPT_TICKS = 10


@dataclass(eq=False)
class Emitter:
    effect: Effect
    x: float
    y: float
    owed: float = field(default=0.0, repr=False)
    ticks: int = field(default=0, repr=False)
    came_from: tuple[float, float] | None = field(default=None, repr=False)

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.__dataclass_fields__:
            advice = f"It is its effect's: give {name}=… to pin." if name in SETTINGS else ""
            warn_of_slip("an emitter", name, ("x", "y", "effect"), advice)
        super().__setattr__(name, checks.number(name, value) if name in ("x", "y") else value)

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
