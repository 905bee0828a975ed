"""Gives each effect in use a row in the pool's style tables."""

from collections.abc import Callable

import numpy as np

from ..common.colors import multiply_all, ramp
from ..common.pictures import is_picture
from .atlas import Atlas
from .effect import SPRITES, Effect
from .likeness import COARSENINGS, likeness, tint_of
from .pool import RAMP_STEPS, WHITE, Flag, Pool, Styles

USUAL_STYLES = 2048  # the rows that a pool starts with; unused ones are freed at each multiple
# Each child counts as one too, so that a full book is at most 10 MB of a scene file's header.
MAX_STYLES = 8192
MERGED_STYLES = MAX_STYLES * 3 // 4  # what merging leaves at most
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
        self._allocate(USUAL_STYLES)
        self._atlas = Atlas(pool)
        self.styles: dict[int, Style] = {}
        self._numbers: dict[Style, int] = {}
        self._effects = 0  # in the book, with their children
        self._first_free = 0  # no row before this one is free
        for number, trail in enumerate(TRAILS):
            self.enter(number, (trail, 0))
            pool.flags[number] &= ~Flag.SHINES

    def _allocate(self, rows: int) -> None:
        for name in Styles.fields:
            old = np.asarray(getattr(self._pool, name))
            self._pool.allocate(name, rows * (RAMP_STEPS if name == "ramp" else 1))[: len(old)] = (
                old
            )

    def number(self, effect: Effect, role: int = 0) -> int:
        """Making room for a new style may renumber those of live particles."""
        number = self._numbers.get((effect, role))
        if number is None:
            is_full = self._effects + effect.bulk > MAX_STYLES
            lacks_slot = is_picture(effect.sprite) and self._atlas.is_full
            if is_full or lacks_slot or len(self.styles) % USUAL_STYLES == 0:
                self._forget_unused()
            for steps in COARSENINGS if is_full else ():
                if self._effects > MERGED_STYLES:
                    self._merge(steps)
            number = next(n for n in range(self._first_free, MAX_STYLES) if n not in self.styles)
            self._first_free = number + 1
            self.enter(number, (effect, role))
        return number

    def look_up_landings(self) -> None:
        """For when a material's name may have come to mean another."""
        for number, (effect, _) in self.styles.items():
            if effect.lands_as != "nothing":
                self._pool.landing[number] = self._material_number(effect.lands_as)

    def in_use(self) -> list[int]:
        live = np.asarray(self._pool.style)[: self._pool.count]
        return [n for n in np.flatnonzero(np.bincount(live)).tolist() if n >= len(TRAILS)]

    def _forget_unused(self) -> None:
        self.styles = {n: self.styles[n] for n in [*range(len(TRAILS)), *self.in_use()]}
        self._numbers = {style: n for n, style in self.styles.items()}
        self._effects = sum(effect.bulk for effect, _ in self.styles.values())
        self._first_free = 0
        self._atlas.keep_only({effect.sprite for effect, _ in self.styles.values()})

    def _merge(self, steps: int) -> None:
        """Styles that behave the same and look alike come to share the first one's row."""
        pool, firsts = self._pool, dict[object, int]()
        renumbered, tints = np.arange(MAX_STYLES), np.full(MAX_STYLES, WHITE)
        for number in self.in_use():
            effect, role = self.styles[number]
            kind = pool.flags[number], pool.sprite[number], pool.landing[number]
            renumbered[number] = firsts.setdefault((kind, likeness(effect, steps)), number)
            tints[number] = tint = tint_of(effect)
            if renumbered[number] == number and tint != WHITE:
                self.enter(number, (effect.but(colors="#ffffff"), role))
        style, own = (np.asarray(column)[: pool.count] for column in (pool.style, pool.tint))
        own[:] = multiply_all(tints[style], own)
        style[:] = renumbered[style]
        self._forget_unused()

    def _sprite_number(self, sprite: str) -> int:
        """Pictures come after the shapes. One that the atlas has no room for is a disc."""
        if not is_picture(sprite):
            return SPRITES.index(sprite)
        slot = self._atlas.slot(sprite)
        return 0 if slot is None else len(SPRITES) + slot

    def enter(self, number: int, style: Style) -> None:
        pool, (effect, role) = self._pool, style
        if number >= len(pool.flags):
            self._allocate(MAX_STYLES)
        self.styles[number], self._numbers[style] = style, number
        self._effects += effect.bulk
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
            Flag.FIGURED: is_picture(effect.pattern),
            Flag.TRAILS: effect.trail > 0,
        }
        pool.flags[number] = role | sum(flag for flag, holds in flags.items() if holds)
        pool.sprite[number] = self._sprite_number(effect.sprite)
        pool.landing[number] = self._material_number(effect.lands_as) if lands else 0
        pool.rebound[number] = effect.bounce
        for name in ("end_size", "opacity", "fade", "flicker", "spin", "trail", "friction"):
            getattr(pool, name)[number] = getattr(effect, name)
        np.asarray(pool.ramp).reshape(-1, RAMP_STEPS)[number] = ramp(effect.colors, RAMP_STEPS)
