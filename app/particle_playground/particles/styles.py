"""Gives each effect in use a row in the pool's style tables."""

from collections.abc import Callable

import numpy as np

from ..colors import ramp
from .effect import SPRITES, Effect
from .pool import RAMP_STEPS, Flag, Pool, Styles

MAX_STYLES = 2048
# A trail takes its colour, size and lifetime from whatever leaves it.
FIERY_TRAIL, PLAIN_TRAIL = 0, 1
TRAILS = (
    Effect(colors=("#ffffff", "#ffe6c0", "#e8a868"), fade=0.8, end_size=0.5, bounce=0),
    Effect(opacity=0.5, fade=1, end_size=0.5, bounce=0, blend="normal"),
)

Style = tuple[Effect, int]  # and the role that it plays: Flag.ROCKET, Flag.CARGO or 0


class StyleBook:
    def __init__(self, pool: Pool, material_number: Callable[[str], int]) -> None:
        self._pool, self._material_number = pool, material_number
        for name in Styles.fields:
            pool.allocate(name, MAX_STYLES, RAMP_STEPS if name == "ramp" else 1)
        self.styles: dict[int, Style] = {}
        self._numbers: dict[Style, int] = {}
        for number, trail in enumerate(TRAILS):
            self.enter(number, (trail, 0))
            pool.flags[number] &= ~Flag.SHINES

    def number(self, effect: Effect, role: int = 0) -> int | None:
        """None if every row is held by live particles."""
        number = self._numbers.get((effect, role))
        if number is None:
            if len(self.styles) == MAX_STYLES:
                self._forget_unused()
            number = next((n for n in range(MAX_STYLES) if n not in self.styles), None)
            if number is not None:
                self.enter(number, (effect, role))
        return number

    def in_use(self) -> list[int]:
        live = np.asarray(self._pool.style)[: self._pool.count]
        return [n for n in np.flatnonzero(np.bincount(live)).tolist() if n >= len(TRAILS)]

    def _forget_unused(self) -> None:
        self.styles = {n: self.styles[n] for n in [*range(len(TRAILS)), *self.in_use()]}
        self._numbers = {style: n for n, style in self.styles.items()}

    def enter(self, number: int, style: Style) -> None:
        pool, (effect, role) = self._pool, style
        self.styles[number], self._numbers[style] = style, number
        lands = effect.lands_as != "nothing"
        plain_light = (effect.blend, effect.sprite, effect.flicker) == ("add", "disc", 0)
        plain_light &= effect.end_size <= 1
        flags = {
            Flag.ADDS | Flag.SHINES: effect.blend == "add",
            Flag.IGNITES: effect.ignites,
            Flag.LANDS: lands,
            Flag.POPS: effect.sprite == "balloon",
            Flag.BURSTS: effect.child is not None,
            Flag.SWAYS: effect.sway > 0,
            Flag.PLAIN_LIGHT: plain_light,
            Flag.TRAILS: effect.trail > 0,
        }
        pool.flags[number] = role | sum(flag for flag, holds in flags.items() if holds)
        pool.sprite[number] = SPRITES.index(effect.sprite)
        pool.landing[number] = self._material_number(effect.lands_as) if lands else 0
        pool.rebound[number] = effect.bounce
        for name in ("end_size", "opacity", "fade", "flicker", "spin", "trail"):
            getattr(pool, name)[number] = getattr(effect, name)
        np.asarray(pool.ramp).reshape(-1, RAMP_STEPS)[number] = ramp(effect.colors, RAMP_STEPS)
