"""Loads and stores for four turns at once: in one piece where they are neighbours.

A piece may overhang its array by lanes that are not at work. Those are written back as they were.
"""

from . import ir
from .errors import Fault
from .lane_arithmetic import LaneArithmetic
from .lane_values import LANES, Lanes, Near, Wide, is_uniform, ready
from .state import Field
from .values import ACCESS, Ready, Slot, ValueWriter, kind_of
from .wasm import I32, V128

PIECES = {0: ("load32_zero", "store32_lane"), 1: ("load64_zero", "store64_lane")}  # by item size
NOTHING = 0x80  # in a swizzle, it picks a byte of zero


class LaneMemory(LaneArithmetic):
    def __init__(self, scalar: ValueWriter) -> None:
        super().__init__(scalar)
        self.addresses: dict[object, tuple[int, int]] = {}  # those checked on the way here

    def load(self, node: ir.Member, state: Slot, index: Lanes | None) -> Lanes:
        if index is None and node.field not in self.scalar.assigned:
            with self.hoister.early(state):
                return self.scalar.slots(member(node, state, index))[0]
        if index is None or is_uniform(index):
            return self.scalar.slots(member(node, state, index))[0]
        field = node.field
        if isinstance(index, Near) and (index.steps is None or field.format != "d"):
            return self.load_near(field, state, index)
        return self.gather(field, state, self.wide(index)[0])

    def check(self, field: Field, state: Slot, indices: int) -> None:
        """Those of lanes that are not at work must be 0."""
        with self.hoister.early(state):
            self.scalar.length([state], field)
            self.out("i32x4.splat")
            lengths = self.out.pop(V128)
        self.push_any(self.do("i32x4.ge_u", indices, lengths))
        self.out.fail_if(self.scalar.function.name, Fault.INDEX)

    def address_near(self, field: Field, state: Slot, index: Near) -> tuple[int, int]:
        """The local that holds it, and an offset. Only at an array's ends are lanes looked at."""
        out, scalar, key = self.out, self.scalar, (field, state, repr(index))
        if key in self.addresses:
            return self.addresses[key]
        scalar.push([index.origin])
        out("i64.extend_i32_u")
        out("i64.const", LANES)
        out("i64.add")
        scalar.length([state], field)
        out("i64.extend_i32_u")
        out("i64.gt")
        with out.rarely(), self.hoister.held(True):
            self.check(field, state, self.do("v128.and", *self.wide(index), self.mask))
        scalar.push([index.origin])
        offset = scalar.locate([state], field)
        self.addresses[key] = out.pop(I32), offset
        return self.addresses[key]

    def piece(self, name: str, address: int, offset: int) -> int:
        self.out.push(address)
        self.out(f"v128.{name}", 0, offset)
        return self.out.pop(V128)

    def load_near(self, field: Field, state: Slot, index: Near) -> Wide:
        address, offset = self.address_near(field, state, index)
        match field.format:
            case "d":
                return Wide(tuple(self.piece("load", address, offset + n) for n in (0, 16)))
            case "b":
                ints = self.do("i16x8.extend_s", self.piece("load32_zero", address, offset))
                ints = self.do("i32x4.extend_s", ints)
            case "B":
                ints = self.do("i16x8.extend_u", self.piece("load32_zero", address, offset))
                ints = self.do("i32x4.extend_u", ints)
            case "h" | "H":
                name = "load16x4_s" if field.format == "h" else "load16x4_u"
                ints = self.piece(name, address, offset)
            case _:
                ints = self.piece("load", address, offset)
        if index.steps is not None:
            ints = self.do("i8x16.swizzle", ints, index.steps.picks)
        return self.promoted(ints) if field.format == "f" else Wide((ints,))

    def promoted(self, singles: int) -> Wide:
        halves = singles, self.pick(singles, singles, 2, 3, 2, 3)
        return Wide(tuple(self.do("f64x2.promote_f32x4", half) for half in halves))

    def gather(self, field: Field, state: Slot, indices: int) -> Wide:
        """A lane that is not at work reads the first item."""
        out, size = self.out, ACCESS[field.format][0]
        if not (field.is_table and indices in self.table_indices):
            indices = self.do("v128.and", indices, self.mask)
            self.check(field, state, indices)
        with self.hoister.early(state):
            out("i32.const", 0)
            offset = self.scalar.locate([state], field)
            out("i32x4.splat")
            starts = out.pop(V128)
        addresses = self.do("i32x4.add", starts, self.shifted("shl", indices, size))
        vectors = [self.ints(0)] * (2 if field.format == "d" else 1)
        for n in range(LANES):
            which, place = divmod(n, 2) if field.format == "d" else (0, 4 * n >> size)
            self.lane((addresses,), n)
            out.push(vectors[which])
            out(f"v128.load{8 << size}_lane", 0, offset, place)
            vectors[which] = out.pop(V128)
        if field.format in "bh":
            spare = 32 - (8 << size)
            vectors = [self.shifted("shr", self.shifted("shl", vectors[0], spare), spare)]
        return self.promoted(*vectors) if field.format == "f" else Wide(tuple(vectors))

    def store_near(self, field: Field, state: Slot, index: Near, value: Lanes) -> None:
        out, (address, offset) = self.out, self.address_near(field, state, index)
        vectors, size = self.wide(value, field.type), ACCESS[field.format][0]
        if field.format == "f":
            low, high = (self.do("f32x4.demote_f64x2", half) for half in vectors)
            vectors = (self.pick(low, high, 0, 1, 4, 5),)
        masks = self.masks(self.mask, float if field.format == "d" else int)
        load, store = PIECES.get(size, ("load", "store"))
        for n, (vector, mask) in enumerate(zip(vectors, masks, strict=True)):
            if size in PIECES:
                kept = bytes(4 * lane + byte for lane in range(LANES) for byte in range(1 << size))
                narrowing = out.vector(kept.ljust(16, bytes([NOTHING])))
                vector, mask = (self.do("i8x16.swizzle", x, narrowing) for x in (vector, mask))
            old = self.piece(load, address, offset + 16 * n)
            out.push(address, self.do("v128.bitselect", vector, old, mask))
            out(f"v128.{store}", 0, offset + 16 * n, *[0] * (size in PIECES))

    def store_apart(
        self, node: ir.Member, state: Slot, index: Lanes | None, value: Lanes, how: str | None
    ) -> None:
        """Lane by lane, as several may name one place. `how` gathers into it, if it is given."""
        out, kind = self.out, node.type
        if (
            how in (None, "or", "and", "min", "max")
            and is_uniform(value)
            and is_uniform(index or 0)
        ):
            self.store_one(member(node, state, index), ready(kind, value), how)
            return
        values, indices = self.wide(value, kind), None if index is None else self.wide(index)
        out.push(self.mask)
        out("i32x4.bitmask")
        working = out.pop(I32)
        for n in range(LANES):
            out.push(working)
            out("i32.const", 1 << n)
            out("i32.and")
            with out.nested("if"):
                self.lane(values, n)
                one, at = Ready(kind, out.pop(kind_of(kind))), None
                if indices:
                    self.lane(indices, n)
                    at = out.pop(I32)
                self.store_one(member(node, state, at), one, how)

    def store_one(self, target: ir.Member, value: ir.Expression, how: str | None) -> None:
        self.scalar.store(target, ir.Operation(int, how, [target, value]) if how else value)


def member(node: ir.Member, state: Slot, index: Lanes | None) -> ir.Member:
    at = None if index is None else ready(int, index)
    return ir.Member(node.type, Ready(node.state.type, state), node.field, at)
