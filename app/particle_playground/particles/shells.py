"""Firework shells. Each makes an effect from the launch's two colours."""

from collections.abc import Callable
from functools import lru_cache

from ..common.colors import mix
from .effect import MAX_GENERATIONS, Effect

WHITE, GOLD, DYING = "#ffffff", "#ffb347", "#b8481a"
COLORS = ("#ff3b4e", "#ffc247", "#35f07f", "#3d9bff", "#b266ff", "#ff55c0", "#3fe9ff", "#ff8324")

# fmt: off
STAR = Effect(
    pattern="sphere", speed=165, lifetime=1.9, variety=0.15, gravity=0.18, drag=2.1, bounce=0.4,
    sprite="streak", size=1.15, end_size=0.6, fade=0.4, ignites=True,
)
ROCKET = Effect(
    count=1, speed=0, variety=0, sprite="glow", size=1.4, end_size=0.7, fade=0, trail=0.55,
    colors=("#ffe2a8", GOLD),
)


def _burning(color: str) -> tuple[str, ...]:
    return (mix(color, WHITE, 0.45), color, color, color, color, color, mix(color, DYING, 0.5))


def _two_tone(first: str, second: str) -> dict[str, tuple[str, ...]]:
    return {"colors": _burning(first)} if first == second else {"palette": (first, second)}


def ring(first: str, second: str) -> Effect:
    return STAR.but(pattern="even", count=72, size=1.5, **_two_tone(first, second))


def willow(first: str, second: str) -> Effect:
    return STAR.but(
        count=75, speed=120, lifetime=3.3, gravity=0.25, drag=1.7, sprite="glow", size=0.8,
        trail=2, colors=(first, first, second, second, mix(second, DYING, 0.5)),
    )


def crossette(first: str, second: str) -> Effect:
    cross = STAR.but(
        pattern="even", count=4, speed=52, lifetime=1.1, sprite="glow", trail=0.9,
        colors=_burning(second),
    )
    return STAR.but(
        count=16, speed=145, lifetime=0.7, variety=0.05, sprite="glow", size=1.3, end_size=1,
        fade=0, trail=0.35, colors=_burning(first)[:3], child=cross,
    )


def strobe(first: str, second: str) -> Effect:
    return STAR.but(
        count=240, speed=180, lifetime=2.8, variety=0.3, gravity=0.15, drag=2.5, sprite="star",
        size=2.6, end_size=0.7, fade=0.25, flicker=1,
        palette=(mix(first, WHITE, 0.35), mix(second, WHITE, 0.35)),
    )


def peony(first: str, second: str) -> Effect:
    return STAR.but(count=280, size=1.05, **_two_tone(first, second))


def chrysanthemum(first: str, second: str) -> Effect:
    return STAR.but(
        count=140, gravity=0.12, sprite="glow", size=1.1, end_size=0.9, trail=1.3,
        colors=(mix(first, WHITE, 0.3), first, first, second, second),
    )


def palm(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="even", count=8, spread=250, speed=120, lifetime=2, gravity=0.36, drag=1.3,
        sprite="glow", size=2.5, end_size=0.65, trail=1.7, colors=(first, first, first, second),
    )


def horsetail(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="spray", count=55, spread=110, speed=62, lifetime=2.4, variety=0.3, gravity=0.55,
        drag=1.1, sprite="glow", size=0.9, trail=1.5, colors=(first, first, first, second),
    )


def crackle(first: str, second: str) -> Effect:
    pop = STAR.but(
        pattern="spray", count=11, speed=85, lifetime=0.4, variety=0.5, drag=7, size=0.65,
        colors=(mix(second, WHITE, 0.5), second, second),
    )
    return STAR.but(
        count=110, speed=150, lifetime=1.2, variety=0.45, size=0.7, fade=0.2, opacity=0.8,
        colors=_burning(first), child=pop,
    )


def falling_leaves(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="spray", count=70, speed=130, lifetime=4, variety=0.5, gravity=0.27, drag=3.2,
        sway=130, sprite="glow", size=1.7, flicker=0.35, trail=0.35, palette=(first, second),
    )


def ghost(first: str, second: str) -> Effect:
    if first == second:  # it must change, so one colour gets a partner
        second = COLORS[3] if first[1:3] >= first[5:] else COLORS[0]
    return STAR.but(
        count=190, lifetime=2.4, variety=0.25, gravity=0.1, sprite="glow", size=1.7, end_size=0.9,
        fade=0.25, colors=(first, first, first, "#000000", second, second, second, second),
    )


def heart(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="heart", count=90, speed=150, gravity=0.12, size=1.4, **_two_tone(first, second),
    )
# fmt: on


SHELLS: dict[str, Callable[[str, str], Effect]] = {
    shell.__name__.replace("_", " "): shell
    for shell in (
        *(ring, willow, crossette, strobe, peony, chrysanthemum),
        *(palm, horsetail, crackle, falling_leaves, ghost, heart),
    )
}

PATTERNS = (*SHELLS, "random")


def as_shell(effect: Effect) -> Effect:
    """One burst from one place, as `World.emit` would make it."""
    if effect.generations >= MAX_GENERATIONS:
        raise ValueError(f"a shell's child effects may be at most {MAX_GENERATIONS - 2} deep")
    emitter = "point" if effect.emitter == "top" else effect.emitter
    return effect.but(count=effect.burst, emitter=emitter)


@lru_cache(maxsize=512)
def rocket(pattern: str, first: str, second: str, ignites: bool = True) -> Effect:
    trunk = {"size": 2.1, "trail": 2.4} if pattern == "palm" else {}
    shell = SHELLS[pattern](first, second)
    return ROCKET.but(child=shell if ignites else _cold(shell), **trunk)


def _cold(shell: Effect) -> Effect:
    return shell.but(ignites=False, child=shell.child and _cold(shell.child))
