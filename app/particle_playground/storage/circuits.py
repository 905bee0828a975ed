"""A file's array for electric current."""

from ..common.parts import Arrays
from ..common.shapes import Size
from ..grid.charge import Charge
from .container import Expected, Named
from .values import within

NAME = "cell.charge"


def expected(size: Size) -> Expected:
    return {NAME: ("u8", size[::-1])}


def write(arrays: Arrays) -> Named:
    if arrays:
        yield NAME, arrays["charge"]


def read(found: Arrays) -> Arrays:
    charge = within("charge", found[NAME], 0, Charge.is_reached.mask - 1)
    return {"charge": charge} if charge.any() else {}
