"""What a chapter works with: a world, a camera, and everything that is written over the picture."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ..common.shapes import Point
from ..common.units import TICKS_PER_SECOND
from ..world import World

Action = Iterator[None]  # yields once for each tick of the film
Mark = dict[str, object]

CLEARING_CELLS = 220  # along its shorter side, on any screen
LONGEST_SIDE_CELLS, CAPACITY = 1000, 20_000
GRAVITY = 100  # cells/s²: gentler than the playground's, and easier to add up


@dataclass(frozen=True)
class Layout:
    """The window, and the clearing in it that no text covers, in CSS pixels."""

    width: float
    height: float
    left: float
    top: float
    right: float
    bottom: float

    def workable(self) -> "Layout":
        """A window too small for the text still gets a stage, which the text will overlap."""
        width, height = max(self.width, self.height / 8, 1), max(self.height, self.width / 8, 1)
        left, top = min(self.left, 0.6 * width), min(self.top, 0.5 * height)
        right = min(max(self.right, left + 0.2 * width), width)
        bottom = min(max(self.bottom, top + 0.2 * height), 0.95 * height)
        return Layout(width, height, left, top, right, bottom)

    @property
    def cells_per_pixel(self) -> float:
        shorter = min(self.right - self.left, self.bottom - self.top)
        return min(CLEARING_CELLS / shorter, LONGEST_SIDE_CELLS / max(self.width, self.height))


def ticks(seconds: float) -> range:
    return range(round(seconds * TICKS_PER_SECOND))


def over(seconds: float) -> Iterator[float]:
    """The share of a time that has gone by, once a tick, ending on 1."""
    count = len(ticks(seconds))
    return ((tick + 1) / count for tick in range(count))


class Stage:
    def __init__(self, layout: Layout, gentle: bool = False) -> None:
        layout = layout.workable()
        scale = layout.cells_per_pixel
        size = math.ceil(layout.width * scale), math.ceil(layout.height * scale)
        self.world = World(*size, seed=3, capacity=CAPACITY)
        self.left, self.right = layout.left * scale, layout.right * scale
        self.top, self.ground = layout.top * scale, int(layout.bottom * scale)
        self.middle = int((self.left + self.right) / 2)
        self.gentle = gentle
        self.cuts = 0
        self.cut()
        self.say("", "")

    def cut(self) -> None:
        """Start a new shot: flat ground, still air and the whole world in view."""
        world = self.world
        world.clear()
        world.fill("stone", 0, self.ground, *world.size)
        world.gravity, world.wind, world.drag, world.bounce = GRAVITY, 0, 0, 0.5
        world.matter.grid.starts_currents, world.breakable = 0, False
        self.zoom = 1.0
        self.trails: list[Mark] = []
        self.cuts += 1

    def say(self, caption: str, code: str | None = None) -> None:
        """A new caption. New code also wipes whatever explained the old."""
        self.caption = caption
        if code is not None:
            self.code = code.splitlines()
            self.lit: list[int] = []
            self.notes: dict[int, str] = {}  # live values, by the line that they stand beside
            self.facts: dict[str, str] = {}
            self.marks: list[Mark] = []
            self.shows_awake = False
            self.turn = ""  # the button's name, while it is the reader's turn
            self.aim: Point | None = None  # the velocity that the reader is choosing
            self.presses, self.is_waiting = 0, False

    def at(self, across: float, up: float) -> Point:
        """A place in the clearing, in shares from its bottom left corner."""
        x = self.left + across * (self.right - self.left)
        return x, self.ground - up * (self.ground - self.top)

    def hold(self, seconds: float) -> Action:
        """The film goes on while the world stands still."""
        for _ in ticks(seconds):
            yield

    def run(self, seconds: float) -> Action:
        for _ in ticks(seconds):
            self.world.step()
            yield

    def wait_for_reader(self) -> Action:
        while not self.presses:
            self.is_waiting = True
            yield
        self.is_waiting = False
        self.presses -= 1

    def dolly(self, start: float, end: float, share: float) -> None:
        """Part of the way from one zoom to another, about the middle of the ground."""
        share = min(share, 1)
        eased = 1 if self.gentle else share * share * (3 - 2 * share)
        self.zoom = start * (end / start) ** eased

    def zoom_to_fit(self, across: float, up: float) -> float:
        """The zoom at which so many cells fill the clearing."""
        return max(min((self.right - self.left) / across, (self.ground - self.top) / up), 1)
