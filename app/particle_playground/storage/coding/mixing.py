"""Context mixing: the odds of a bit, from what has followed each of its contexts before.

A context is a hash of something that came earlier. Each has a tally of zeros and of ones, and so
gives odds of its own. Their logarithms are added up with weights, which learn whom to believe.
"""

import numpy as np

from ...kernel import F64, I32, Bits, Packed, kernel
from .ranges import HELD_BYTES, Range, code_bit

SLOT_BITS, MOST_TALLY = 20, 1023
MOST_CONTEXTS, MOST_QUESTIONS, SURENESSES = 16, 16, 8
STEPS, MIDDLE = 64, 1024  # of the table of chances: for odds that grow by e, and even odds
FIRST_WEIGHT, LEARNING_RATE, DOUBT = 0.15, 0.008, 0.3
MOST_GUESSES = 1 << 23  # a few seconds' work, which bounds what a link can ask of its reader


class Tally(Packed):
    zeros = Bits(0, 10)
    ones = Bits(10, 10)
    owner = Bits(20, 11)  # more of its context's hash, to tell it from others in the same slot

    @property
    def sureness(self) -> int:
        seen = self.zeros + self.ones
        if self.zeros > 0 and self.ones > 0:
            return 5 + int(seen > 3) + int(seen > 10)
        return min(seen, 3) + int(seen > 10)

    def after(self, bit: bool) -> "Tally":
        """The other side is forgotten a little, as the recent past tells more."""
        same, other = (self.ones, self.zeros) if bit else (self.zeros, self.ones)
        same, other = min(same + 1, MOST_TALLY), other - other // 8
        return self.but(ones=same, zeros=other) if bit else self.but(zeros=same, ones=other)


class Mixer(Range):
    is_rehearsing: int  # it learns, and spends no bits
    guesses: int
    count: int
    contexts: I32
    tallies: I32
    weights: F64  # by question, context and sureness
    logarithms: F64  # of each tally
    chances: F64  # by the logarithm of the odds

    # By context, from a guess to its lesson.
    slots: I32
    weighed: I32
    opinions: F64


def prepare(mixer: Mixer) -> None:
    """Its tables come from products alone, which are the same on every machine."""
    for name in ("contexts", "slots", "weighed", "opinions"):
        mixer.allocate(name, MOST_CONTEXTS)
    mixer.allocate("tallies", 1 << SLOT_BITS)
    mixer.allocate("weights", MOST_QUESTIONS * MOST_CONTEXTS * SURENESSES)[:] = FIRST_WEIGHT
    powers = np.cumprod(np.full(MIDDLE, 1 + 1 / STEPS))
    odds = np.concatenate([1 / powers[::-1], [1], powers])
    mixer.allocate("chances", len(odds))[:] = odds / (1 + odds)
    tallies = np.arange(MOST_TALLY + 1) + DOUBT
    mixer.allocate("logarithms", len(tallies))[:] = np.searchsorted(odds, tallies) / STEPS


@kernel
def hashed(first: int, second: int) -> int:
    mixed = (first * 0x2C9277B5 + second + 1) * 0x5F356495
    return mixed ^ (mixed >> 15 & 0x1FFFF)


@kernel
def go_by(mixer: Mixer, context: int) -> None:
    mixer.contexts[mixer.count] = hashed(context, mixer.count)
    mixer.count += 1


@kernel
def is_spent(mixer: Mixer) -> bool:
    return mixer.at >= mixer.room + HELD_BYTES or mixer.guesses > MOST_GUESSES


@kernel
def guess(mixer: Mixer, question: int, detail: int, bit: bool) -> bool:
    """Codes a bit. Each question has weights of its own, and each detail tallies of its own."""
    total = 0.0
    for n in range(mixer.count):
        key = hashed(mixer.contexts[n], detail)
        slot, blank = key & (1 << SLOT_BITS) - 1, Tally().but(owner=key >> SLOT_BITS)
        tally = Tally(mixer.tallies[slot])
        if tally.owner != blank.owner:
            tally, mixer.tallies[slot] = blank, blank.bits
        weighed = (question * MOST_CONTEXTS + n) * SURENESSES + tally.sureness
        opinion = mixer.logarithms[tally.ones] - mixer.logarithms[tally.zeros]
        mixer.slots[n], mixer.weighed[n], mixer.opinions[n] = slot, weighed, opinion
        total += mixer.weights[weighed] * opinion
    chance = mixer.chances[int(min(max(total * STEPS + MIDDLE + 0.5, 0.0), 2.0 * MIDDLE))]
    if not mixer.is_rehearsing:
        bit = code_bit(mixer, bit, chance)
    for n in range(mixer.count):
        mixer.weights[mixer.weighed[n]] += LEARNING_RATE * (int(bit) - chance) * mixer.opinions[n]
        mixer.tallies[mixer.slots[n]] = Tally(mixer.tallies[mixer.slots[n]]).after(bit).bits
    mixer.guesses += 1
    return bit


@kernel
def spell(mixer: Mixer, question: int, value: int, bits: int) -> int:
    """Codes a number from its highest bit down."""
    known = 1
    for place in range(bits - 1, -1, -1):
        known = 2 * known + int(guess(mixer, question, known, value >> place & 1 == 1))
    return known - (1 << bits)
