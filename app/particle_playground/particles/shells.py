"""Firework shells. Each makes an effect from the launch's two colours."""

from collections.abc import Callable
from functools import lru_cache

from ..colors import mix
from .effect import Effect

WHITE, GOLD, DYING = "#ffffff", "#ffc266", "#b8481a"
COLORS = ("#ff5a5a", "#ffcc66", "#5cff9d", "#5ab4ff", "#c98bff", "#ff7ad1", "#6ff3ff", "#ff9a3d")

# fmt: off
STAR = Effect(
    pattern="sphere", speed=125, lifetime=1.7, variety=0.15, gravity=0.2, drag=1.8, bounce=0.4,
    size=1.25, end_size=0.45, fade=0.45, ignites=True,
)
ROCKET = Effect(
    count=1, speed=0, variety=0, sprite="streak", size=1.3, end_size=0.8, fade=0, trail=0.5,
    colors=("#fff1cf", GOLD),
)


def _burning(color: str) -> tuple[str, ...]:
    return (mix(color, WHITE, 0.8), color, color, color, color, mix(color, DYING, 0.5))


def _two_tone(first: str, second: str) -> dict[str, tuple[str, ...]]:
    return {"colors": _burning(first)} if first == second else {"palette": (first, second)}


def ring(first: str, second: str) -> Effect:
    return STAR.but(pattern="even", count=64, size=1.6, **_two_tone(first, second))


def willow(first: str, second: str) -> Effect:
    return STAR.but(
        count=70, speed=105, lifetime=3.2, gravity=0.3, drag=1.6, size=0.9, trail=1.7,
        colors=(WHITE, first, mix(first, GOLD, 0.4), mix(second, DYING, 0.3)),
    )


def crossette(first: str, second: str) -> Effect:
    cross = STAR.but(
        pattern="even", count=4, speed=48, lifetime=0.9, trail=0.55, colors=_burning(second),
    )
    return STAR.but(
        count=14, speed=115, lifetime=0.75, variety=0.05, size=1.5, end_size=1, fade=0, trail=0.25,
        colors=_burning(first)[:3], child=cross,
    )


def strobe(first: str, second: str) -> Effect:
    return STAR.but(
        count=190, speed=135, lifetime=2.8, variety=0.3, gravity=0.16, drag=2.3, sprite="star",
        size=2.8, end_size=0.6, fade=0.25, flicker=1,
        palette=(mix(first, WHITE, 0.45), mix(second, WHITE, 0.45)),
    )


def peony(first: str, second: str) -> Effect:
    return STAR.but(count=320, speed=135, size=1.5, **_two_tone(first, second))


def chrysanthemum(first: str, second: str) -> Effect:
    return STAR.but(
        count=130, speed=150, gravity=0.12, trail=0.8, size=1.05,
        colors=(WHITE, first, first, second, second),
    )


def palm(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="even", count=7, spread=220, speed=125, lifetime=2, gravity=0.42, drag=1.2,
        size=2.7, trail=1.5, colors=(WHITE, first, first, second),
    )


def horsetail(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="spray", count=45, spread=110, speed=34, lifetime=2.4, variety=0.35, gravity=0.36,
        drag=0.9, size=0.95, trail=1.2, colors=(WHITE, first, first, second),
    )


def crackle(first: str, second: str) -> Effect:
    pop = STAR.but(
        pattern="spray", count=12, speed=55, lifetime=0.3, variety=0.6, drag=7, size=1,
        flicker=0.5, colors=(WHITE, mix(second, WHITE, 0.4), second),
    )
    return STAR.but(
        count=110, speed=115, lifetime=1.15, variety=0.4, size=0.8, fade=0.2, opacity=0.7,
        colors=_burning(first), child=pop,
    )


def falling_leaves(first: str, second: str) -> Effect:
    return STAR.but(
        pattern="spray", count=60, speed=120, lifetime=4, variety=0.5, gravity=0.28, drag=3,
        sway=120, spin=0.8, sprite="leaf", size=2.4, end_size=0.7, palette=(first, second),
    )


def ghost(first: str, second: str) -> Effect:
    if first == second:  # it must change, so one colour gets a partner
        second = COLORS[3] if first[1:3] >= first[5:] else COLORS[0]
    return STAR.but(
        count=170, lifetime=2.4, variety=0.04, gravity=0.1, sprite="puff", size=2.9, end_size=0.9,
        fade=0.25, colors=(first, first, first, "#000000", second, second, second),
    )


def heart(first: str, second: str) -> Effect:
    return STAR.but(pattern="heart", count=90, gravity=0.12, size=1.5, **_two_tone(first, second))
# fmt: on


SHELLS: dict[str, Callable[[str, str], Effect]] = {
    shell.__name__.replace("_", " "): shell
    for shell in (
        *(ring, willow, crossette, strobe, peony, chrysanthemum),
        *(palm, horsetail, crackle, falling_leaves, ghost, heart),
    )
}


@lru_cache(maxsize=512)
def rocket(pattern: str, first: str, second: str, fullness: int = 1) -> Effect:
    shell = SHELLS[pattern](first, second)
    return ROCKET.but(child=shell.but(count=shell.count * fullness))
