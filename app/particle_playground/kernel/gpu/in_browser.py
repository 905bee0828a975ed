"""WebGPU in Pyodide. Python waits for it by stack switching (JSPI), so `step` needs no `await`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import js
import numpy as np
import pyodide_js
from numpy.typing import NDArray
from pyodide.ffi import JsException, JsProxy, can_run_sync, run_sync, to_js

from ..errors import GpuError

FAILURES = (JsException,)
LIMITS = "maxBufferSize", "maxStorageBufferBindingSize"
MAP_READ = 1


@cache
def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {_camel_case(name): _plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [*map(_plain, value)]
    return value.target if isinstance(value, _Spelt) else value


class _Spelt:
    """An object of the browser's WebGPU, with its methods spelt and called as `wgpu`'s are."""

    def __init__(self, target: Any) -> None:
        self.target = target

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.target, _camel_case(name))
        return _Spelt(found) if isinstance(found, JsProxy) else found

    def __call__(self, *arguments: Any, **description: Any) -> Any:
        given = [description] if description else arguments
        return _Spelt(self.target(*(to_js(_plain(each)) for each in given)))


def _wait_for(promise: Any) -> Any:
    if not can_run_sync():
        raise GpuError("this browser cannot let Python wait for it (it lacks WebAssembly's JSPI)")
    return run_sync(promise)


class Driver:
    def __init__(self) -> None:
        webgpu = getattr(getattr(js, "navigator", None), "gpu", None)
        adapter = webgpu and _wait_for(webgpu.requestAdapter(powerPreference="high-performance"))
        if not adapter:
            raise GpuError("this browser offers no WebGPU adapter")
        limits = {name: getattr(adapter.limits, name) for name in LIMITS}
        try:
            self._device = _wait_for(adapter.requestDevice(requiredLimits=to_js(limits)))
        except JsException as error:
            raise GpuError(str(error)) from None
        self.device = _Spelt(self._device)
        self.name: str = f"{adapter.info.vendor} {adapter.info.architecture}".strip()
        self.is_software: bool = adapter.info.isFallbackAdapter
        self.most_bytes: int = min(limits.values())
        self._watch()

    def _watch(self) -> None:
        for kind in ("validation", "out-of-memory", "internal"):
            self._device.pushErrorScope(kind)

    def compile(self, **description: Any) -> Any:
        return self.device.create_compute_pipeline_async(**description).target

    def is_compiled(self, pipeline: Any) -> bool:
        return bool(pipeline.done())

    def compiled(self, pipeline: Any) -> Any:
        return pipeline.result()

    def write(self, buffer: Any, offset: int, items: NDArray[Any]) -> None:
        address = items.__array_interface__["data"][0]
        memory = pyodide_js._module.memory.buffer
        self._device.queue.writeBuffer(buffer.target, offset, memory, address, items.nbytes)

    @contextmanager
    def reading(self, buffer: Any, size: int) -> Iterator[Callable[[int, NDArray[np.uint8]], None]]:
        """WebGPU skips a command that is wrong without a word, so it is asked."""
        staging, errors = buffer.target, [self._device.popErrorScope() for _ in range(3)]
        self._watch()
        try:
            _wait_for(staging.mapAsync(MAP_READ, 0, size))
            for error in errors:
                if found := error.result() if error.done() else _wait_for(error):
                    raise GpuError(found.message)
            mapped = staging.getMappedRange(0, size)
            yield lambda offset, items: js.Uint8Array.new(mapped, offset, len(items)).assign_to(
                items
            )
        finally:
            staging.unmap()
