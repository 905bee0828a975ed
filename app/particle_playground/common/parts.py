"""What a part of the simulation promises, so that undo, resizing and copying need not know it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from numpy.typing import NDArray

from .reframing import Reframing
from .shapes import Shape

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True, kw_only=True)
class Saved:
    """A part at one moment, as plain data. What is large goes in `arrays`, for undo to compress."""

    arrays: Arrays = field(default_factory=dict)

    def reframed(self, frame: Reframing) -> Self:
        return self

    def for_copying(self) -> Self:
        """Without what a copy should not take along, such as how much has been counted."""
        return self


S = TypeVar("S", bound=Saved)


class Part(ABC, Generic[S]):
    @abstractmethod
    def export(self) -> S:
        """Its arrays may be views, good until the part next changes."""

    @abstractmethod
    def restore(self, saved: S) -> None:
        """For a part that has just been made."""

    def check_room(self, saved: S, box: Shape) -> None:
        """Refuse now what `paste` would refuse half-way."""

    def paste(self, saved: S, box: Shape) -> None:
        """Add content that has the size of the box."""
