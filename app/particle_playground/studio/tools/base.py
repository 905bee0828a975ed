"""A tool is a class, and each gesture made with it, from press to release, is an instance."""

import math
from typing import TYPE_CHECKING, Any, ClassVar

from ...common import shapes
from ...common.shapes import Point, Shape

if TYPE_CHECKING:
    from ..studio import Studio

CLICK_CELLS = 5  # a gesture that moves less than this is a click
Figure = dict[str, Any]  # something for the page to outline: a `kind`, `points`, and a `radius`


class Tool:
    """A subclass's name is its label and its icon's name, and its docstring is its hint."""

    controls: ClassVar[tuple[str, ...]] = ()
    actions: ClassVar[tuple[str, ...]] = ()
    size_control: ClassVar[str | None] = None  # what the outline shows and the wheel changes
    edits: ClassVar[bool] = True  # whether a gesture is a step to undo
    preview_kind: ClassVar[str | None] = None
    acts_on_release: ClassVar[bool] = False  # as does any tool with a `preview_kind`
    previews_on_hover: ClassVar[bool] = False

    def __init__(self, studio: "Studio", point: Point) -> None:
        self.studio, self.world, self.values = studio, studio.world, studio.values
        self.start = self.point = point

    @classmethod
    def name(cls) -> str:
        return cls.__name__.lower()

    def press(self) -> None:
        pass

    def drag(self, point: Point) -> None:
        self.point = point

    def hold(self) -> None:
        """Called on every tick while the gesture lasts."""

    def release(self) -> None:
        """Not called if the gesture is cancelled."""

    def cancel(self) -> None:
        """Called in place of `release` if the gesture ends in any other way."""

    def preview(self) -> Figure | None:
        if not self.preview_kind:
            return None
        return {"kind": self.preview_kind, "points": [self.start, self.end], "radius": self.radius}

    @property
    def is_pending(self) -> bool:
        """Whether the world would be as it was if the gesture were cancelled now."""
        return self.acts_on_release or self.preview_kind is not None

    @property
    def snaps(self) -> bool:
        return bool(self.values["shift"] or (self.values["snap"] and "snap" in self.controls))

    @property
    def end(self) -> Point:
        """The pointer's place. Snapping makes a box square, and turns a line to the nearest 45°."""
        if not self.snaps:
            return self.point
        (x, y), (to_x, to_y) = map(math.floor, self.start), map(math.floor, self.point)
        across, down = abs(to_x - x), abs(to_y - y)
        if self.preview_kind in ("rectangle", "ellipse"):
            across = down = max(across, down)
        elif min(across, down) > max(across, down) * math.tan(math.pi / 8):
            across = down = (across + down) // 2
        else:
            across, down = (across, 0) if across > down else (0, down)
        return x + math.copysign(across, to_x - x), y + math.copysign(down, to_y - y)

    @property
    def radius(self) -> float:
        return float(self.values[self.size_control]) if self.size_control else 0.0

    @property
    def is_click(self) -> bool:
        return math.dist(self.start, self.point) < CLICK_CELLS

    @property
    def heading(self) -> float:
        """The way that it was dragged, in degrees anticlockwise from the right."""
        (x, y), (to_x, to_y) = map(math.floor, self.start), map(math.floor, self.end)
        return math.degrees(math.atan2(y - to_y, to_x - x))

    def stroke(self, start: Point, end: Point) -> Shape:
        return shapes.stroke(self.world.size, start, end, self.radius)

    def box(self) -> Shape:
        (left, right), (top, bottom) = (
            sorted(map(math.floor, pair)) for pair in zip(self.start, self.end, strict=True)
        )
        return shapes.rectangle(self.world.size, left, top, right - left + 1, bottom - top + 1)


class Brushing(Tool):
    """Works on every cell that it passes over."""

    size_control = "size"

    def apply(self, shape: Shape) -> None:
        raise NotImplementedError

    def press(self) -> None:
        self.apply(self.stroke(self.point, self.point))

    def drag(self, point: Point) -> None:
        self.apply(self.stroke(self.point, point))
        self.point = point
