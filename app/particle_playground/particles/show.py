"""An automatic firework show: single shells, then pairs and fans, and a finale."""

from dataclasses import dataclass

from ..chance import Dice
from ..units import TICKS_PER_SECOND
from .shells import COLORS, SHELLS

SHOW_TICKS = 42 * TICKS_PER_SECOND
FINALE_TICKS = range(30 * TICKS_PER_SECOND, 36 * TICKS_PER_SECOND)
GRAND = ("chrysanthemum", "willow", "peony", "crackle", "strobe", "palm")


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
        pattern = GRAND[dice.below(len(GRAND))]
        return [Cue(dice.between(0.1, 0.9), dice.between(0.75, 1), pattern, random_colors(dice))]
    if tick >= FINALE_TICKS.start or tick % 75:
        return []
    pattern, colors, power = random_pattern(dice), random_colors(dice), dice.between(0.85, 1)
    count = 1 + dice.below(1 + 3 * tick // FINALE_TICKS.start)
    places = [dice.between(0.2, 0.8)] if count == 1 else [(n + 0.5) / count for n in range(count)]
    return [Cue(across, power, pattern, colors) for across in places]
