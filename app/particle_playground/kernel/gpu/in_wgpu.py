"""WebGPU under CPython, through the optional package `wgpu`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import GpuError

try:
    import wgpu
except ImportError:
    raise GpuError("it needs the extra `gpu`, or `pip install wgpu`") from None

FAILURES = wgpu.GPUError, RuntimeError
LIMITS = "max-buffer-size", "max-storage-buffer-binding-size"


class Driver:
    def __init__(self) -> None:
        try:
            adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance")
            limits: dict[str, int | None] = {name: adapter.limits[name] for name in LIMITS}
            self.device: Any = adapter.request_device_sync(required_limits=limits)
        except FAILURES as error:
            raise GpuError(f"wgpu finds no adapter that it can use ({error})") from None
        self.name: str = adapter.info["device"]
        self.is_software: bool = adapter.info["adapter_type"] == "CPU"
        self.most_bytes: int = min(adapter.limits[name] for name in LIMITS)

    def compile(self, **description: Any) -> Any:
        return self.device.create_compute_pipeline(**description)

    def is_compiled(self, pipeline: Any) -> bool:
        return True

    def compiled(self, pipeline: Any) -> Any:
        return pipeline

    def write(self, buffer: Any, offset: int, items: NDArray[Any]) -> None:
        if items.size:
            self.device.queue.write_buffer(buffer, offset, items)

    @contextmanager
    def reading(self, buffer: Any, size: int) -> Iterator[Callable[[int, NDArray[np.uint8]], None]]:
        buffer.map_sync("READ", 0, size)
        try:
            mapped = np.frombuffer(buffer.read_mapped(0, size, copy=False), np.uint8)
            yield lambda offset, items: np.copyto(items, mapped[offset : offset + len(items)])
        finally:
            buffer.unmap()
