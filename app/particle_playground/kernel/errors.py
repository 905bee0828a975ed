"""What can go wrong with a kernel, before it runs and while it does."""

from enum import Enum

MAX_WHILE_TURNS = 1 << 24  # twice the cells of the largest world


class CompileError(Exception):
    """Source that is not in the kernel language."""

    def __init__(self, file: str, line: int, reason: str) -> None:
        super().__init__(f"{file}, line {line}: {reason}")
        self.file, self.line, self.reason = file, line, reason


class Fault(Enum):
    INDEX = "array index out of range"
    DIVISION = "division by zero"
    DOMAIN = "a number is out of range for a shift, range step, int(), floor() or sqrt()"
    ENDLESS = "a while loop went round too many times"


class KernelError(RuntimeError):
    """A running kernel did something that has no meaning."""

    def __init__(self, kernel: str, fault: Fault) -> None:
        super().__init__(f"in kernel {kernel}: {fault.value}")
        self.kernel, self.fault = kernel, fault


class GpuError(RuntimeError):
    """There is no GPU to be had, or it has failed."""
