"""Writes the WebAssembly of a loop over a range."""

from collections.abc import Iterator
from contextlib import contextmanager

from . import ir
from .errors import Fault
from .values import ValueWriter
from .wasm import I32, I64


@contextmanager
def counting(writer: ValueWriter, node: ir.For) -> Iterator[int]:
    """What is written meanwhile is the body. It is given the local that holds the count."""
    out = writer.out
    unit = writer.known(node.step) or 0
    # A longer stride could carry a 32-bit counter past the end and round again.
    kind, prefix = (I32, "i32.") if abs(unit) == 1 else (I64, "i64.")
    bounds = []
    for bound in (node.start, node.stop, node.step):
        writer.number(bound)
        if kind == I64:
            out("i64.extend_i32")
        bounds.append(out.pop(kind))
    counter, stop, step = bounds
    if kind == I64:
        out.push(step)
        out("i64.eqz")
        out.fail_if(writer.function.name, Fault.DOMAIN)
    with out.nested("block", label="break"), out.nested("loop", label="again"):
        out.push(counter, stop)
        out(prefix + ("le" if unit < 0 else "ge"))
        if not unit:
            out.push(counter, stop)
            out("i64.le")
            out.push(step)
            out("i64.const", 0)
            out("i64.gt")
            out("select")
        out.jump("br_if", "break")
        out.push(counter)
        if kind == I64:
            out("i32.wrap_i64")
        yield out.pop(I32)
        out.push(counter, step)
        out(prefix + "add")
        out("local.set", counter)
        out.jump("br", "again")
