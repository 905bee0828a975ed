"""What the edges of a world are."""

from enum import IntEnum

from .settings import Options


class Edges(IntEnum):
    WALLS = 0
    SKY = 1  # there is no ceiling, and the walls at the sides go on upwards
    OPEN = 2

    @property
    def word(self) -> str:
        return self.name.lower()

    @staticmethod
    def named(word: object) -> "Edges":
        return Edges[EDGES.check("edges", word).upper()]


EDGES = Options("Edges", tuple(each.word for each in Edges))
