"""Finds where each moving piece touches the ground or another, or will within this tick."""

import math
from enum import IntEnum

from ..grid.material import Phase
from ..grid.site import site
from ..grid.state import Grid, inside
from ..kernel import inlined, kernel
from .balls import list_ball_touches
from .shapes import Probe, outline_of
from .state import FASTEST, GROUND, Piece, Pieces, Vec, middle_of
from .surfaces import FAR, Nearest, Shape, nearest, shape_of, slope_at
from .survey import ground_near
from .touches import BEARING, DENTING_SPEED, NO_TOUCH, PARALLEL, Contacts, Touch, add, normal_of

WAKING_SPEED = 0.03
ALIKE = 0.95  # the cosine between two faces that lie flat on each other


class Verdict(IntEnum):
    UNSEEN = 0
    IN_HAND = 1
    NEEDED = 2
    SPARE = 3


@kernel
def wake_neighbours(pieces: Pieces) -> None:
    for n in range(1, pieces.end):
        other = Piece(pieces, n)
        if pieces.size[n] and not other.is_awake and is_jostled(other):
            other.wake()


@kernel
def is_jostled(sleeper: Piece) -> bool:
    pieces = sleeper.pieces
    for n in range(1, pieces.end):
        piece = Piece(pieces, n)
        is_due = piece.is_awake and is_near(piece, sleeper) and piece.speed > WAKING_SPEED
        if is_due and piece.box(piece.speed + 1).meets(sleeper.box(0.0)):
            return True
    return False


@inlined
def is_near(piece: Piece, other: Piece) -> bool:
    pieces, apart = piece.pieces, piece.position.minus(other.position)
    reach = pieces.reach[piece.n] + pieces.reach[other.n] + 2.0
    if abs(apart.x) > reach + 4 * FASTEST:
        return False
    closing = piece.velocity.minus(other.velocity)
    reach += abs(closing.x) + abs(closing.y)
    return apart.dot(apart) < reach * reach


@kernel
def find_contacts(grid: Grid, pieces: Pieces, contacts: Contacts) -> None:
    contacts.count = 0
    for n in range(1, pieces.end):
        if Piece(pieces, n).is_awake and not ground_near(Piece(pieces, n)).is_empty:
            meet(grid, contacts, Piece(pieces, n), Piece(pieces, GROUND))
    for n in range(1, pieces.end):
        piece = Piece(pieces, n)
        for m in range(n + 1, pieces.end if pieces.size[n] else 0):
            other = Piece(pieces, m)
            if is_near(piece, other) and may_touch(piece, other):
                if is_better_prober(piece, other):
                    meet(grid, contacts, piece, other)
                else:
                    meet(grid, contacts, other, piece)


@kernel
def may_touch(piece: Piece, other: Piece) -> bool:
    is_due = piece.pieces.size[other.n] > 0 and (piece.is_awake or other.is_awake)
    return is_due and piece.box(piece.speed + 1).meets(other.box(other.speed))


@kernel
def is_better_prober(piece: Piece, other: Piece) -> bool:
    """A ball, as it knows its circle; otherwise the one with fewer probes."""
    pieces = piece.pieces
    if (pieces.radius[piece.n] > 0.0) != (pieces.radius[other.n] > 0.0):
        return pieces.radius[piece.n] > 0.0
    return pieces.probe_count[piece.n] <= pieces.probe_count[other.n]


@kernel
def meet(grid: Grid, contacts: Contacts, piece: Piece, other: Piece) -> None:
    first = contacts.count
    if piece.pieces.radius[piece.n] > 0.0:
        list_ball_touches(grid, contacts, piece, other)
    else:
        list_touches(grid, contacts, piece, other)
        thin_out(contacts, first)
    for n in range(first, contacts.count):
        prepare_contact(contacts, n, piece, other)


@kernel
def list_touches(grid: Grid, contacts: Contacts, piece: Piece, other: Piece) -> None:
    near = ground_near(piece) if other.n == GROUND else other.homes
    # In the other's frame, a probe's place and velocity are both linear in its home.
    origin = other.home_of(piece.position)
    turn = other.to_home(piece.to_world(Vec(1.0, 0.0)))
    drift = other.to_home(
        piece.velocity.minus(other.velocity_at(piece.position.minus(other.position)))
    )
    spin, pivot = piece.pieces.spin[piece.n] - piece.pieces.spin[other.n], piece.pivot
    outline = outline_of(piece)
    for nth in range(piece.pieces.probe_count[piece.n]):
        edge = outline.probe(nth)
        arm = edge.home.minus(pivot).turned(turn.x, turn.y)
        home, velocity = origin.plus(arm), drift.plus(arm.square, spin)
        if not near.is_near_path(home, velocity):
            continue
        place = piece.place_of(edge.home)
        if other.n == GROUND:
            touch = touch_ground(grid, piece, edge, place, velocity)
        else:
            touch = first_touch(
                shape_of(grid, other), home, velocity, edge.normal.turned(turn.x, turn.y)
            )
            touch = Touch(other.to_world(touch.normal), touch.gap)
        add(contacts, place.plus(touch.normal, -0.5), touch)


@kernel
def along(contacts: Contacts, n: int, normal: Vec) -> float:
    return normal.cross(Vec(contacts.x[n], contacts.y[n]))


