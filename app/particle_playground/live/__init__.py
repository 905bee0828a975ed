"""What a script leaves running in a world: hooks, controls and charts. None of it is ever saved."""

from dataclasses import dataclass
from itertools import count

from .attempt import Attempt
from .controls import Controls
from .hooks import Hooks
from .plots import Plots

_runs = count()


@dataclass(slots=True)
class Pointer:
    x: float
    y: float
    down: bool = False


class Live:
    def __init__(self, pointer: Pointer) -> None:
        self.pointer, self.plots = pointer, Plots()
        self.hooks, self.controls = Hooks(), Controls()
        self.run = next(_runs)  # tells one script's time from another's
        self.attempt: Attempt | None = None

    @property
    def is_running(self) -> bool:
        return bool(self.hooks or self.controls)

    def stop(self) -> None:
        """The charts stay, so that their data can still be read."""
        self.hooks.cancel()
        self.controls.clear()
        self.plots.end_run()
        self.run = next(_runs)
