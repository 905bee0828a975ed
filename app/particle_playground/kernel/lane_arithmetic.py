"""Python's arithmetic, for four turns of a loop at once."""

import math
import operator
from contextlib import nullcontext

from . import ir
from .arithmetic import WHOLE_BITS
from .errors import Fault
from .lane_values import LANES, Lanes, LaneValues, Near, Steps, Wide, is_uniform, ready
from .packed import wrapped
from .state import TABLE_SIZE
from .values import Slot
from .wasm import V128

COMPARISONS = "eq", "ne", "lt", "le", "gt", "ge"
FOLDED = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "floordiv": operator.floordiv,
    "and": operator.and_, "or": operator.or_, "shl": operator.lshift,
}  # fmt: skip


def can_fail(operation: str, last_operand: object) -> bool:
    match operation, last_operand:
        case "floordiv" | "mod" | "div", ir.Constant(_, value):
            return not value > 0
        case "shl" | "shr", ir.Constant(_, value):
            return not 0 <= value < 32
    return operation in ("floordiv", "mod", "div", "shl", "shr", "int", "floor", "sqrt")


class LaneArithmetic(LaneValues):
    def uniformly(self, name: str, *operands: Lanes) -> Slot:
        return self.once(ir.Operation(int, name, [ready(int, x) for x in operands]), *operands)

    def once(self, node: ir.Operation, *operands: Lanes) -> Slot:
        """For all four lanes."""
        known = [each.value for each in operands if isinstance(each, ir.Constant)]
        if node.name == "float" and known:
            return ir.Constant(float, float(*known))
        is_safe = not can_fail(node.name, operands[-1])
        if node.type is int and node.name in FOLDED and len(known) == len(operands) and is_safe:
            return ir.Constant(int, wrapped(FOLDED[node.name](*map(int, known))))
        with self.hoister.early(*operands) if is_safe else nullcontext():
            return self.scalar.slots(node)[0]

    def operate(self, node: ir.Operation, operands: list[Lanes]) -> Lanes:
        kinds = [each.type for each in node.operands]
        if all(map(is_uniform, operands)):
            whole = ir.Operation(node.type, node.name, [*map(ready, kinds, operands)])
            return self.once(whole, *operands)
        if (near := self.keep_near(node.name, *operands)) is not None:
            return near
        if node.name in ("shl", "shr", "floordiv", "mod"):
            return Wide((self.scale(node.name, self.wide(operands[0])[0], operands[1]),))
        match node.name, operands[-1]:
            case "div", ir.Constant(_, divisor) if divisor > 1 and math.frexp(divisor)[0] == 0.5:
                reciprocal = self.wide(ir.Constant(float, 1 / divisor), float)  # which is exact
                return Wide(self.on_halves("mul", self.wide(operands[0], float), reciprocal))
        vectors = [*map(self.wide, operands, kinds)]
        if kinds[0] is float:
            return Wide(self.operate_on_floats(node.name, vectors))
        if node.name == "eq" and kinds == [bool, bool] and operands[1] == ir.Constant(bool, False):
            return Wide((self.negated(*vectors[0]),))
        if node.name in ("and", "or", "xor"):
            bits = self.do(f"v128.{node.name}", *vectors[0], *vectors[1])
            match node.name, operands[1]:
                case "and", ir.Constant(_, mask) if kinds[1] is int and 0 <= mask < TABLE_SIZE:
                    self.table_indices.add(bits)
            return Wide((bits,))
        pairs = zip(vectors, kinds, strict=True)
        ints = [self.do("i32x4.neg", one) if kind is bool else one for (one,), kind in pairs]
        match node.name:
            case "ne" | "le" | "ge":
                opposite = {"ne": "eq", "le": "gt", "ge": "lt"}[node.name]
                return Wide((self.negated(self.do(f"i32x4.{opposite}", *ints)),))
            case "same":
                return Wide((ints[0],))
            case "float":
                return Wide(self.as_floats(ints[0]))
            case "add_bytes":
                return Wide((self.do("i8x16.add_sat_u", *ints),))
        return Wide((self.do(f"i32x4.{node.name}", *ints),))

    def keep_near(self, name: str, *operands: Lanes) -> Lanes | None:
        left, right = operands[0], operands[-1]
        match name, left, right:
            case "add" | "sub", Near(origin, steps), _ if is_uniform(right):
                return Near(self.uniformly(name, origin, right), steps)
            case "add", _, Near(origin, steps) if is_uniform(left):
                return Near(self.uniformly(name, left, origin), steps)
            case "sub", Near(first, None), Near(second, None):
                return self.uniformly(name, first, second)
            case "floordiv", Near(origin, None), ir.Constant(_, 2 | 4 | 8 as divisor):
                rest = Near(self.uniformly("mod", origin, right))
                wholes = self.shifted("shr", self.wide(rest)[0], int(divisor).bit_length() - 1)
                return Near(self.uniformly(name, origin, right), self.steps(wholes))
            case "mod", Near(), ir.Constant(_, 2 | 4 as divisor):
                rests = self.do("v128.and", *self.wide(left), self.ints(int(divisor) - 1))
                return Near(ir.Constant(int, 0), self.steps(rests))
        return None

    def steps(self, ints: int) -> Steps:
        firsts = self.do("i32x4.mul", ints, self.ints(0x04040404))
        return Steps(ints, self.do("v128.or", firsts, self.ints(0x03020100)))

    def as_floats(self, ints: int) -> tuple[int, ...]:
        halves = ints, self.pick(ints, ints, 2, 3, 2, 3)
        return tuple(self.do("f64x2.convert_i32x4", half) for half in halves)

    def as_ints(self, wholes: tuple[int, ...]) -> int:
        bits = self.wide(ir.Constant(float, WHOLE_BITS), float)
        low, high = self.on_halves("add", wholes, bits)
        return self.pick(low, high, 0, 2, 4, 6)

    def on_halves(self, name: str, *operands: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.do(f"f64x2.{name}", *half) for half in zip(*operands, strict=True))

    def compare_floats(self, name: str, left: tuple[int, ...], right: tuple[int, ...]) -> int:
        low, high = self.on_halves(name, left, right)
        return self.pick(low, high, 0, 2, 4, 6)

    def operate_on_floats(self, name: str, operands: list[tuple[int, ...]]) -> tuple[int, ...]:
        def tested(test: str, floats: tuple[int, ...], limit: float) -> int:
            return self.compare_floats(test, floats, self.wide(ir.Constant(float, limit), float))

        if name in COMPARISONS:
            return (self.compare_floats(name, *operands),)
        if name in ("int", "floor"):
            wholes = self.on_halves("trunc" if name == "int" else name, *operands)
            fits = tested("lt", self.on_halves("abs", wholes), 2.0**31)
            self.fail_where(self.negated(fits), Fault.DOMAIN)
            return (self.as_ints(wholes),)
        if name == "div":
            self.fail_where(tested("eq", operands[1], 0.0), Fault.DIVISION)
        elif name == "sqrt":
            self.fail_where(tested("lt", operands[0], 0.0), Fault.DOMAIN)
        return self.on_halves(name, *operands)

    def scale(self, name: str, ints: int, by: Lanes) -> int:
        known = int(by.value) if isinstance(by, ir.Constant) else -1
        if name in ("shl", "shr"):
            return (
                self.shifted(name, ints, known) if 0 <= known < 32 else self.shift(name, ints, by)
            )
        if known > 0 and known.bit_count() == 1:
            if name == "mod":
                return self.do("v128.and", ints, self.ints(known - 1))
            return self.shifted("shr", ints, known.bit_length() - 1)
        (divisors,) = self.wide(by)
        if known > 0:
            quotients = self.divide_by_constant(ints, known)
        else:
            self.fail_where(self.do("i32x4.eq", divisors, self.ints(0)), Fault.DIVISION)
            exact = self.on_halves("div", self.as_floats(ints), self.as_floats(divisors))
            quotients = self.as_ints(self.on_halves("floor", exact))
        if name == "floordiv":
            return quotients
        return self.do("i32x4.sub", ints, self.do("i32x4.mul", quotients, divisors))

    def divide_by_constant(self, ints: int, divisor: int) -> int:
        """Multiplies by its reciprocal, which 32 bits hold well enough for a dividend of 31."""
        bits = divisor.bit_length() - 1
        reciprocal = self.ints(2 ** (32 + bits) // divisor + 1 - 2**32)
        signs = self.shifted("shr", ints, 31)
        sizes = self.do("v128.xor", ints, signs)
        low, high = (self.do(f"i64x2.extmul_{x}_u", sizes, reciprocal) for x in ("low", "high"))
        quotients = self.shifted("shr_u", self.pick(low, high, 1, 3, 5, 7), bits)
        return self.do("v128.xor", quotients, signs)

    def shift(self, name: str, ints: int, by: Lanes) -> int:
        """WebAssembly shifts all lanes alike, so counts that differ multiply, or take one each."""
        counts = self.wide(by)
        self.fail_where(self.do("i32x4.ge_u", *counts, self.ints(32)), Fault.DOMAIN)
        if name == "shl" and not is_uniform(by):
            return self.do("i32x4.mul", ints, self.powers_of_two(*counts))
        results = []
        for n in range(1 if is_uniform(by) else LANES):
            self.out.push(ints)
            self.lane(counts, n)
            self.out(f"i32x4.{name}")
            results.append(self.out.pop(V128))
        if is_uniform(by):
            return results[0]
        a, b, c, d = results
        return self.pick(self.pick(a, b, 0, 5, 0, 0), self.pick(c, d, 0, 0, 2, 7), 0, 1, 6, 7)

    def powers_of_two(self, counts: int) -> int:
        """Each byte looks up the count less the bits below it. Out of range, that gives 0."""
        in_each_byte = self.do("i32x4.mul", counts, self.ints(0x01010101))
        places = self.do("i8x16.sub", in_each_byte, self.ints(0x18100800))
        return self.do("i8x16.swizzle", self.ints(0x08040201, wrapped(0x80402010), 0, 0), places)
