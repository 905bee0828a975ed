"""Tools for moving things about, and for moving the view."""

from ...editing import paste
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

    def release(self) -> None:
        clip = self.studio.clip
        if not clip:
            raise ValueError("Select something and copy it first.")
        x, y = self.studio.cell_at(self.point)
        paste(self.world, clip, x - clip.width // 2, y - clip.height // 2)


class Look(Tool):
    """Drag to pan. Pinch or scroll to zoom."""

    edits = False  # the page does all of this one


TOOLS = (Select, Stamp, Look)
