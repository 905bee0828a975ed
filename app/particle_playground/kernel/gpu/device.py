"""Runs a schedule's plan on a GPU.

The CPU's memory stays the truth: what the schedule uses goes up, and what it writes comes back
whole or not at all. So if anything goes wrong, the CPU can take over.
"""

import sys
import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import GpuError
from ..state import State
from .plan import DISPATCH_INTS, GROUP, LOOP, THREADS, Plan, Store

if sys.platform == "emscripten":
    from .in_browser import FAILURES, Driver
else:
    from .in_wgpu import FAILURES, Driver

MAP_READ, COPY_SRC, COPY_DST, UNIFORM, STORAGE, COMPUTE = 1, 4, 8, 64, 128, 4  # WebGPU's flags
KINDS = "read-only-storage", "storage", "storage", "uniform", "uniform"  # by binding
DISPATCHES, STAGING = 4, 5  # buffers, after those of `Store`
USAGES = [STORAGE | COPY_SRC] * 3 + [UNIFORM] * 2 + [MAP_READ]
MOST_GROUPS, MOST_REGIONS, MOST_PIPELINES = 65535, 1024, 64
REGION_BYTES, DISPATCH_BYTES = 16, 4 * DISPATCH_INTS


class Part(NamedTuple):
    """Some of the CPU's memory, and where it lies on the GPU."""

    items: NDArray[np.uint8]
    store: Store
    offset: int


