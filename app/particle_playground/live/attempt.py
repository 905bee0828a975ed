"""How a try at a challenge stands. Undo keeps it beside the world, and no file or link does."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Attempt:
    name: str  # of the scene
    moves_left: tuple[int, ...]
    progress: float
    deadline: int | None  # the tick, once the clock is running
    outcome: Literal["", "won", "lost"] = ""
