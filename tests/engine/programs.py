"""Writes random, well-typed kernel programs."""

import random

HEADER = """
import math
from enum import IntEnum
from particle_playground.kernel import F32, F64, I16, I32, U8, U16, State, Table, add_bytes, kernel

class Level(IntEnum):
    LOW = -3
    HIGH = 70000

HALF = 0.5

class Data(State):
    u8: U8
    i16: I16
    u16: U16
    i32: I32
    f32: F32
    f64: F64
    table: Table
    count: int
    fixed: int
    amount: float
"""
INT_ARRAYS, FLOAT_ARRAYS = ["u8", "i16", "u16", "i32", "table"], ["f32", "f64"]
EDGES = [0, 1, -1, 2, -2, 7, -7, 8, 255, 256, 65535, 2**31 - 1, -(2**31), 123456789]
ITEMS = 8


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
        match self.random.randrange(12):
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
                return f"k{callee}(data, {left}, {right}, {self.real(0)})"
            case 8:
                return f"int({self.truth(depth - 1)})"
            case 9:
                return f"add_bytes({left}, {right})"
        return f"({left} {self.pick(*'+-*&|^')} {right})"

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
        text = self.pick(self.whole, self.real)(depth)
        for _ in range(self.pick(1, 1, 2)):
            text += f" {self.pick('<', '<=', '>', '>=', '==', '!=')} {self.whole(depth)}"
        return f"({text})"

    def block(self, depth, in_loop=False):
        return [line for _ in range(self.pick(2, 3)) for line in self.statement(depth, in_loop)]

    def statement(self, depth, in_loop):
        match self.random.randrange(7 if depth else 4):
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
                "@kernel",
                f"def k{self.kernels}(data: Data, a: int, b: int, x: float) -> int:",
            ]
            body = self.block(depth) if depth else [f"data.count += {self.whole(1)}"]
            lines += indent(["c: int = 1", *body, f"return {self.whole(2)}"])
            self.kernels += 1
        return "\n".join(lines) + "\n"


def indent(lines):
    return [f"    {line}" for line in lines]
