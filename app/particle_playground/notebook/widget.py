"""Joins a `Player` to its front end through anywidget, which is an optional extra.

The front end asks and Python answers, in messages. None of them is the widget's state, so a
notebook never stores a frame.
"""

import re
import signal
import threading
from pathlib import Path
from typing import Any

from .player import Player

try:
    from anywidget import AnyWidget
    from IPython.core.getipython import get_ipython
    from traitlets import Dict
except ModuleNotFoundError as error:
    advice = 'A live view needs anywidget: pip install "particle-playground[notebook]"'
    raise ModuleNotFoundError(advice, name=error.name) from None

FRONT = Path(__file__).with_name("front")
IMPORT = re.compile(r'^import [^;]+ from "\./[^"]+";$', re.MULTILINE)


def _one_module() -> str:
    """anywidget takes a single module, so ours are joined, and share their top-level names."""
    return "\n".join(IMPORT.sub("", path.read_text("utf-8")) for path in sorted(FRONT.glob("*.js")))


class WorldView(AnyWidget):
    _esm = _one_module()
    _css = (FRONT / "view.css").read_text("utf-8")
    _start = Dict().tag(sync=True)

    def __init__(self, player: Player, brush: dict[str, object]) -> None:
        super().__init__(_start=brush | {"size": player.world.size})
        self._player: Player | None = player
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return "<a live view of a World>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With one still picture, for those who read the notebook where no widget runs."""
        bundle = super()._repr_mimebundle_(**options)
        if bundle and self._player:
            bundle[0]["image/png"] = self._player.world._repr_png_()
        return bundle

    def close(self) -> None:
        """Take the view away, and let go of the world."""
        if player := getattr(self, "_player", None):
            player.release()
        self._player = None
        super().close()

    def _receive(self, widget: object, request: dict[str, Any], buffers: object) -> None:
        """JupyterLab may deliver on a subshell's thread, while a cell is using the world."""
        kernel = getattr(get_ipython(), "kernel", None)
        if kernel is None or threading.current_thread() is threading.main_thread():
            self._answer(request)
        else:
            kernel.io_loop.add_callback(self._answer_between_cells, request)

    def _answer_between_cells(self, request: dict[str, Any]) -> None:
        """An idle kernel ignores Interrupt, which is the only way out of an endless hook."""
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            self._answer(request)
        finally:
            signal.signal(signal.SIGINT, before)

    def _answer(self, request: dict[str, Any]) -> None:
        if self._player:
            self.send(*self._player.answer(request))
