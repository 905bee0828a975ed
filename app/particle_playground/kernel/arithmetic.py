"""Python's arithmetic in WebAssembly instructions, for operands already on the stack."""

from . import ir
from .assembler import Assembler
from .errors import Fault
from .wasm import F64, I32

WHOLE_BITS = 1.5 * 2**52  # adding it to a whole double leaves that number in the low 32 bits


def operate(out: Assembler, node: ir.Operation, known: float | None, kernel: str) -> None:
    """`known` is the value of the last operand, if that is a constant."""
    kind, prefix = (F64, "f64.") if node.operands[-1].type is float else (I32, "i32.")
    match node.name:
        case "same":
            pass
        case "float":
            out("f64.convert_i32")
        case "int" | "floor":
            if node.name == "floor":
                out("f64.floor")
            _to_int(out, kernel)
        case "floordiv" | "mod":
            _divide_whole(out, node.name, known, kernel)
        case "min" | "max":
            # Python keeps the first unless the second beats it, which settles NaN and -0.0.
            second, first = out.pop(kind), out.pop(kind)
            out.push(second, first, second, first)
            out(prefix + ("lt" if node.name == "min" else "gt"))
            out("select")
        case "add_bytes":
            second = out.pop(I32)
            out("i32x4.splat")
            out.push(second)
            out("i32x4.splat")
            out("i8x16.add_sat_u")
            out("i32x4.extract_lane", 0)
        case "neg" if kind == I32:
            out("i32.const", -1)
            out("i32.mul")
        case "abs" if kind == I32:
            value = out.pop(I32)
            out("i32.const", 0)
            out.push(value)
            out("i32.sub")
            out.push(value, value)
            out("i32.const", 0)
            out("i32.lt")
            out("select")
        case "shl" | "shr" if known is None or not 0 <= known < 32:
            _guard(out, I32, "i32.ge_u", 32, kernel, Fault.DOMAIN)
            out(prefix + node.name)
        case "div" if not known:
            _guard(out, F64, "f64.eq", 0, kernel, Fault.DIVISION)
            out("f64.div")
        case "sqrt":
            _guard(out, F64, "f64.lt", 0, kernel, Fault.DOMAIN)
            out("f64.sqrt")
        case name:
            out(prefix + name)


def _guard(out: Assembler, kind: int, test: str, limit: int, kernel: str, fault: Fault) -> None:
    """Fail if the top of the stack passes `test` against `limit`; otherwise leave it there."""
    out("local.tee", value := out.local(kind))
    if kind == F64:
        out.number(limit)
    else:
        out("i32.const", limit)
    out(test)
    out.fail_if(kernel, fault)
    out.push(value)


def _to_int(out: Assembler, kernel: str) -> None:
    out("local.tee", whole := out.local(F64))
    out("f64.abs")
    out.number(2.0**31)
    out("f64.lt")
    out("i32.eqz")  # and not "f64.ge", which NaN would slip through
    out.fail_if(kernel, Fault.DOMAIN)
    out.push(whole)
    out("f64.trunc")
    _as_int(out)


def _as_int(out: Assembler) -> None:
    """Of a whole double. WebAssembly's own conversions would check its range a second time."""
    out.number(WHOLE_BITS)
    for step in ("f64.add", "i64.reinterpret_f64", "i32.wrap_i64"):
        out(step)


def _divide_whole(out: Assembler, name: str, known: float | None, kernel: str) -> None:
    """Python rounds down where WebAssembly rounds to zero. Doubles hold 32-bit quotients well."""
    if known is not None and known > 0 and int(known).bit_count() == 1:
        out("drop")
        out("i32.const", int(known).bit_length() - 1 if name == "floordiv" else int(known) - 1)
        out("i32.shr" if name == "floordiv" else "i32.and")
        return
    if known is not None and known > 0:
        _divide_by_constant(out, name, int(known))
        return
    _guard(out, I32, "i32.eq", 0, kernel, Fault.DIVISION)
    divisor, dividend = out.pop(I32), out.pop(I32)
    if name == "mod":
        out.push(dividend)
    for operand in (dividend, divisor):
        out.push(operand)
        out("f64.convert_i32")
    out("f64.div")
    out("f64.floor")
    _as_int(out)
    if name == "mod":
        out.push(divisor)
        out("i32.mul")
        out("i32.sub")


def _divide_by_constant(out: Assembler, name: str, divisor: int) -> None:
    """Flipping a negative dividend's bits, and the quotient's back, makes it round down."""
    out("drop")
    out.push(dividend := out.pop(I32))
    out("i32.const", 31)
    out("i32.shr")
    sign = out.pop(I32)
    if name == "mod":
        out.push(dividend)
    out.push(dividend, sign)
    out("i32.xor")
    out("i32.const", divisor)
    out("i32.div_u")
    out.push(sign)
    out("i32.xor")
    if name == "mod":
        out("i32.const", divisor)
        out("i32.mul")
        out("i32.sub")