class Gpu:
    def __init__(self) -> None:
        self._driver = driver = Driver()
        self.name, self.is_software = driver.name, driver.is_software
        self.failure: str | None = None
        self._device = device = driver.device
        entries = [
            {
                "binding": n,
                "visibility": COMPUTE,
                "buffer": {"type": kind, "has_dynamic_offset": n == DISPATCHES},
            }
            for n, kind in enumerate(KINDS)
        ]
        self._bindings = device.create_bind_group_layout(entries=entries)
        self._layout = device.create_pipeline_layout(bind_group_layouts=[self._bindings])
        self._pipelines: dict[str, Any] = {}
        self._buffers: dict[int, Any] = {}

    def _compile(self, plan: Plan) -> None:
        """A browser does it in the background, and until then the CPU gives the same results."""
        for code in plan.shaders:
            self._pipelines[code] = self._pipelines.pop(code, None) or self._driver.compile(
                layout=self._layout,
                compute={
                    "module": self._device.create_shader_module(code=code),
                    "entry_point": "main",
                },
            )
        while len(self._pipelines) > MOST_PIPELINES:
            del self._pipelines[next(iter(self._pipelines))]

    @property
    def is_compiling(self) -> bool:
        return not all(map(self._driver.is_compiled, self._pipelines.values()))

    def run(self, plan: Plan, arguments: Sequence[object], dispatches: NDArray[np.int32]) -> bool:
        """Returns whether it did. If not, nothing has changed."""
        if self.failure:
            return False
        try:
            self._compile(plan)
            if not all(self._driver.is_compiled(self._pipelines[code]) for code in plan.shaders):
                return False
            parts, regions, sizes = lay_out(plan, arguments)
            self._send(parts, regions, sizes, dispatches)
            self._submit(plan, dispatches, sizes)
            return self._fetch(parts, sizes)
        except (GpuError, *FAILURES) as error:
            self.failure = str(error)
            warnings.warn(f"The GPU has failed, and the CPU takes over: {error}", RuntimeWarning, 1)
            return False

    def _buffer(self, number: int, size: int) -> Any:
        old = self._buffers.get(number)
        if old is None or old.size < size:
            if size > self._driver.most_bytes:
                raise GpuError("the world is too large for this GPU's buffers")
            if old is not None:
                old.destroy()
            usage = USAGES[number] | COPY_DST
            self._buffers[number] = self._device.create_buffer(size=size, usage=usage)
        return self._buffers[number]

    def _send(
        self,
        parts: list[Part],
        regions: NDArray[np.int32],
        sizes: list[int],
        dispatches: NDArray[np.int32],
    ) -> None:
        buffers = [self._buffer(n, size) for n, size in enumerate(sizes)]
        write = self._driver.write
        write(self._buffer(Store.UNIFORM, MOST_REGIONS * REGION_BYTES), 0, regions)
        write(self._buffer(DISPATCHES, dispatches.nbytes), 0, dispatches)
        write(buffers[Store.COMMON], 0, np.zeros(1, np.int32))
        for items, store, offset in parts:
            whole = len(items) // 4 * 4  # only whole words can be sent
            write(buffers[store], offset, items[:whole])
            if whole < len(items):
                write(buffers[store], offset + whole, np.resize(items[whole:], 4))

    def _submit(self, plan: Plan, dispatches: NDArray[np.int32], sizes: list[int]) -> None:
        device, buffers = self._device, self._buffers
        shown = [buffers[n].size for n in range(DISPATCHES)] + [DISPATCH_BYTES]
        entries = [
            {"binding": n, "resource": {"buffer": buffers[n], "offset": 0, "size": size}}
            for n, size in enumerate(shown)
        ]
        group = device.create_bind_group(layout=self._bindings, entries=entries)
        pipelines = [self._driver.compiled(self._pipelines[code]) for code in plan.shaders]
        encoder = device.create_command_encoder()
        computing = encoder.begin_compute_pass()
        for n, (loop, turns) in enumerate(dispatches[:, [LOOP, THREADS]].tolist()):
            if turns > 0:
                computing.set_pipeline(pipelines[loop])
                computing.set_bind_group(0, group, [n * DISPATCH_BYTES])
                computing.dispatch_workgroups(
                    min(-(-turns * plan.teams[loop] // GROUP), MOST_GROUPS)
                )
        computing.end()
        common, plain = sizes[Store.COMMON], sizes[Store.PLAIN]
        staging = self._buffer(STAGING, common + plain)
        encoder.copy_buffer_to_buffer(buffers[Store.COMMON], 0, staging, 0, common)
        encoder.copy_buffer_to_buffer(buffers[Store.PLAIN], 0, staging, common, plain)
        device.queue.submit([encoder.finish()])

    def _fetch(self, parts: list[Part], sizes: list[int]) -> bool:
        starts = {Store.COMMON: 0, Store.PLAIN: sizes[Store.COMMON]}
        size, fault = sizes[Store.COMMON] + sizes[Store.PLAIN], np.zeros(4, np.uint8)
        with self._driver.reading(self._buffers[STAGING], size) as read:
            read(0, fault)
            if fault.any():  # the CPU will meet it too, and can say where
                return False
            for items, store, offset in parts:
                if store in starts:
                    read(starts[store] + offset, items)
        return True


def lay_out(
    plan: Plan, arguments: Sequence[object]
) -> tuple[list[Part], NDArray[np.int32], list[int]]:
    """Also gives what the shaders know as `regions`, and the sizes of the buffers."""
    parts, regions, sizes = [], np.zeros((len(plan.regions) + 1, 4), np.int32), [4, 4, 4]
    for n, (argument, field, store) in enumerate(plan.regions):
        state = arguments[argument]
        assert isinstance(state, State)
        if store == Store.UNIFORM:
            regions[n, 0] = getattr(state, field.name)
            continue
        at = field.offset // 4
        items = np.asarray(
            getattr(state, field.name) if field.is_array else state.views["i"][at : at + 1]
        )
        regions[n, :2] = sizes[store] // items.itemsize, len(items)
        parts.append(Part(items.view(np.uint8), store, sizes[store]))
        sizes[store] += items.nbytes + -items.nbytes % 4
    return parts, regions, sizes


@cache
def _opened() -> Gpu:
    return Gpu()


def shared_gpu() -> Gpu:
    """The one that all machines share; a new one if the last has failed."""
    if _opened().failure:
        _opened.cache_clear()
    return _opened()
