"""Writes random, well-typed kernel programs."""

import random

HEADER = """
import math
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, TypeVar
from particle_playground.kernel import F32, F64, I8, I16, I32, U8, U16, State, Table
from particle_playground.kernel import Bits, Flag, Packed, add_bytes, entry, kernel

class Level(IntEnum):
    LOW = -3
    HIGH = 70000

HALF = 0.5

class Data(State):
    u8: U8
    i8: I8
    i16: I16
    u16: U16
    i32: I32
    f32: F32
    f64: F64
    table: Table
    count: int
    fixed: int
    amount: float

class Word(Packed):
    low = Bits(0, 5)
    middle = Bits(5, 9, signed=True)
    is_set = Flag(14)
    high = Bits(15, 10)
    top = Bits(25, 7, signed=True)

    @property
    def ends(self) -> int:
        return self.low * self.top

class Pair(NamedTuple):
    first: int
    second: int = 3

    @property
    def swapped(self) -> "Pair":
        return Pair(self.second, self.first)

    def mixed(self, weight: int, offset: int = -5) -> int:
        return self.first * weight + self.second - offset

class Place(NamedTuple):
    data: Data
    pair: Pair
    share: float

    def bump(self, by: int) -> int:
        self.data.count += by
        self.data.table[self.pair.first % 8] ^= self.data.count
        return self.data.count

PAIRS = Pair(1, -2), Pair(2147483647), Pair(second=0, first=9)
STEPS = 4, -1, 256
FULL = Word(-1)
Extra = TypeVar("Extra")

@kernel
def doubled(a: int, b: int) -> int:
    return 2 * a + b

@kernel
def halved(a: int, b: int) -> int:
    a //= 2
    return a - b

@kernel
def twice(step: Callable[[int, Extra], int], a: int, extra: Extra) -> int:
    return step(step(a, extra), extra)

@kernel
def weighed(a: int, pair: Pair) -> int:
    return pair.mixed(a)

@kernel
def ordered(a: int, b: int) -> tuple[int, int]:
    if a < b:
        return a, b
    return b, a

OPERATIONS = doubled, halved
"""
INT_ARRAYS, FLOAT_ARRAYS = ["u8", "i8", "i16", "u16", "i32", "table"], ["f32", "f64"]
EDGES = [0, 1, -1, 2, -2, 7, -7, 8, 255, 256, 65535, 2**31 - 1, -(2**31), 123456789]
ITEMS = 8
WORD_FIELDS = ["low", "middle", "high", "top"]
LOCALS = ["c: int = 1", "pair, word = Pair(a, b), Word(a)", "place = Place(data, pair, x)"]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.kernels = 0

    def pick(self, *choices):
        return self.random.choice(choices)

    def rarely(self, risky, safe):
        return risky if self.random.random() < 0.02 else safe

    def item(self, arrays, depth):
        index = self.whole(depth)
        return f"data.{self.pick(*arrays)}[{self.rarely(index, f'{index} % {ITEMS}')}]"

    def whole(self, depth):
        if depth == 0:
            edge = f"({self.pick(*EDGES)})"
            return self.pick("a", "b", "c", "data.count", "data.fixed", "Level.LOW", edge, edge)
        left, right = self.whole(depth - 1), self.whole(depth - 1)
        match self.random.randrange(17):
            case 0:
                divisor = self.rarely(right, self.pick(f"({right} | 1)", "8", "10", "(-4)"))
                return f"({left} {self.pick('//', '%')} {divisor})"
            case 1:
                return f"({left} {self.pick('<<', '>>')} {self.rarely(right, f'({right} & 31)')})"
            case 2:
                return f"{self.pick('min', 'max')}({left}, {right}, Level.HIGH)"
            case 3:
                return f"({self.pick('-', '~', 'abs')}({left}))"
            case 4:
                return self.item(INT_ARRAYS, depth - 1)
            case 5:
                return f"({left} if {self.truth(depth - 1)} else {right})"
            case 6:
                real = self.real(depth - 1)
                real = self.rarely(real, f"max(-1e9, min(1e9, {real}))")
                return f"{self.pick('int', 'math.floor')}({real})"
            case 7 if self.kernels:
                callee = self.random.randrange(self.kernels)
                middle = self.pick(f"{left}, {right}, x=", f"b={left}, a={right}, x=")
                return f"k{callee}(data, {middle}{self.real(0)})"
            case 8:
                return f"int({self.truth(depth - 1)})"
            case 9:
                return f"add_bytes({left}, {right})"
            case 10:
                part = self.pick(
                    "first", "second", f"mixed({left})", f"mixed(offset={left}, weight={right})"
                )
                return f"{self.pair(depth - 1)}.{part}"
            case 11:
                return f"{self.word(depth - 1)}.{self.pick(*WORD_FIELDS, 'bits', 'ends')}"
            case 12:
                return f"Place(data, {self.pair(depth - 1)}, x).bump({left})"
            case 13:
                step, extra = self.pick(("doubled", right), ("halved", right), ("weighed", "pair"))
                return f"twice({step}, {left}, {extra})"
        return f"({left} {self.pick(*'+-*&|^')} {right})"

    def pair(self, depth):
        if depth == 0:
            return self.pick("pair", "pair.swapped", "place.pair")
        left, right = self.whole(depth - 1), self.whole(depth - 1)
        return self.pick(
            f"Pair({left}, {right})", f"Pair({left})", f"Pair(second={left}, first={right})",
            f"({self.pair(depth - 1)} if {self.truth(0)} else pair).swapped",
        )  # fmt: skip

    def word(self, depth):
        if depth == 0:
            return self.pick("word", "FULL", "Word()")
        one, other = self.random.sample(WORD_FIELDS, 2)
        changes = f"{one}={self.whole(depth - 1)}, {other}={self.whole(0)}, is_set={self.truth(0)}"
        return self.pick(f"Word({self.whole(depth - 1)})", f"{self.word(depth - 1)}.but({changes})")

    def real(self, depth):
        if depth == 0:
            return self.pick("x", "data.amount", "HALF", "(-0.0)", "0.0", "0.1", "(-2.5)", "1e9")
        left, right = self.real(depth - 1), self.pick(self.real, self.whole)(depth - 1)
        match self.random.randrange(8):
            case 0:
                return f"({right} / {self.rarely(left, f'(abs({left}) + 0.25)')})"
            case 1:
                return f"{self.pick('min', 'max')}({left}, float({right}))"
            case 2:
                return f"math.sqrt({self.rarely(left, f'abs({left})')})"
            case 3:
                return self.item(FLOAT_ARRAYS, depth - 1)
            case 4:
                return f"(-{left})"
        return f"({left} {self.pick(*'+-*')} {right})"

    def truth(self, depth):
        if depth and self.random.random() < 0.5:
            left, right = self.truth(depth - 1), self.truth(depth - 1)
            return f"({left} {self.pick('and', 'or', 'and not', '&', '|', '^', '!=')} {right})"
        if self.random.random() < 0.2:
            return self.pick(
                f"{self.word(depth)}.is_set",
                f"({self.word(depth)} {self.pick('==', '!=')} word)",
                f"({self.whole(depth)} {self.pick('in', 'not in')} (a, {self.whole(depth)}, 1))",
                "(b in STEPS)",
            )
        text = self.pick(self.whole, self.real)(depth)
        for _ in range(self.pick(1, 1, 2)):
            text += f" {self.pick('<', '<=', '>', '>=', '==', '!=')} {self.whole(depth)}"
        return f"({text})"

    def block(self, depth, in_loop=False):
        return [line for _ in range(self.pick(2, 3)) for line in self.statement(depth, in_loop)]

    def statement(self, depth, in_loop):
        match self.random.randrange(11 if depth else 6):
            case 0 | 1:
                target = self.pick("a", "b", "c", "data.count", self.item(INT_ARRAYS, 1))
                return [f"{target} {self.pick('=', '=', '+=', '*=', '^=')} {self.whole(3)}"]
            case 2:
                target = self.pick("x", "data.amount", self.item(FLOAT_ARRAYS, 1))
                return [f"{target} {self.pick('=', '-=')} {self.real(2)}"]
            case 3:
                leave = self.pick("break", "continue") if in_loop else f"return {self.whole(1)}"
                return [f"if {self.truth(1)} and {self.whole(1)}:", f"    {leave}"]
            case 4:
                targets = f"{self.pick('a', 'c', self.item(INT_ARRAYS, 1))}, b"
                values = self.pick("b, a", self.pair(2), f"ordered({self.whole(1)}, a)")
                return [f"{targets} = {values}"]
            case 5:
                moved = f"place = Place(place.data, {self.pair(1)}, place.share + x)"
                return [self.pick(f"pair = {self.pair(2)}", f"word = {self.word(2)}", moved)]
            case 6:
                item = f"item{depth}"
                items, use = self.pick(
                    ("STEPS", item), ("PAIRS", f"{item}.mixed(a)"), ("OPERATIONS", f"{item}(a, b)"),
                    (f"(a, {self.whole(1)}, -a)", item),
                )  # fmt: skip
                body = [f"a += {use}", *self.block(depth - 1, True)]
                return [f"for {item} in {items}:", *indent(body)]
            case 7:
                left = f"left{depth}"
                body = [f"{left} -= 1", *self.block(depth - 1, True)]
                return [f"{left} = b % 4", f"while {left} and place.bump(1):", *indent(body)]
            case 8:
                then, otherwise = self.block(depth - 1, in_loop), self.block(depth - 1, in_loop)
                return [f"if {self.truth(2)}:", *indent(then), "else:", *indent(otherwise)]
        bounds = self.pick(
            "a % 5", "4, b % 3, -1", "a % 7, b % 7, c % 3 * 2 - 1", "5, -5, -3",
            "2147483640, 2147483647, 5", self.rarely("0, 3, a & 1", "2"),
        )  # fmt: skip
        return [f"for c in range({bounds}):", *indent(self.block(depth - 1, True))]

    def program(self):
        lines = [HEADER]
        for depth in (0, 1, 2):
            lines += [
                "@entry",
                f"def k{self.kernels}(data: Data, a: int, b: int, x: float) -> int:",
            ]
            body = self.block(depth) if depth else [f"data.count += {self.whole(1)}"]
            lines += indent([*LOCALS, *body, f"return {self.whole(2)} + pair.mixed(word.bits)"])
            self.kernels += 1
        return "\n".join(lines) + "\n"


def indent(lines):
    return [f"    {line}" for line in lines]
