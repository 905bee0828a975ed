"""The WebAssembly binary format, as far as kernels need it."""

import struct
from dataclasses import dataclass
from itertools import groupby

I32, I64, F64, V128, VOID = 0x7F, 0x7E, 0x7C, 0x7B, 0x40


def _numbered(first: int, names: str, prefix: str = "") -> dict[str, int]:
    return {prefix + name: first + n for n, name in enumerate(names.split())}


OPCODES = {
    **_numbered(0x00, "unreachable nop block loop if else"),
    **_numbered(0x0B, "end br br_if br_table return call"),
    **_numbered(0x1A, "drop select"),
    **_numbered(0x20, "local.get local.set local.tee global.get global.set"),
    **_numbered(0x28, "i32.load i64.load f32.load f64.load"),
    **_numbered(0x2C, "load8_s load8_u load16_s load16_u", "i32."),
    **_numbered(0x36, "i32.store i64.store f32.store f64.store i32.store8 i32.store16"),
    **_numbered(0x41, "i32.const i64.const f32.const f64.const"),
    **_numbered(0x45, "eqz eq ne lt lt_u gt gt_u le le_u ge ge_u", "i32."),
    **_numbered(0x50, "eqz eq ne lt lt_u gt gt_u le le_u ge ge_u", "i64."),
    **_numbered(0x61, "eq ne lt gt le ge", "f64."),
    **_numbered(0x6A, "add sub mul div div_u rem rem_u and or xor shl shr", "i32."),
    **_numbered(0x7C, "add sub mul", "i64."),
    **_numbered(0x99, "abs neg ceil floor trunc nearest sqrt add sub mul div", "f64."),
    "i32.wrap_i64": 0xA7,
    "i64.extend_i32": 0xAC,
    "i64.extend_i32_u": 0xAD,
    "f32.demote_f64": 0xB6,
    "f64.convert_i32": 0xB7,
    "f64.promote_f32": 0xBB,
    "i64.reinterpret_f64": 0xBD,
}
SIMD_OPCODES = {
    **_numbered(0x00, "load load8x8_s load8x8_u load16x4_s load16x4_u", "v128."),
    **_numbered(0x0B, "v128.store v128.const i8x16.shuffle i8x16.swizzle"),
    **_numbered(0x11, "i32x4.splat i64x2.splat f32x4.splat f64x2.splat"),
    **_numbered(0x1B, "extract_lane replace_lane", "i32x4."),
    **_numbered(0x21, "extract_lane replace_lane", "f64x2."),
    **_numbered(0x37, "eq ne lt lt_u gt gt_u le le_u ge ge_u", "i32x4."),
    **_numbered(0x47, "eq ne lt gt le ge", "f64x2."),
    **_numbered(0x4D, "not and andnot or xor bitselect any_true", "v128."),
    **_numbered(0x54, "load8_lane load16_lane load32_lane load64_lane", "v128."),
    **_numbered(0x5A, "store32_lane store64_lane load32_zero load64_zero", "v128."),
    **_numbered(0x5E, "f32x4.demote_f64x2 f64x2.promote_f32x4"),
    **_numbered(0xA0, "abs neg", "i32x4."),
    **_numbered(0xAB, "shl shr shr_u add", "i32x4."),
    **_numbered(0xB5, "mul min min_u max", "i32x4."),
    **_numbered(0xDE, "extmul_low_u extmul_high_u", "i64x2."),
    **_numbered(0xEC, "abs neg", "f64x2."),
    **_numbered(0xEF, "sqrt add sub mul div", "f64x2."),
    **_numbered(0xF6, "min max", "f64x2."),  # "pmin" and "pmax", which choose as Python does
    **_numbered(0x70, "add_sat_u sub", "i8x16."),
    "f64x2.floor": 0x75,
    "f64x2.trunc": 0x7A,
    "i16x8.extend_s": 0x87,
    "i16x8.extend_u": 0x89,
    "i32x4.bitmask": 0xA4,
    "i32x4.extend_s": 0xA7,
    "i32x4.extend_u": 0xA9,
    "i32x4.sub": 0xB1,
    "f64x2.convert_i32x4": 0xFE,
}


def leb128(value: int, signed: bool = False) -> bytes:
    """Seven bits a byte, lowest first; the top bit says that more follow."""
    out = bytearray()
    while not (-64 <= value < 64 if signed else value < 128):
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value & 0x7F)
    return bytes(out)


def instruction(name: str, *immediates: float) -> bytes:
    code = bytes([OPCODES[name]]) if name in OPCODES else b"\xfd" + leb128(SIMD_OPCODES[name])
    if name == "f64.const":
        return code + struct.pack("<d", *immediates)
    if name == "v128.const":
        return code + bytes(map(int, immediates))
    for value in immediates:
        code += leb128(int(value), signed=name.endswith(".const"))
    return code


@dataclass
class Function:
    parameters: list[int]
    results: list[int]
    locals: list[int]
    code: bytes
    unlikely: list[int]  # the places in it of branches that are seldom taken

    @property
    def declarations(self) -> bytes:
        return _vector([leb128(len([*run])) + bytes([kind]) for kind, run in groupby(self.locals)])


def module(functions: list[Function]) -> bytes:
    """Imports `host.memory`; exports the first function as `run`, and an int global, `fault`."""
    signatures = [
        b"\x60" + _sized(bytes(each.parameters)) + _sized(bytes(each.results)) for each in functions
    ]
    bodies = [_sized(each.declarations + each.code + instruction("end")) for each in functions]
    any_memory, mutable = b"\x02\x00\x00", 1
    first_function, first_global = b"\x00\x00", b"\x03\x00"
    sections = {
        1: signatures,
        2: [_sized(b"host") + _sized(b"memory") + any_memory],
        3: [leb128(n) for n in range(len(functions))],
        6: [bytes([I32, mutable]) + instruction("i32.const", 0) + instruction("end")],
        7: [_sized(b"run") + first_function, _sized(b"fault") + first_global],
        10: bodies,
    }
    *before, code = (bytes([number]) + _sized(_vector(items)) for number, items in sections.items())
    return b"".join([b"\0asm\1\0\0\0", *before, _branch_hints(functions), code])


def _branch_hints(functions: list[Function]) -> bytes:
    """A custom section, which an engine is free to ignore."""
    hints, not_taken = [], _sized(b"\0")
    for number, each in enumerate(functions):
        if each.unlikely:
            start = len(each.declarations)
            places = [leb128(start + at) + not_taken for at in each.unlikely]
            hints.append(leb128(number) + _vector(places))
    return b"\0" + _sized(_sized(b"metadata.code.branch_hint") + _vector(hints))


def _sized(data: bytes) -> bytes:
    return leb128(len(data)) + data


def _vector(items: list[bytes]) -> bytes:
    return leb128(len(items)) + b"".join(items)
