"""Downloads the rest of Python's library and of NumPy when a script first imports any of it.

The playground itself imports none of it, so start-up does not wait for it. `site/slim.py` packs it.
"""

import sys
import zlib
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

import js
from pyodide.ffi import JsException

GZIP = 16 + zlib.MAX_WBITS  # how zlib is told to expect that header


class ExtrasFinder:
    """For the end of `sys.meta_path`, where it is asked only for modules that are missing."""

    def __init__(self, address: str, folder: Path, unzip_in: Callable[[str], None]) -> None:
        self._address, self._folder, self._unzip_in = address, folder, unzip_in
        self._missing = set((folder / "extras.txt").read_text().split())
        self._failures = 0

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self._missing:
            return None
        try:
            archive = zlib.decompress(self._download(), GZIP)
        except (JsException, zlib.error):  # the second if the host answered with an error page
            self._failures += 1
            advice = "Check the connection, and try again."
            raise ImportError(f"{name} could not be downloaded. {advice}", name=name) from None
        (self._folder / "packed.zip").write_bytes(archive)
        self._unzip_in(str(self._folder))
        self._missing.clear()
        # Not importlib.invalidate_caches(): it imports importlib.metadata, which may be `name`.
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(name, path)

    def _download(self) -> bytes:
        """An import cannot await, but a worker may block. Offline, the service worker answers."""
        # The browser may have cached a bad answer.
        query = f"?retry={self._failures}" if self._failures else ""
        request = js.XMLHttpRequest.new()
        request.open("GET", self._address + query, False)
        request.responseType = "arraybuffer"
        request.send()
        return bytes(request.response.to_bytes()) if request.response else b""
