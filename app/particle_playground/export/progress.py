"""A progress bar in plain text, which a terminal and a notebook both redraw in place."""

import sys

BAR_LETTERS = 30


class Progress:
    """On stderr, and redrawn only when it has grown."""

    def __init__(self, is_shown: bool = True) -> None:
        self._is_shown, self._letters = is_shown, -1

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *ending: object) -> None:
        if self._letters >= 0:
            print(file=sys.stderr, flush=True)

    def show(self, share: float) -> None:
        letters = int(BAR_LETTERS * share)
        if self._is_shown and letters > self._letters:
            self._letters = letters
            bar = f"\r[{'#' * letters:<{BAR_LETTERS}}] {int(100 * share):3}%"
            print(bar, end="", file=sys.stderr, flush=True)
