"""Records launches on the world's timeline, and edits it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..common import checks
from ..common.pictures import is_picture
from ..common.units import TICKS_PER_SECOND
from ..simulation.cues import LONGEST_TICKS, Cue, Shot, Timeline

if TYPE_CHECKING:
    from .studio import Studio

ACTIONS = ("record", "play", "stop", "loop", "seek", "move", "delete", "empty")
RECORDING = "timeline.recording"  # among the studio's values, which a journal starts from


class TimelineEditor:
    def __init__(self, studio: "Studio") -> None:
        self._studio = studio
        self._marked: tuple[Cue, ...] = ()
        self._marks: list[tuple[int, str, str]] = []

    @property
    def _timeline(self) -> Timeline:
        return self._studio.world.simulation.cues.timeline

    def _change(self, **changes: Any) -> None:
        self._studio.world.simulation.cues.timeline = replace(self._timeline, **changes)

    @property
    def is_recording(self) -> bool:
        return bool(self._studio.values[RECORDING]) and self._timeline.is_playing

    def obey(self, action: str, *details: Any) -> None:
        getattr(self, f"_{checks.choice('action', action, ACTIONS)}")(*details)

    def _record(self) -> None:
        """What is there plays along. A loop keeps its length; otherwise the end moves on."""
        self._studio.values[RECORDING] = True
        position = self._timeline.position if self._timeline.cues else 0
        loops = self._timeline.loops and bool(self._timeline.cues)
        length = self._timeline.length if self._timeline.cues else 0
        self._change(is_playing=True, position=position, loops=loops, length=length)

    def _play(self) -> None:
        self._studio.values[RECORDING] = False
        self._change(is_playing=bool(self._timeline.cues))

    def _stop(self) -> None:
        self._studio.values[RECORDING] = False
        length = self._timeline.length if self._timeline.cues else 0
        self._change(is_playing=False, position=0, length=length)

    def _loop(self, loops: bool) -> None:
        self._change(loops=checks.switch("loop", loops))

    def _seek(self, tick: float) -> None:
        self._change(position=self._within(tick))

    def _move(self, nth: int, tick: float) -> None:
        cues = list(self._timeline.cues)
        cues[self._known(nth)] = replace(cues[self._known(nth)], tick=self._within(tick))
        self._studio.remember()
        self._change(cues=tuple(cues))

    def _delete(self, nth: int) -> None:
        cues = list(self._timeline.cues)
        del cues[self._known(nth)]
        self._studio.remember()
        self._change(cues=tuple(cues))

    def _empty(self) -> None:
        self._studio.remember()
        self._studio.world.simulation.cues.timeline = Timeline()

    def _known(self, nth: int) -> int:
        if not 0 <= nth < len(self._timeline.cues):
            raise ValueError("That launch is no longer on the timeline.")
        return nth

    def _within(self, tick: float) -> int:
        return max(min(round(checks.number("tick", tick)), self._timeline.length - 1), 0)

    def before_tick(self) -> None:
        if self.is_recording and not (timeline := self._timeline).loops:
            self._change(length=min(max(timeline.length, timeline.position + 2), LONGEST_TICKS))

    def add(self, shot: Shot) -> None:
        """It is fired with the next tick. What chance picks now is what every replay shows."""
        simulation = self._studio.world.simulation
        simulation.cues.record(
            Cue(self._timeline.position, shot.decided(simulation.particles.dice))
        )

    def values(self) -> dict[str, Any]:
        timeline = self._timeline
        if timeline.cues is not self._marked:
            self._marked, self._marks = timeline.cues, list(map(_mark, timeline.cues))
        return {
            "timeline.marks": self._marks,
            "timeline.state": {
                "position": timeline.position,
                "length": timeline.length,
                "isPlaying": timeline.is_playing,
                "isRecording": self.is_recording,
                "loops": timeline.loops,
                "ticksASecond": TICKS_PER_SECOND,
            },
        }


def _mark(cue: Cue) -> tuple[int, str, str]:
    """Its tick, its name and its colour."""
    pattern, colors = cue.shot.pattern, cue.shot.colors
    if isinstance(pattern, str):
        return cue.tick, pattern, colors[0] if colors else "#ffffff"
    colors = pattern.palette or pattern.colors
    name = "words or picture" if is_picture(pattern.pattern) else "effect"
    return cue.tick, name, colors[len(colors) // 3]