@kernel
def thin_out(contacts: Contacts, first: int) -> None:
    """Where two faces lie flat on each other, only the ends matter. The rest slow the solver."""
    for n in range(first, contacts.count):
        contacts.one[n] = Verdict.UNSEEN
    kept = first
    for n in range(first, contacts.count):
        if contacts.one[n] == Verdict.UNSEEN:
            judge_face(contacts, n)
        if contacts.one[n] == Verdict.NEEDED:
            contacts.x[kept], contacts.y[kept] = contacts.x[n], contacts.y[n]
            contacts.normal_x[kept], contacts.normal_y[kept] = normal_of(contacts, n)
            contacts.gap[kept], kept = contacts.gap[n], kept + 1
    contacts.count = kept


@kernel
def judge_face(contacts: Contacts, first: int) -> None:
    """All the contacts, from one on, that have its normal."""
    normal, low, high = normal_of(contacts, first), first, first
    for n in range(first, contacts.count):
        if contacts.one[n] == Verdict.UNSEEN and normal_of(contacts, n).dot(normal) > PARALLEL:
            contacts.one[n] = Verdict.IN_HAND
            low = n if along(contacts, n, normal) < along(contacts, low, normal) else low
            high = n if along(contacts, n, normal) > along(contacts, high, normal) else high
    start, width = (
        along(contacts, low, normal),
        along(contacts, high, normal) - along(contacts, low, normal),
    )
    slope = (contacts.gap[high] - contacts.gap[low]) / max(width, 1e-9)
    for n in range(first, contacts.count):
        if contacts.one[n] == Verdict.IN_HAND:
            expected = contacts.gap[low] + slope * (along(contacts, n, normal) - start)
            is_needed = n in (low, high) or contacts.gap[n] < expected - 0.02
            contacts.one[n] = Verdict.NEEDED if is_needed else Verdict.SPARE


@kernel
def touch_ground(grid: Grid, piece: Piece, edge: Probe, place: Vec, velocity: Vec) -> Touch:
    """Powder bears a slow piece from below. Any other way, it is pushed aside."""
    ground, outwards = Piece(piece.pieces, GROUND), piece.to_world(edge.normal)
    touch = first_touch(shape_of(grid, ground), place, velocity, outwards)
    x, y = math.floor(place.x), math.floor(place.y)
    if touch.gap > 0.1 and piece.velocity.y < DENTING_SPEED and inside(grid, x, y):
        here = site(grid, x, y)
        if Phase.POWDER in (here.phase, here.look(0, 1).phase):
            bed = first_touch(
                shape_of(grid, ground, has_powder=True), place, Vec(0.0, 0.0), outwards
            )
            if bed.normal.y < BEARING and bed.gap < touch.gap:
                return bed
    return touch


@kernel
def first_touch(shape: Shape, start: Vec, velocity: Vec, outwards: Vec) -> Touch:
    """Along a probe's path, in steps too short to miss a wall."""
    steps = int(velocity.length + 0.6)
    for step in range(steps + 1):
        point = start.plus(velocity, step / max(steps, 1))
        near = nearest(shape, point)
        if near.distance < FAR:
            touch = touch_of(shape, near, point, outwards)
            return Touch(touch.normal, touch.gap + start.minus(point).dot(touch.normal))
    return NO_TOUCH


@kernel
def touch_of(shape: Shape, near: Nearest, point: Vec, outwards: Vec) -> Touch:
    away = near.away if near.distance > 0.0 else point.minus(middle_of(near.x, near.y))
    slope = slope_at(shape, near.x, near.y, away)
    is_straight = outwards.dot(outwards) > 0.0
    if slope.before < 0:  # it is buried
        return Touch(outwards.times(-1.0), 0.0) if is_straight else NO_TOUCH
    if is_straight and abs(outwards.dot(slope.normal)) < ALIKE:
        # A corner is poking this face. A thin piece has one on each side.
        normal = outwards.times(1.0 if outwards.dot(away) > 0.0 else -1.0)
        if abs(away.cross(normal)) > 0.75:
            return NO_TOUCH
        return Touch(normal, near.away.dot(normal) - 0.5)
    return Touch(slope.normal, near.distance - 0.5)


@kernel
def prepare_contact(contacts: Contacts, n: int, piece: Piece, other: Piece) -> None:
    pieces, normal, place = piece.pieces, normal_of(contacts, n), Vec(contacts.x[n], contacts.y[n])
    arm, other_arm = place.minus(piece.position), place.minus(other.position)
    lever, other_lever = arm.cross(normal), other_arm.cross(normal)
    rub, other_rub = arm.dot(normal), other_arm.dot(normal)
    lightness = pieces.lightness[piece.n] + pieces.lightness[other.n] + 1e-12
    turnability, other_turnability = pieces.turnability[piece.n], pieces.turnability[other.n]
    contacts.normal_mass[n] = 1 / (
        lightness + turnability * lever * lever + other_turnability * other_lever * other_lever
    )
    contacts.rub_mass[n] = 1 / (
        lightness + turnability * rub * rub + other_turnability * other_rub * other_rub
    )
    contacts.one[n], contacts.other[n] = piece.n, other.n
    contacts.approach[n] = other.velocity_at(other_arm).minus(piece.velocity_at(arm)).dot(normal)
    contacts.blow[n] = (contacts.approach[n] + other.velocity.minus(piece.velocity).dot(normal)) / 2
    contacts.one_lever[n], contacts.other_lever[n] = lever, other_lever
    contacts.one_rub[n], contacts.other_rub[n] = rub, other_rub
    contacts.push[n], contacts.rub[n], contacts.most_push[n] = 0.0, 0.0, 0.0
