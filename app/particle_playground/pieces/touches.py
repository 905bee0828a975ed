"""The list of contacts, which `contacts.py` and `balls.py` fill, and `impulses.py` solves."""

from typing import NamedTuple

from ..kernel import F64, I32, State, kernel
from .state import Vec
from .surfaces import FAR

MOST_CONTACTS = 16384
DENTING_SPEED = 0.7  # above which a piece ploughs into powder
BEARING = -0.4  # powder holds a piece back only where its normal points up more than this
PARALLEL = 0.999


class Contacts(State):
    count: int
    one: I32  # the piece that the normal points at
    other: I32
    normal_x: F64
    normal_y: F64
    gap: F64
    x: F64
    y: F64
    # How a push along the normal, or along the surface, turns each of the two.
    one_lever: F64
    other_lever: F64
    one_rub: F64
    other_rub: F64
    normal_mass: F64
    rub_mass: F64
    approach: F64  # the speed at which they were closing
    blow: F64  # less, if it comes of a spin: a whipping tip has little weight behind it
    push: F64  # impulses in a substep
    rub: F64
    most_push: F64


class Touch(NamedTuple):
    normal: Vec
    gap: float


NO_TOUCH = Touch(Vec(0.0, 0.0), FAR)


@kernel
def normal_of(contacts: Contacts, n: int) -> Vec:
    return Vec(contacts.normal_x[n], contacts.normal_y[n])


@kernel
def add(contacts: Contacts, place: Vec, touch: Touch) -> None:
    if touch.gap < FAR and contacts.count < MOST_CONTACTS:
        n, contacts.count = contacts.count, contacts.count + 1
        contacts.x[n], contacts.y[n] = place
        contacts.normal_x[n], contacts.normal_y[n] = touch.normal
        contacts.gap[n] = touch.gap
