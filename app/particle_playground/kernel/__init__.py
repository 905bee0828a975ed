"""Kernels: a typed subset of Python that is compiled to WebAssembly. See docs/kernels.md."""

from .errors import CompileError, GpuError, KernelError
from .intrinsics import add_bytes, in_schedule, independent
from .machine import Machine, find_gpu
from .packed import Bits, Flag, Packed
from .source import cpu_only, entry, inlined, is_kernel, kernel, rare, schedule
from .state import F32, F64, I8, I16, I32, TABLE_SIZE, U8, U16, Scratch, State, Table

__all__ = [
    "F32",
    "F64",
    "I8",
    "I16",
    "I32",
    "TABLE_SIZE",
    "U8",
    "U16",
    "Bits",
    "CompileError",
    "Flag",
    "GpuError",
    "KernelError",
    "Machine",
    "Packed",
    "Scratch",
    "State",
    "Table",
    "add_bytes",
    "cpu_only",
    "entry",
    "find_gpu",
    "in_schedule",
    "independent",
    "inlined",
    "is_kernel",
    "kernel",
    "rare",
    "schedule",
]
