"""Lets values that are never alive together share a local, by a linear scan of a finished function.

The writers take a new local for every value. A browser's first compiler copies its note of every
local at every branch, so with thousands of them a kernel's first call would stall for a tenth of a
second.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from heapq import heappop, heappush
from operator import and_

from .wasm import OPCODES, Function, leb128

_NUMBER = rb"[\x80-\xff]*[\x00-\x7f]"
_SIMD = rb"[\x0c\x0d].{16}|[\x00-\x0b\x5c\x5d]NN|[\x54-\x5b]NN.|[\x15-\x22].|N"
_OTHER = rb"[\x10\x23\x24\x41\x42]N|[\x28-\x3e]NN|\x43.{4}|\x44.{8}|\xfd(?:%b)|[\x1a\x1b\x45-\xc4]"
# Each match passes over any others, and ends with an instruction that branches or names a local.
STEP = re.compile(
    (rb"(?:%b)*+([\x02-\x04\x0c\x0d\x20-\x22]N|[\x00\x05\x0b\x0f])" % (_OTHER % _SIMD)).replace(
        b"N", _NUMBER
    ),
    re.DOTALL,
)
NAMES = {code: name for name, code in OPCODES.items()}
EVERY = -1  # as a set of locals, a bit for each: where no way leads, all count as set

Span = list[int]  # the first and the last place in the code


@dataclass
class _Block:
    """`ways` has what was set on each way to its end, as `_lifetimes` keeps it."""

    name: str
    start: int
    ways: list[list[int]]
    carried: set[int] = field(default_factory=set)  # locals that a loop needs from turn to turn


def shared(function: Function) -> Function:
    first, steps = len(function.parameters), list(_steps(function.code))
    lifetimes = _lifetimes(steps)
    numbers = {number: number for number in range(first)}
    kinds: list[int] = []
    taken: dict[int, list[tuple[int, int]]] = defaultdict(list)  # by kind, and soonest free first
    for local in sorted(lifetimes.keys() - numbers, key=lifetimes.__getitem__):
        (birth, death), kind = lifetimes[local], function.locals[local - first]
        if taken[kind] and taken[kind][0][0] < birth:
            _, numbers[local] = heappop(taken[kind])
        else:
            numbers[local] = first + len(kinds)
            kinds.append(kind)
        heappush(taken[kind], (death, numbers[local]))

    encoded = {local: leb128(number) for local, number in numbers.items()}
    code, copied, places = bytearray(), 0, {}
    for start, end, name, operand in steps:
        places[start] = len(code) + start - copied
        if name.startswith("local."):
            code += function.code[copied : start + 1] + encoded[operand]
            copied = end
    code += function.code[copied:]
    unlikely = [places[at] for at in function.unlikely]
    return Function(function.parameters, function.results, kinds, bytes(code), unlikely)


def _steps(code: bytes) -> Iterator[tuple[int, int, str, int]]:
    """Where each starts and ends, its name and its operand."""
    end = 0
    while end < len(code):
        match = STEP.match(code, end)
        assert match, "STEP does not know an instruction's length"
        start, end = match.span(1)
        yield start, end, *_decoded(match[1])


@cache
def _decoded(step: bytes) -> tuple[str, int]:
    return NAMES[step[0]], sum((byte & 0x7F) << 7 * n for n, byte in enumerate(step[1:]))


def _lifetimes(steps: list[tuple[int, int, str, int]]) -> dict[int, Span]:
    """A local lives from its first use to its last, and all through each loop that carries it."""
    lifetimes: dict[int, Span] = {}
    function = _Block("function", -1, [])  # as a loop, it carries the zero that a local starts as
    loops, blocks = [function], [function]
    is_set = [0]  # for each of `loops`, the locals that are sure to have been set in this turn
    for at, _, name, operand in steps:
        match name:
            case "local.get":
                lifetimes.setdefault(operand, [at, at])[1] = at
                for depth, locals_ in enumerate(is_set):
                    if not locals_ >> operand & 1:
                        loops[depth].carried.add(operand)
            case "local.set" | "local.tee":
                lifetimes.setdefault(operand, [at, at])[1] = at
                is_set = [locals_ | 1 << operand for locals_ in is_set]
            case "block" | "if":
                blocks.append(_Block(name, at, [is_set] if name == "if" else []))
            case "loop":
                blocks.append(_Block(name, at, []))
                loops, is_set = [*loops, blocks[-1]], [*is_set, 0]
            case "else":
                blocks[-1].ways[0], is_set = is_set, blocks[-1].ways[0]
            case "br" | "br_if":
                blocks[-1 - operand].ways.append(is_set)
            case "end" if blocks[-1].name == "loop":
                _stretch(lifetimes, blocks.pop(), at)
                loops, is_set = loops[:-1], is_set[:-1]
            case "end":
                for way in blocks.pop().ways:
                    is_set = [*map(and_, is_set, way)]
        if name in ("br", "return", "unreachable"):
            is_set = [EVERY] * len(loops)
    _stretch(lifetimes, function, -1)
    return lifetimes


def _stretch(lifetimes: dict[int, Span], loop: _Block, end: int) -> None:
    for local in loop.carried:
        birth, death = lifetimes[local]
        lifetimes[local] = [min(birth, loop.start), max(death, end)]
