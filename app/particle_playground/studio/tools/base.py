"""A tool is a class, and each gesture made with it, from press to release, is an instance."""

import math
from typing import TYPE_CHECKING, Any, ClassVar

from ... import shapes
from ...shapes import Point, Shape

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

    def preview(self) -> Figure | None:
        if not self.preview_kind:
            return None
        return {
            "kind": self.preview_kind,
            "points": [self.start, self.point],
            "radius": self.radius,
        }

    @property
    def radius(self) -> float:
        return float(self.values[self.size_control]) if self.size_control else 0.0

    @property
    def is_click(self) -> bool:
        return math.dist(self.start, self.point) < CLICK_CELLS

    @property
    def heading(self) -> float:
        """The way that it was dragged, in degrees anticlockwise from the right."""
        return math.degrees(
            math.atan2(self.start[1] - self.point[1], self.point[0] - self.start[0])
        )

    def stroke(self, start: Point, end: Point) -> Shape:
        return shapes.stroke(self.world.size, start, end, self.radius)

    def box(self) -> Shape:
        (left, right), (top, bottom) = (
            sorted(map(math.floor, pair)) for pair in zip(self.start, self.point, strict=True)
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
