"""A range coder. A stream is one long number, and each bit narrows the range that it lies in."""

from ...kernel import U8, State, entry, kernel

BYTE, HELD_BYTES = 256, 4  # the coder works on so many of the number's digits at a time
WHOLE = float(BYTE**HELD_BYTES)
NARROWEST = WHOLE / BYTE  # a narrower range has settled one more digit


class Range(State):
    """Its floats hold whole numbers, which are too large for a kernel's ints."""

    is_reading: int
    stream: U8
    room: int  # its length
    at: int
    low: float  # the foot of the range; or when reading, how far the stream lies above that
    width: float


@entry
def begin(coder: Range) -> None:
    coder.width = WHOLE
    if coder.is_reading:
        for _ in range(HELD_BYTES):
            take_byte(coder)


@kernel
def code_bit(coder: Range, bit: bool, chance: float) -> bool:
    """Writes a bit that was to be set with this chance; or reads one, and ignores `bit`."""
    split = 4.0 * int((coder.width - 8) * chance / 4) + 4
    if coder.is_reading:
        bit = coder.low < split
    if bit:
        coder.width = split
    else:
        coder.width -= split
        coder.low += -split if coder.is_reading else split
    while coder.width < NARROWEST:
        coder.width *= BYTE
        if coder.is_reading:
            take_byte(coder)
        else:
            put_byte(coder)
    return bit


@entry
def end(coder: Range) -> None:
    """One more digit is enough, as a reader takes those that follow for zeros."""
    coder.low += NARROWEST - 1
    put_byte(coder)


@kernel
def take_byte(coder: Range) -> None:
    coder.low = coder.low * BYTE + (coder.stream[coder.at] if coder.at < coder.room else 0)
    coder.at += 1


@kernel
def put_byte(coder: Range) -> None:
    digit, at = int(coder.low / NARROWEST), coder.at
    coder.low, coder.at = (coder.low - digit * NARROWEST) * BYTE, at + 1
    while digit > 0 and at < coder.room:  # what is over a byte is carried into those before
        digit += coder.stream[at]
        coder.stream[at], digit, at = digit % BYTE, digit // BYTE, at - 1
