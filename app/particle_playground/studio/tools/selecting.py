"""Tools for moving things about, and those that leave the world alone."""

from ...editing import Clip, paste
from .base import Tool


class Select(Tool):
    """Drag round something, and then copy or cut it."""

    actions = ("Copy", "Cut", "Paste")
    edits = False
    preview_kind = "rectangle"

    def press(self) -> None:
        self.studio.selection = None

    def release(self) -> None:
        shape = self.box()
        self.studio.selection = shape if shape.mask.size > 1 else None


class Stamp(Tool):
    """Click to put down what you copied."""

    actions = ("Mirror", "Rotate")
    acts_on_release = True

    @staticmethod
    def corner(clip: Clip, cell: tuple[int, int]) -> tuple[int, int]:
        """Where a clip's top left goes when the pointer is on a cell."""
        return cell[0] - clip.width // 2, cell[1] - clip.height // 2

    def release(self) -> None:
        clip = self.studio.clipboard.get()
        paste(self.world, clip, *self.corner(clip, self.studio.cell_at(self.point)))


class Look(Tool):
    """Drag to pan. Pinch or scroll to zoom."""

    edits = False  # the page does all of this one


class Point(Tool):
    """Draws nothing. A running script reads it as world.pointer."""

    edits = False


TOOLS = (Select, Stamp, Look, Point)
