"""What reading and replacing the fields of a packed record come to: shifts and masks."""

from typing import Any

from . import ir
from .packed import BitField


def _with_constant(name: str, value: ir.Expression, constant: int) -> ir.Expression:
    if constant == 0 and name in ("shl", "shr"):
        return value
    return ir.Operation(int, name, [value, ir.Constant(int, constant)])


def extract(field: BitField[Any], bits: ir.Expression) -> ir.Expression:
    if field.type is bool:
        masked = _with_constant("and", bits, field.mask)
        return ir.Operation(bool, "ne", [masked, ir.Constant(int, 0)])
    if field.signed:
        at_the_top = _with_constant("shl", bits, 32 - field.first - field.width)
        return _with_constant("shr", at_the_top, 32 - field.width)
    return _with_constant("and", _with_constant("shr", bits, field.first), field.highest)


def insert(field: BitField[Any], bits: ir.Expression, value: ir.Expression) -> ir.Expression:
    cleared = _with_constant("and", bits, ~field.mask)
    if isinstance(value, ir.Constant) and value.value == 0:
        return cleared
    placed = _with_constant("and", _with_constant("shl", value, field.first), field.mask)
    return ir.Operation(int, "or", [cleared, placed])
