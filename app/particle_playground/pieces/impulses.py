"""Moves the pieces through a tick, by sequential impulses in substeps.

Each substep starts from the last one's impulses, so nothing need be kept from tick to tick. It
pushes overlaps apart, moves, and then takes the speed of that push back, so that it adds no energy.
"""

from ..kernel import inlined, kernel
from .state import Piece, Pieces, Vec
from .touches import Contacts, normal_of

SUBSTEPS = 6
EFFORT, MOST_PASSES = 6000, 60  # contacts × passes, for the first substep's impulses
STEP = 1 / SUBSTEPS
FRICTION, BOUNCE, LEAST_BOUNCING_SPEED = 0.5, 0.22, 0.6
BOUNCE_PASSES = 6
OVERLAP = 0.05  # that is let be
PARTING, FASTEST_PARTING = 0.6, 0.25  # of an overlap in a tick, and cells a tick
MOTOR_PULL = 0.5  # cells a tick that a motor can add to its piece's rim in a tick
ROLLING_FRICTION = 0.03


@kernel
def solve(pieces: Pieces, contacts: Contacts) -> None:
    passes = min(EFFORT // (contacts.count + 1), MOST_PASSES)
    for substep in range(SUBSTEPS):
        for n in range(1, pieces.end):
            if Piece(pieces, n).is_awake:
                accelerate(pieces, n)
        for n in range(contacts.count):
            apply(pieces, contacts, n, contacts.push[n], contacts.rub[n])
        for _ in range(1 + (passes // SUBSTEPS if substep else passes)):
            for n in range(contacts.count):
                resolve(pieces, contacts, n, is_parting=True)
        for n in range(1, pieces.end):
            if Piece(pieces, n).is_awake:
                pieces.dx[n] += pieces.vx[n] * STEP
                pieces.dy[n] += pieces.vy[n] * STEP
                pieces.turn[n] += pieces.spin[n] * STEP
        for _ in range(1 + passes // SUBSTEPS):
            for n in range(contacts.count - 1, -1, -1):
                resolve(pieces, contacts, n, is_parting=False)
    for n in range(contacts.count):
        hold_back_rolling(pieces, contacts, n)
        contacts.push[n] = 0.0
    for _ in range(BOUNCE_PASSES):
        for n in range(contacts.count):
            bounce(pieces, contacts, n)


@kernel
def accelerate(pieces: Pieces, n: int) -> None:
    pieces.vx[n] += pieces.ax[n] * STEP
    pieces.vy[n] += pieces.ay[n] * STEP
    pieces.spin[n] += pieces.twist[n] * STEP
    if pieces.motor[n] != 0.0 or Piece(pieces, n).is_braked:
        most = MOTOR_PULL * STEP / pieces.reach[n]
        pieces.spin[n] += min(max(pieces.motor[n] - pieces.spin[n], -most), most)


@inlined
def apply(pieces: Pieces, contacts: Contacts, n: int, push: float, rub: float) -> None:
    if push == 0.0 and rub == 0.0:
        return
    one, other, normal = contacts.one[n], contacts.other[n], normal_of(contacts, n)
    impulse = normal.times(push).plus(normal.square, rub)
    pieces.vx[one] += impulse.x * pieces.lightness[one]
    pieces.vy[one] += impulse.y * pieces.lightness[one]
    pieces.spin[one] += (
        push * contacts.one_lever[n] + rub * contacts.one_rub[n]
    ) * pieces.turnability[one]
    if other:
        pieces.vx[other] -= impulse.x * pieces.lightness[other]
        pieces.vy[other] -= impulse.y * pieces.lightness[other]
        turning = push * contacts.other_lever[n] + rub * contacts.other_rub[n]
        pieces.spin[other] -= turning * pieces.turnability[other]


@inlined
def parting_speed(pieces: Pieces, contacts: Contacts, n: int) -> float:
    one, other = Piece(pieces, contacts.one[n]), Piece(pieces, contacts.other[n])
    turning = (
        pieces.spin[one.n] * contacts.one_lever[n] - pieces.spin[other.n] * contacts.other_lever[n]
    )
    return one.velocity.minus(other.velocity).dot(normal_of(contacts, n)) + turning


@inlined
def resolve(pieces: Pieces, contacts: Contacts, n: int, is_parting: bool) -> None:
    one, other, normal = contacts.one[n], contacts.other[n], normal_of(contacts, n)
    moved = Vec(pieces.dx[one] - pieces.dx[other], pieces.dy[one] - pieces.dy[other])
    gap = contacts.gap[n] + moved.dot(normal)
    gap += pieces.turn[one] * contacts.one_lever[n] - pieces.turn[other] * contacts.other_lever[n]
    wanted = -max(gap, 0.0) * SUBSTEPS
    if is_parting and gap < -OVERLAP:
        wanted = min(-(gap + OVERLAP) * PARTING, FASTEST_PARTING)
    before = contacts.push[n]
    push = max(
        before + (wanted - parting_speed(pieces, contacts, n)) * contacts.normal_mass[n], 0.0
    )
    if push == 0.0 and before == 0.0 and contacts.rub[n] == 0.0:
        return
    contacts.push[n], contacts.most_push[n] = push, max(contacts.most_push[n], push)
    apply(pieces, contacts, n, push - before, 0.0)
    sliding = Piece(pieces, one).velocity.minus(Piece(pieces, other).velocity).dot(normal.square)
    sliding += pieces.spin[one] * contacts.one_rub[n] - pieces.spin[other] * contacts.other_rub[n]
    rub = min(
        max(contacts.rub[n] - sliding * contacts.rub_mass[n], -FRICTION * push), FRICTION * push
    )
    apply(pieces, contacts, n, 0.0, rub - contacts.rub[n])
    contacts.rub[n] = rub


@kernel
def hold_back_rolling(pieces: Pieces, contacts: Contacts, n: int) -> None:
    """Or a ball on a level floor would never stop."""
    one = contacts.one[n]
    most = (
        ROLLING_FRICTION
        * contacts.push[n]
        * SUBSTEPS
        * pieces.radius[one]
        * pieces.turnability[one]
    )
    pieces.spin[one] -= min(max(pieces.spin[one], -most), most)


@kernel
def bounce(pieces: Pieces, contacts: Contacts, n: int) -> None:
    if contacts.approach[n] > LEAST_BOUNCING_SPEED and contacts.most_push[n] > 0.0:
        lack = BOUNCE * contacts.approach[n] - parting_speed(pieces, contacts, n)
        push = max(contacts.push[n] + lack * contacts.normal_mass[n], 0.0)
        apply(pieces, contacts, n, push - contacts.push[n], 0.0)
        contacts.push[n] = push
