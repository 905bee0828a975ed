"""Writes random kernel programs with an independent loop in them."""

import re

import numpy as np

from particle_playground.kernel import KernelError
from programs import EDGES, FLOAT_ARRAYS, HEADER, INT_ARRAYS, ITEMS, Writer, indent

TURNS = 23  # so that the last four are not all there
LOOP_HEADER = f"""{HEADER}
from particle_playground.kernel import independent, schedule

class Results(Data):
    pass
"""
FINGERPRINT = """
@kernel
def fingerprint(x: float) -> int:
    if not -1e300 < x < 1e300:
        return int(x > 0) - 2 * int(x < 0)
    while abs(x) > 1e9:
        x /= 1048576.0
    while 0 < abs(x) < 100:
        x *= 1048576.0
    return int(x) ^ math.floor((x - int(x)) * 1073741824.0) ^ int((x * 2 - int(x * 2)) * 1e9)

"""
SCHEDULE = f"""
@schedule
def loop(data: Data, out: Results, given: int, first: int) -> None:
    for n in independent(first, {TURNS}, simd=False):
        out.table[64 + n] = turns(data, out, given, n)
"""
GATHERINGS = [
    "total += {}", "bits |= {}", "least = min(least, {})", "most = max(most, {})",
    "is_found |= {} > 7", "is_all &= {} != 7", "out.count += {}", "out.fixed = max(out.fixed, {})",
    "out.table[8 + b % 3] += {}", "out.table[16 + n // 4] |= {}",
]  # fmt: skip


class LoopWriter(Writer):
    """A turn reads `data`, which nothing writes, and writes its own items of `out`."""

    def __init__(self, seed):
        super().__init__(seed)
        self.is_in_loop = False

    def rarely(self, risky, safe):
        return risky if self.random.random() < 0.04 else safe

    def usable(self, write):
        while "bump" in (text := write()):
            pass
        return text

    def whole(self, depth):
        if depth and self.random.random() < 0.15:
            shared = self.pick("n // 2", "3 + n // 4", "n % 4 + 20", "(n + 1) % 2")
            near = self.pick("n", "n + 1", shared, shared, self.rarely("n - 1", "n"))
            return self.pick(f"data.{self.pick(*INT_ARRAYS)}[{near}]", f"({near})")
        if depth and self.random.random() < 0.1:
            divisor = self.pick(*(each for each in EDGES if each), 3, 1000, 2**30 + 1)
            return f"({self.whole(depth - 1)} {self.pick('//', '%')} ({divisor}))"
        if depth and self.kernels and self.random.random() < 0.05:
            return f"helper(data, n, {self.whole(depth - 1)}, b)"
        kernels, self.kernels = self.kernels, 0
        text = self.usable(lambda: Writer.whole(self, depth))
        self.kernels = kernels
        return text

    def truth(self, depth):
        return self.usable(lambda: Writer.truth(self, depth))

    def test(self, depth):
        is_uniform = self.random.random() < 0.25
        return f"data.table[{self.random.randrange(9)}] > 0" if is_uniform else self.truth(depth)

    def statement(self, depth, in_loop):
        match self.random.randrange(10 if depth else 6):
            case 0:
                return [f"{self.pick(*'abc')} {self.pick('=', '+=', '^=')} {self.whole(2)}"]
            case 1 if self.is_in_loop:
                array = self.pick(*INT_ARRAYS[:-1])
                at = f"{TURNS} - n" if array in ("i8", "u16") and self.kernels % 2 else "n"
                return [f"out.{array}[{at}] {self.pick('=', '+=', '*=')} {self.whole(2)}"]
            case 2:
                targets = ["x", "out.f32[n]", "out.f64[n]"] if self.is_in_loop else ["x"]
                value = self.pick(self.usable(lambda: self.real(2)), "data.f32[n] * data.f64[n]")
                return [f"{self.pick(*targets)} {self.pick('=', '-=')} {value}"]
            case 3:
                leave = "continue" if self.is_in_loop else f"return {self.whole(1)}"
                leave = self.pick("break", "continue", leave) if in_loop else leave
                return [f"if {self.test(1)}:", f"    {leave}"]
            case 4 if self.is_in_loop:
                return [self.pick(*GATHERINGS).format(self.whole(2))]
            case 6:
                item = f"item{depth}"
                items, use = self.pick(("STEPS", item), ("OPERATIONS", f"{item}(a, b)"))
                body = [f"a += {use}", *self.block(depth - 1, True)]
                return [f"for {item} in {items}:", *indent(body)]
            case 7:
                bounds = self.pick("3", "data.fixed % 4", "5, -5, -3", "0")
                return [f"for c in range({bounds}):", *indent(self.block(depth - 1, True))]
            case 8 | 9:
                then, otherwise = self.block(depth - 1, in_loop), self.block(depth - 1, in_loop)
                return [f"if {self.test(2)}:", *indent(then), "else:", *indent(otherwise)]
        return [self.pick("a, b = b, a", f"pair = {self.pair(2)}", f"word = {self.word(2)}")]

    def program(self):
        start = ["c, x, pair, word = 1, a / 7, Pair(a, b), Word(a)", "place = Spot(pair)"]
        helper = [*start, *self.block(1), f"return {self.whole(1)} + c"]
        self.kernels, self.is_in_loop = self.pick(1, 2), True
        turn = [f"a, b = given ^ data.i32[n], data.i8[n % {ITEMS}]", *start]
        turn += [*self.block(2), *self.block(1), "out.table[32 + n] = a + b + c + word.bits"]
        lines = [
            LOOP_HEADER,
            "class Spot(NamedTuple):\n    pair: Pair\n",
            "@kernel\ndef helper(data: Data, n: int, a: int, b: int) -> int:",
            *indent(helper),
            "@entry\ndef loop(data: Data, out: Results, given: int, first: int) -> int:",
            "    total, bits, least, most, is_found, is_all = 5, 64, 9, -9, False, True",
            f"    for n in independent(first, {TURNS}):",
            *indent(indent(turn)),
            "    return total ^ bits ^ least * 3 ^ most * 5 ^ int(is_found) ^ 2 * int(is_all)",
        ]
        return "\n".join(lines) + "\n"


def as_schedule(program):
    """The same loop, with no floats in memory, and its results left in `out`."""
    heading, _, code = program.partition("class Spot")
    code = re.sub(r"data\.f(32|64)\[", "0.3 * data.i16[", code).replace("data.amount", "1e-310")
    code = re.sub(r"out\.f(32|64)\[n\]", "x", code)
    code = code.replace("@entry", "@kernel").replace("def loop(", "def turns(")
    code = code.replace(f"independent(first, {TURNS})", "range(first, first + 1)")
    code = code.replace("word.bits\n", "word.bits + fingerprint(x)\n")
    return f"{heading}{FINGERPRINT}class Spot{code}{SCHEDULE}"


def outcome(module, machine, *arguments):
    data, out = module["Data"](machine), module["Results"](machine)
    for state in (data, out):
        for name in [*INT_ARRAYS[:-1], *FLOAT_ARRAYS]:
            state.allocate(name, TURNS + 1)[:] = np.arange(TURNS + 1) ** 3 * 37 % 1001 - 300
    np.asarray(data.table)[: len(EDGES)], data.fixed = EDGES, -12345
    try:
        result = machine.run(module["loop"], data, out, *arguments)
    except KernelError:
        return "a fault"  # which comes first depends on the order of the turns
    arrays = [repr(getattr(out, name).tolist()) for name in INT_ARRAYS + FLOAT_ARRAYS]
    return result, out.count, out.fixed, arrays
