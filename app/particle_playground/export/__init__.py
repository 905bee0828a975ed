"""Pictures out: a PNG encoder, and the `render` command."""

from .command import add_arguments, render_scene, run
from .still import png

__all__ = ["add_arguments", "png", "render_scene", "run"]
