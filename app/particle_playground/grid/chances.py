"""A name for each thing that the rules leave to chance.

A draw is a hash of the seed, the tick, the place and the draw's stream, so asking twice gives the
same answer. One draw can answer `happens`, `either_side` and `pick(2)` independently, as they use
different bits. Any other question takes a draw of its own: a new stream, or other bits of one.
A stream's number must never change, or saved worlds would play on differently.
"""

from typing import NamedTuple

from ..kernel import Bits, Packed


class Draw(NamedTuple):
    stream: int  # up to 127
    skipped_bits: int = 0

    def nth(self, n: int) -> "Draw":
        """For a question that is asked of several neighbours, each with a stream of its own."""
        return Draw(self.stream + n, self.skipped_bits)


class Chance:
    BIRTH = Draw(1)

    # Powders and liquids
    GLIDE = Draw(2)
    SPLASH_SIDE, SPLASH = Draw(3), Draw(3, 2)
    SINK = Draw(4)
    SLIDE = Draw(5)
    RUN, SLOW = Draw(6), Draw(6, 2)
    CONVECT = Draw(7)
    EDDY, EDDY_WAY = Draw(45), Draw(45, 4)
    SQUEEZE = Draw(37)
    LEVEL_COUNT, LEVEL_SOURCE, LEVEL_SINK = Draw(40), Draw(40, 8), Draw(40, 18)
    OVERTAKE = Draw(41)
    RUN_OFF = Draw(42)
    STEP_ASIDE = Draw(48)
    FLOAT = Draw(49)
    SQUEEZE_THROUGH = Draw(50)

    # Gases
    LIFT, WANDER = Draw(8), Draw(8, 2)
    WIND, STRAY_IN_WIND = Draw(9), Draw(9, 2)
    JOSTLE, FUME = Draw(55), Draw(55, 8)
    ERODE, HOP = Draw(51), Draw(51, 3)
    FAN_FLAMES = Draw(52)
    BUBBLE, BUBBLE_PACE = Draw(53), Draw(53, 2)
    GLUG = Draw(54)

    # Heat, fire and chemistry
    BURN_TIME = Draw(10, 8)
    PARTNER = Draw(11, 3)
    BLAST_FLAME = Draw(12)
    DOUSE, BOIL = Draw(13), Draw(13, 3)
    SPREAD, SPREAD_UP = Draw(14), Draw(14, 3)
    REMAINS = Draw(15)
    CATCH = Draw(16)  # nine of them
    REACT = Draw(28)  # four
    PLATE = Draw(46)
    COLLAPSE = Draw(43)
    DEW, CONDENSE_SIDE = Draw(44), Draw(44)
    ASHES = Draw(65)
    SPUTTER = Draw(66)
    WICK, WICK_REACH = Draw(67), Draw(67, 3)
    CLONE = Draw(73)  # four

    # Weather
    RAIN = Draw(69)
    STRIKE = Draw(70)
    BOLT, BOLT_LEG = Draw(71), Draw(71, 4)
    FORK = Draw(72)
    BILLOW, BILLOW_WAY = Draw(68), Draw(68, 3)

    # Plants
    DRINK = Draw(32)
    SEEDLING_LEAN, SEEDLING_LENGTH = Draw(33), Draw(33, 8)
    GROW, STRAY, WAVER = Draw(34), Draw(34, 2), Draw(34, 5)
    SHADE, BRANCH, LEAF_LENGTH = Draw(34, 7), Draw(34, 8), Draw(34, 10)
    SAP, BUD_LENGTH = Draw(35), Draw(35, 4)
    BLOOM = Draw(36)
    ROOT, ROOT_WAY = Draw(100), Draw(101)
    SHED, WITHER = Draw(102), Draw(103)
    FEED = Draw(104)

    # Pieces
    CRUMBLE, CRUMB_SPEED = Draw(58), Draw(58, 4)
    DISPLACE = Draw(59)
    PISTON = Draw(60)

    ELECTROLYSIS = Draw(112)

    OWN_RULE = Draw(64)


class BirthRoll(Packed):
    """What one roll decides about a new cell."""

    grain = Bits(4, 3)
    lifespan = Bits(8, 8)
