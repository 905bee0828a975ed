"""Moves what is the same in every turn of a SIMD loop to before it, which browsers do not do.

Such a loop sets nearly every local just once, so a local's age tells which loops leave it alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .assembler import Assembler


@dataclass
class Loop:
    first_local: int  # those from before it do not change in it
    place: int  # in the code, just before it


class Hoister:
    def __init__(self, out: Assembler) -> None:
        self.out = out
        self.loops: list[Loop] = []  # from the outermost in
        self.depths: dict[int, int] = {}  # of moved locals: how many loops are still around them
        self.floor = 0  # how many of the loops nothing may be moved out of

    @property
    def next_local(self) -> int:
        return len(self.out.parameters) + len(self.out.locals)

    @contextmanager
    def loop(self) -> Iterator[None]:
        """The locals that it changes must be made within this."""
        self.loops.append(Loop(self.next_local, len(self.out.code)))
        yield
        self.loops.pop()

    @contextmanager
    def held(self, is_held: bool) -> Iterator[None]:
        """What may be skipped stays where it is, or it would cost even then."""
        floor, self.floor = self.floor, len(self.loops) if is_held else self.floor
        yield
        self.floor = floor

    def depth_of(self, local: int) -> int:
        if local in self.out.vectors.values():
            return 0
        return self.depths.get(local, sum(local >= loop.first_local for loop in self.loops))

    @contextmanager
    def early(self, *operands: object) -> Iterator[None]:
        """What is written meanwhile must need only these slots, and be unable to fail."""
        depth = max([self.floor, *(self.depth_of(x) for x in operands if isinstance(x, int))])
        start, first_local = len(self.out.code), self.next_local
        yield
        if depth < len(self.loops):
            self.depths |= dict.fromkeys(range(first_local, self.next_local), depth)
            size = self.out.move_back(start, self.loops[depth].place)
            for loop in self.loops[depth:]:
                loop.place += size
