"""Sets of a block's 16 cells, as the bits of an int in reading order."""

from ..kernel import kernel

EVERY_CELL, LEFT_COLUMN, RIGHT_COLUMN, TOP_ROW = 0xFFFF, 0x1111, 0x8888, 0x000F


@kernel
def holds(mask: int, n: int) -> bool:
    return mask >> n & 1 != 0


@kernel
def size_of(mask: int) -> int:
    pairs = mask - (mask >> 1 & 0x5555)
    rows = (pairs & 0x3333) + (pairs >> 2 & 0x3333)
    halves = rows + (rows >> 4) & 0x0F0F
    return halves + (halves >> 8) & 31


@kernel
def first_of(mask: int) -> int:
    return size_of(mask - 1 & ~mask)


@kernel
def grown(mask: int) -> int:
    """With the cells that share a side with it."""
    sideways = (mask & ~RIGHT_COLUMN) << 1 | (mask & ~LEFT_COLUMN) >> 1
    return (mask | sideways | mask << 4 | mask >> 4) & EVERY_CELL


@kernel
def largest_part(mask: int, connected: int = EVERY_CELL) -> int:
    """`connected` is a mask that is known to be all one part, such as the last answer."""
    if mask in (connected, EVERY_CELL):
        return mask
    largest = 0
    while mask:
        part = mask & -mask
        while grown(part) & mask != part:
            part = grown(part) & mask
        mask &= ~part
        if size_of(part) > size_of(largest):
            largest = part
    return largest


@kernel
def meeting_across(left: int, right: int) -> int:
    """The cells of one block that meet cells of the block before it."""
    return left >> 3 & right & LEFT_COLUMN


@kernel
def meeting_down(upper: int, lower: int) -> int:
    return upper >> 12 & lower


@kernel
def opening_across(left: int, right: int) -> int:
    return size_of(meeting_across(left, right))


@kernel
def opening_down(upper: int, lower: int) -> int:
    return size_of(meeting_down(upper, lower))
