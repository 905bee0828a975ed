"""Whether a world is playing, and how many ticks it is owed."""

import time
from weakref import WeakKeyDictionary

from ..studio.clock import Clock
from ..world import World


class Playback:
    """All the views of a world share one, so that they pause together and do not add up."""

    def __init__(self) -> None:
        self.is_playing = False
        self._clock, self._asked_at = Clock(), 0.0

    @staticmethod
    def of(world: World) -> "Playback":
        return _playbacks.setdefault(world, Playback())

    def play(self, is_playing: bool) -> None:
        self.is_playing, self._asked_at = is_playing, time.monotonic()

    def due_ticks(self) -> int:
        before, self._asked_at = self._asked_at, time.monotonic()
        elapsed = self._asked_at - before if self.is_playing else 0
        # A distant kernel is asked as seldom as a resting page's is.
        return self._clock.ticks(elapsed, is_resting=True)


_playbacks: WeakKeyDictionary[World, Playback] = WeakKeyDictionary()
