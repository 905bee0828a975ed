"""Turns the time between frames into whole ticks."""

from ..common.units import TICKS_PER_SECOND

TICKING_SECONDS = 0.03  # a frame gives up on its remaining ticks after this long
LONGEST_FRAME_SECONDS = 0.055  # a frame at 20 Hz still counts in full
LONGEST_RESTING_SECONDS = 0.3  # the page asks for a resting world's frames seldom


class Clock:
    def __init__(self) -> None:
        self._owed = 0.5  # starting half way keeps a jittery 60 Hz at one tick a frame

    def ticks(self, elapsed_seconds: float, speed: float = 1, is_resting: bool = False) -> int:
        """Time lost to a hidden tab or a slow frame stays lost, so there is never a burst."""
        longest = LONGEST_RESTING_SECONDS if is_resting else LONGEST_FRAME_SECONDS
        self._owed += min(max(elapsed_seconds, 0), longest) * TICKS_PER_SECOND * speed
        ticks = int(self._owed)
        self._owed -= ticks
        return ticks
