"""Runs compiled kernels in Pyodide, straight on the memory that holds its NumPy arrays."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import js
import numpy as np
import pyodide_js
from numpy.typing import NDArray
from pyodide.ffi import JsException, to_js

Trap = JsException


class Host:
    def zeros(self, count: int, item_format: str) -> NDArray[Any]:
        return np.zeros(count, item_format)

    def empty(self, count: int, item_format: str) -> NDArray[Any]:
        return np.empty(count, item_format)

    def address(self, array: NDArray[Any]) -> int:
        return int(array.__array_interface__["data"][0])

    def instantiate(self, binary: bytes) -> tuple[Callable[..., Any], Callable[[], int]]:
        exports = _exports(binary)
        return exports.run, lambda: int(exports.fault.value)


@lru_cache(maxsize=128)  # every edit of a visitor's rule makes another
def _exports(binary: bytes) -> Any:
    """Every machine shares the one memory, so they share instances too."""
    # `_module` is private to Pyodide: its version is pinned, and the tests run inside it.
    imports = to_js({"host": {"memory": pyodide_js._module.memory}})
    module = js.WebAssembly.Module.new(to_js(binary))
    return js.WebAssembly.Instance.new(module, imports).exports
