"""Launches that are still to come, as data: those that were delayed, and those of the timeline."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from ..common.chance import Dice
from ..common.parts import Part, Saved
from ..common.reframing import Reframing
from ..common.units import TICKS_PER_SECOND
from ..particles import show
from ..particles.effect import Effect

MAX_CUES = 1000  # waiting, and as many on the timeline
MAX_BULK = 2000  # of all their different effects, which keeps a scene file's header in bounds
LONGEST_TICKS = 3600 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Shot:
    x: float
    y: float
    height: float
    pattern: str | Effect = "random"
    colors: tuple[str, ...] = ()  # with none, some are picked when it is fired
    angle: float = 90

    def decided(self, dice: Dice) -> Self:
        """With nothing left to chance."""
        if isinstance(self.pattern, Effect):
            return self
        colors = self.colors or show.random_colors(dice)
        pattern = show.random_pattern(dice) if self.pattern == "random" else self.pattern
        return replace(self, pattern=pattern, colors=colors)


@dataclass(frozen=True)
class Cue:
    tick: int
    shot: Shot


@dataclass(frozen=True)
class Timeline:
    """Its cues' ticks count from its start."""

    cues: tuple[Cue, ...] = ()
    length: int = 0
    position: int = 0
    is_playing: bool = False
    loops: bool = False

    def advanced(self) -> Self:
        if self.position + 1 < self.length:
            return replace(self, position=self.position + 1)
        return replace(self, position=0, is_playing=self.loops)


@dataclass(frozen=True, kw_only=True)
class SavedCues(Saved):
    waiting: tuple[Cue, ...]  # their ticks are the world's
    timeline: Timeline

    def reframed(self, frame: Reframing) -> Self:
        def moved(cues: Iterable[Cue]) -> tuple[Cue, ...]:
            places = ((cue, *frame.point(cue.shot.x, cue.shot.y)) for cue in cues)
            kept = ((cue, x, y) for cue, x, y in places if frame.holds(x, y))
            return tuple(Cue(cue.tick, replace(cue.shot, x=x, y=y)) for cue, x, y in kept)

        timeline = replace(self.timeline, cues=moved(self.timeline.cues))
        return replace(self, waiting=moved(self.waiting), timeline=timeline)

    def for_copying(self) -> Self:
        return replace(self, waiting=(), timeline=Timeline())


class Cues(Part[SavedCues]):
    def __init__(self) -> None:
        self.waiting: tuple[Cue, ...] = ()
        self.timeline = Timeline()

    def __bool__(self) -> bool:
        """Whether anything is to come."""
        return bool(self.waiting) or self.timeline.is_playing

    def delay(self, cue: Cue) -> None:
        self._check_room(self.waiting, cue)
        self.waiting += (cue,)

    def record(self, cue: Cue) -> None:
        timeline = self.timeline
        self._check_room(timeline.cues, cue)
        length = max(timeline.length, cue.tick + 1)
        self.timeline = replace(timeline, cues=(*timeline.cues, cue), length=length)

    def _check_room(self, cues: tuple[Cue, ...], new: Cue) -> None:
        if len(cues) >= MAX_CUES:
            raise ValueError(
                f"at most {MAX_CUES} launches can wait, and as many be on the timeline"
            )
        if isinstance(new.shot.pattern, Effect):
            effects = effects_of((*self.waiting, *self.timeline.cues, new))
            if sum(effect.bulk for effect in effects) > MAX_BULK:
                raise ValueError("too many different words, pictures and effects are waiting")

    def take_due(self, tick: int) -> list[Shot]:
        due = [cue.shot for cue in self.waiting if cue.tick <= tick]
        if due:
            self.waiting = tuple(cue for cue in self.waiting if cue.tick > tick)
        if (timeline := self.timeline).is_playing:
            due += [cue.shot for cue in timeline.cues if cue.tick == timeline.position]
            self.timeline = timeline.advanced()
        return due

    def clear(self) -> None:
        self.waiting, self.timeline = (), Timeline()

    def export(self) -> SavedCues:
        return SavedCues(waiting=self.waiting, timeline=self.timeline)

    def restore(self, saved: SavedCues) -> None:
        self.waiting, self.timeline = saved.waiting, saved.timeline


def effects_of(cues: Iterable[Cue]) -> list[Effect]:
    """Each once."""
    patterns = (cue.shot.pattern for cue in cues)
    return list(dict.fromkeys(each for each in patterns if isinstance(each, Effect)))
