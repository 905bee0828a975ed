"""What a person reads of a script: what it printed, its warnings, and its traceback."""

import io
import linecache
import re
import warnings
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from ..common.tracebacks import with_only

FILE = "<script>"
LISTED_FILE = re.compile(r"<script \d+>")
MAX_SHOWN_LETTERS = 20_000
MAX_LISTINGS = 32

_listings: deque[str] = deque()


def listed(source: str) -> str:
    """A file name for the source. Its functions may fail long after other scripts have run."""
    has_functions = re.search(r"\b(def|lambda)\b", source)
    name = f"<script {zlib.crc32(ascii(source).encode()) if has_functions else 0}>"
    if has_functions and name not in _listings:
        _listings.append(name)
    if len(_listings) > MAX_LISTINGS:
        linecache.cache.pop(_listings.popleft(), None)
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return name


class ScriptError(Exception):
    """Its message is the script's traceback, and `line` is the last of `file` in that."""

    def __init__(self, error: BaseException, file: str) -> None:
        report = with_only(LISTED_FILE.fullmatch, error)
        super().__init__(LISTED_FILE.sub(FILE, "".join(report.format()).rstrip()))
        lines = [frame.lineno for frame in report.stack if frame.filename == file]
        unparsed = error.lineno if isinstance(error, SyntaxError) else None
        self.line = lines[-1] if lines else unparsed


class _Tail(io.StringIO):
    """Keeps only the end of what is printed, so that an endless loop cannot fill the memory."""

    def write(self, text: str) -> int:
        if self.tell() > 2 * MAX_SHOWN_LETTERS:
            super().write(self.take())
        return super().write(text)

    def take(self) -> str:
        text = shortened(self.getvalue())
        self.seek(0)
        self.truncate()
        return text

    def close(self) -> None:
        """A script may close its `sys.stdout`, and its hooks still print."""


class Transcript:
    """Of one script, and of the functions that it leaves running."""

    def __init__(self) -> None:
        self._printed = _Tail()
        self._warned: set[tuple[str, int]] = set()
        self._failure: dict[str, object] = {}

    @contextmanager
    def listening(self) -> Iterator[None]:
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed), self.warning():
                yield
        except ScriptError as error:
            before = f"{self._failure['traceback']}\n\n" if self._failure else ""
            self._failure = {"traceback": shortened(f"{before}{error}"), "line": error.line}

    @contextmanager
    def warning(self) -> Iterator[None]:
        """A line warns once in each run of a script, however often a hook comes to it."""
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = self._warn
            yield

    def _warn(
        self,
        message: object,
        category: object,
        filename: str,
        lineno: int,
        file: object = None,
        line: object = None,
    ) -> None:
        if (filename, lineno) not in self._warned:
            self._warned.add((filename, lineno))
            print(f"Line {lineno}: " * bool(LISTED_FILE.fullmatch(filename)), end="")
            print(f"Warning: {message}")

    @property
    def has_failed(self) -> bool:
        return bool(self._failure)

    def take(self) -> dict[str, object]:
        """What has come since it was last taken."""
        failure, self._failure = self._failure, {}
        return {**failure, "printed": self._printed.take()}


def shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_LETTERS else "…" + text[-MAX_SHOWN_LETTERS:]
