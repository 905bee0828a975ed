"""What a view needs from a Jupyter kernel, and does without in marimo."""

import signal
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython


def _kernel() -> Any:
    return getattr(get_ipython(), "kernel", None)


def between_cells(work: Callable[[], None]) -> None:
    """JupyterLab may deliver a message on a subshell's thread, while a cell is using the world."""
    if _kernel() is None or threading.current_thread() is threading.main_thread():
        work()
    else:
        _kernel().io_loop.add_callback(_interruptibly, work)


def _interruptibly(work: Callable[[], None]) -> None:
    """An idle kernel ignores Interrupt, which is the only way out of an endless hook."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        work()
    finally:
        signal.signal(signal.SIGINT, before)


class Alarm:
    """Wakes paused views when code has run. If they kept asking, the kernel would look busy."""

    def __init__(self, events: Any) -> None:
        self.sleepers: set[Callable[[], None]] = set()
        self.ignores_next_message = False
        events.register("post_run_cell", self._wake)
        events.register("post_execute", self._after_message)  # such as another widget's

    def _after_message(self) -> None:
        is_ignored, self.ignores_next_message = self.ignores_next_message, False
        if not is_ignored:
            self._wake()

    def _wake(self, result: object = None) -> None:
        sleepers, self.sleepers = self.sleepers, set()
        for wake in list(sleepers):
            wake()


@cache
def alarm() -> Alarm | None:
    return None if _kernel() is None else Alarm(_kernel().shell.events)
