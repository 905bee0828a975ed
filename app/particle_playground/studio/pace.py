"""Decides what a slow device goes without, so that the simulation is the last thing to slow."""

from dataclasses import replace

from ..render.renderer import View

SLOW_SECONDS, QUICK_SECONDS = 0.022, 0.007  # of work in a frame
SHED_AFTER_FRAMES, RESTORE_AFTER_FRAMES = 30, 180
EVERYTHING, NO_GLOW, COARSE = range(3)


class Pace:
    def __init__(self) -> None:
        self._level = EVERYTHING
        self._slow = self._quick = 0  # frames

    def record(self, seconds: float) -> None:
        self._slow = self._slow + 1 if seconds > SLOW_SECONDS else max(self._slow - 1, 0)
        self._quick = self._quick + 1 if seconds < QUICK_SECONDS else max(self._quick - 4, 0)
        change = (self._slow >= SHED_AFTER_FRAMES) - (self._quick >= RESTORE_AFTER_FRAMES)
        if change:
            self._level = min(max(self._level + change, EVERYTHING), COARSE)
            self._slow = self._quick = 0

    def afford(self, view: View) -> View:
        scale = 1 if self._level >= COARSE else view.scale
        return replace(view, glow=view.glow and self._level < NO_GLOW, scale=scale)
