"""Joins a `Player` to its front end through anywidget, which is an optional extra.

The front end asks and Python answers, in messages. None of them is the widget's state, so a
notebook never stores a frame.
"""

import re
from functools import partial
from pathlib import Path
from typing import Any

from .player import Player

try:
    from anywidget import AnyWidget
    from traitlets import Dict

    from .jupyter import alarm, between_cells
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
        self._alarm = alarm()
        super().__init__(_start=brush | {"size": player.world.size, "isWoken": bool(self._alarm)})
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
        if self._alarm:  # or views would wake each other for ever
            self._alarm.ignores_next_message = not request["commands"]
        between_cells(partial(self._answer, request))

    def _answer(self, request: dict[str, Any]) -> None:
        if self._player:
            self.send(*self._player.answer(request))
            if self._alarm:
                self._alarm.sleepers.add(self._wake)

    def _wake(self) -> None:
        self.send({"asker": None})
