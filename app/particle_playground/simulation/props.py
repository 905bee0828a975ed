"""What a world has besides matter: pinned emitters, labels, the automatic show, and its signals."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from ..common.colors import packed
from ..common.parts import Part, Saved
from ..common.reframing import Reframing
from ..common.shapes import Shape
from ..particles.effect import Effect
from ..particles.emitters import MAX_EMITTERS, Emitter

MAX_LABELS, MAX_LABEL_LETTERS = 32, 120
FLASH_GAP_TICKS = 24  # so that the sky never flashes three times in a second


@dataclass(frozen=True)
class Sound:
    name: str
    x: float


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float


@dataclass(frozen=True)
class Flash:
    """A burst that lights the landscape for a moment."""

    tick: int
    x: float
    y: float
    color: int


Placed = TypeVar("Placed", Label, Emitter)


@dataclass(frozen=True, kw_only=True)
class SavedProps(Saved):
    emitters: list[Emitter]
    labels: list[Label]
    show_started: int | None
    flash: Flash | None

    def reframed(self, frame: Reframing) -> Self:
        def moved(thing: Placed, **changes: Any) -> Placed:
            x, y = frame.point(thing.x, thing.y)
            return replace(thing, x=x, y=y, **changes)

        def turned(effect: Effect) -> Effect:
            """Rain and snow fall from the top of the world, wherever they are pinned."""
            direction = frame.degrees(effect.direction)
            return effect if effect.emitter == "top" else effect.but(direction=direction)

        emitters = [moved(e, effect=turned(e.effect), came_from=None) for e in self.emitters]
        return replace(
            self,
            emitters=[each for each in emitters if frame.holds(each.x, each.y)],
            labels=[each for each in map(moved, self.labels) if frame.holds(each.x, each.y)],
            flash=None,
        )

    def for_copying(self) -> Self:
        fresh = [Emitter(e.effect, e.x, e.y, ticks_left=e.ticks_left) for e in self.emitters]
        return replace(self, emitters=fresh)


class Props(Part[SavedProps]):
    def __init__(self) -> None:
        self._emitters: list[Emitter] = []
        self.labels: list[Label] = []
        self.show_started: int | None = None  # the tick
        self.flash: Flash | None = None
        self.sounds: deque[Sound] = deque(maxlen=64)

    @property
    def emitters(self) -> list[Emitter]:
        """An emitter does not know its world, so one that is over is dropped here."""
        self._emitters = [each for each in self._emitters if not each.is_over]
        return self._emitters

    @emitters.setter
    def emitters(self, emitters: list[Emitter]) -> None:
        self._emitters = emitters

    def add(self, emitters: list[Emitter], labels: list[Label]) -> None:
        self._check_room(emitters, labels)
        self.emitters += emitters
        self.labels += labels

    def erase(self, shape: Shape) -> None:
        self.emitters = [each for each in self.emitters if not shape.holds(each.x, each.y)]
        self.labels = [each for each in self.labels if not shape.holds(each.x, each.y)]

    def clear(self) -> None:
        self.emitters, self.labels, self.flash, self.show_started = [], [], None, None

    def light_up(self, tick: int, x: float, y: float, color: str) -> None:
        if not self.flash or tick - self.flash.tick >= FLASH_GAP_TICKS:
            self.flash = Flash(tick, x, y, packed(color))

    def export(self) -> SavedProps:
        return SavedProps(
            emitters=[replace(emitter) for emitter in self.emitters],
            labels=list(self.labels),
            show_started=self.show_started,
            flash=self.flash,
        )

    def restore(self, saved: SavedProps) -> None:
        self.add([replace(emitter) for emitter in saved.emitters], saved.labels)
        self.show_started, self.flash = saved.show_started, saved.flash

    def check_room(self, saved: SavedProps, box: Shape) -> None:
        self._check_room(saved.emitters, saved.labels)

    def paste(self, saved: SavedProps, box: Shape) -> None:
        self.add(
            [replace(each, x=each.x + box.left, y=each.y + box.top) for each in saved.emitters],
            [replace(each, x=each.x + box.left, y=each.y + box.top) for each in saved.labels],
        )

    def _check_room(self, emitters: list[Emitter], labels: list[Label]) -> None:
        if len(self.emitters) + len(emitters) > MAX_EMITTERS:
            raise ValueError(f"a world holds at most {MAX_EMITTERS} emitters")
        if len(self.labels) + len(labels) > MAX_LABELS:
            raise ValueError(f"a world holds at most {MAX_LABELS} labels")
