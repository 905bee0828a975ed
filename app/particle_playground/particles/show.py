"""An automatic firework show: single shells, then pairs and fans, and a finale."""

from dataclasses import dataclass

from ..common.chance import Dice
from ..common.units import TICKS_PER_SECOND
from .shells import COLORS, SHELLS

SHOW_TICKS = 43 * TICKS_PER_SECOND
FINALE_TICKS = range(30 * TICKS_PER_SECOND, 36 * TICKS_PER_SECOND)
CURTAIN_TICKS = 30  # after the finale, a row of golden willows closes the show
DROOPING = ("willow", "palm", "horsetail", "falling leaves")  # sent high, to spare the land
GRAND = ("chrysanthemum", "willow", "peony", "crackle", "strobe", "palm", "crossette")


@dataclass(frozen=True)
class Cue:
    across: float  # from 0 at the left to 1 at the right
    power: float  # 1 reaches the top
    pattern: str
    colors: tuple[str, str]


def random_colors(dice: Dice) -> tuple[str, str]:
    first = COLORS[dice.below(len(COLORS))]
    return first, first if dice.below(2) else COLORS[dice.below(len(COLORS))]


def random_pattern(dice: Dice) -> str:
    return list(SHELLS)[dice.below(len(SHELLS))]


def cues(tick: int, dice: Dice) -> list[Cue]:
    """What to launch at a tick of the show, which starts again after a pause."""
    tick %= SHOW_TICKS
    if tick in FINALE_TICKS and tick % 9 == 0:
        pattern = GRAND[dice.below(2 if tick % 27 == 0 else len(GRAND))]
        power = dice.between(0.9 if pattern in DROOPING else 0.7, 1)
        return [Cue(dice.between(0.1, 0.9), power, pattern, random_colors(dice))]
    if tick == FINALE_TICKS.stop + CURTAIN_TICKS:
        return _row(6, 1, "willow", (COLORS[1], COLORS[1]))
    if tick >= FINALE_TICKS.start or tick % 75:
        return []
    pattern, colors = random_pattern(dice), random_colors(dice)
    power = dice.between(0.95 if pattern in DROOPING else 0.85, 1)
    count = 1 + dice.below(1 + 3 * tick // FINALE_TICKS.start)
    if count == 1:
        return [Cue(dice.between(0.2, 0.8), power, pattern, colors)]
    return _row(count, power, pattern, colors)


def _row(count: int, power: float, pattern: str, colors: tuple[str, str]) -> list[Cue]:
    return [Cue((n + 0.5) / count, power, pattern, colors) for n in range(count)]
