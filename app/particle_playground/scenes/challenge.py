"""What makes a scene a challenge: a goal, the moves on offer, and a time limit."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..common.shapes import Point
from ..world import World


@dataclass(frozen=True)
class Move:
    """A tool that acts when it is let go, and how many times it may be used."""

    label: str
    count: int
    tool: str
    settings: dict[str, Any]  # of the page's controls, which the visitor cannot change
    longest_cells: float = math.inf  # a longer drag is cut short
    must_drag: bool = False  # a mere tap would waste it


@dataclass(frozen=True, kw_only=True)
class Challenge:
    """It is won when `progress` comes to 1, and lost if that has not happened in time."""

    goal: str
    moves: tuple[Move, ...]
    zone: tuple[Point, Point] | None = None  # the corners of where the moves must be made
    gauge: str  # what `progress` measures
    progress: Callable[[World], float]
    seconds: int  # from the last move; until that, there is no hurry
    is_defence: bool = False  # instead, `progress` must stay above 0 for `seconds` from the start
    won: str
    lost: str

    def within_zone(self, point: Point) -> Point:
        if not self.zone:
            return point
        (x, y), ((left, top), (right, bottom)) = point, self.zone
        return min(max(x, left), right), min(max(y, top), bottom)
