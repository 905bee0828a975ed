"""The pieces' memory. Lengths are in cells, times in ticks, and angles in radians, clockwise.

Each cell of a piece has a *home*: where it lay when it came loose. A piece's pose takes homes to
places in the world. Piece 0 stands for the ground, which never moves.
"""

import math
from typing import NamedTuple

from ..common.portable_math import cos, sin
from ..kernel import F64, I32, State, kernel

MOST_PIECES, LARGEST_PIECE = 500, 32768
GROUND = 0
FASTEST, FASTEST_SPIN = 6.0, 0.5
REST_TICKS = 40  # of calm, after which it sleeps

# All that lasts from tick to tick, but for the grid's planes `piece` and `home`.
WHOLE_COLUMNS = (
    *("size", "calm", "tired_until", "surroundings", "hinge"),
    *("left", "top", "right", "bottom"),
)
REAL_COLUMNS = (
    *("x", "y", "angle", "vx", "vy", "spin", "rest_x", "rest_y", "rest_angle"),
    *("haunt_x", "haunt_y", "haunt_angle"),
    *("pivot_x", "pivot_y", "middle_x", "middle_y", "mass", "inertia", "reach", "radius"),
)


class Pieces(State):
    count: int
    end: int  # no piece has this number, or a higher one
    any_moving: int
    is_stale: int  # whether even those in sleeping tiles must be looked over
    has_broken: int
    has_spilt: int  # one has lost cells over an open edge in this tick
    gravity: float
    waves: I32  # the air's, by block

    size: I32  # in cells; 0 if the number is free
    calm: I32  # ticks for which it has stayed near its rest pose
    tired_until: I32  # the tick by which stillness would have made up for its fidgeting
    surroundings: I32  # a hash of them, as they were when it came to rest
    hinge: I32  # the place that it is pinned to, or 0
    left: I32  # the box round its homes
    top: I32
    right: I32
    bottom: I32
    x: F64  # where its pivot is
    y: F64
    angle: F64
    vx: F64
    vy: F64
    spin: F64
    rest_x: F64
    rest_y: F64
    rest_angle: F64
    haunt_x: F64  # the pose that it fidgets about
    haunt_y: F64
    haunt_angle: F64
    pivot_x: F64  # the home that it turns about: its middle, or its hinge
    pivot_y: F64
    middle_x: F64  # of its mass
    middle_y: F64
    mass: F64  # the sum of its cells' densities
    inertia: F64
    reach: F64  # from its pivot to its farthest corner
    radius: F64  # of the circle that it stands for, or 0

    # Each piece has a map in the store, from homes to places or 0, and after that its probes.
    store: I32
    store_size: int
    store_end: int
    map_start: I32
    map_room: I32
    map_left: I32
    map_top: I32
    map_width: I32
    map_height: I32
    probe_count: I32

    # Worked out afresh in each tick.
    cos: F64
    sin: F64
    ax: F64
    ay: F64
    twist: F64  # what its spin gains
    lightness: F64  # the inverse of its mass, and 0 if it cannot move
    turnability: F64  # likewise, of its inertia
    motor: F64  # the spin that its hinge drives it at
    was_vx: F64  # before its contacts
    was_vy: F64
    was_spin: F64
    dx: F64  # how far it has gone
    dy: F64
    turn: F64
    surveyed: F64  # how far it can go before the next five say nothing
    ground_left: I32
    ground_top: I32
    ground_right: I32
    ground_bottom: I32
    is_among_loose: I32
    is_in_current: I32
    afloat: I32  # how many of its rows are in liquid
    shock: F64  # the speed that its hardest contact took from it
    shock_at: I32

    hinges: I32
    hinge_spins: F64
    hinge_brakes: I32  # a motor without power holds still
    hinge_count: int

    held: int  # the piece that a hand holds
    grip_x: float  # by this home
    grip_y: float
    hand_x: float
    hand_y: float

    # For searches through the grid.
    serial: int
    seen: I32  # by place, so that it never needs clearing
    queue: I32
    found: I32  # the places that are to be a piece
    cracked: I32
    cracked_count: int


class Vec(NamedTuple):
    x: float
    y: float

    def plus(self, other: "Vec", times: float = 1.0) -> "Vec":
        return Vec(self.x + other.x * times, self.y + other.y * times)

    def minus(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y)

    def times(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor)

    def dot(self, other: "Vec") -> float:
        return self.x * other.x + self.y * other.y

    def cross(self, other: "Vec") -> float:
        return self.x * other.y - self.y * other.x

    def turned(self, cosine: float, sine: float) -> "Vec":
        return Vec(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)

    @property
    def square(self) -> "Vec":
        """A quarter turn on."""
        return Vec(-self.y, self.x)

    @property
    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    @property
    def unit(self) -> "Vec":
        return self.times(1 / max(self.length, 1e-9))


class Box(NamedTuple):
    left: int
    top: int
    right: int  # just beyond it, as `bottom` is
    bottom: int

    @property
    def is_empty(self) -> bool:
        return self.right <= self.left

    def meets(self, other: "Box") -> bool:
        is_level = self.top < other.bottom and other.top < self.bottom
        return is_level and self.left < other.right and other.left < self.right

    def is_near_path(self, start: Vec, path: Vec) -> bool:
        """False if it is surely a cell or more from every point on the way."""
        return (
            start.y + max(path.y, 0.0) > self.top - 1
            and start.y + min(path.y, 0.0) < self.bottom + 1
            and start.x + max(path.x, 0.0) > self.left - 1
            and start.x + min(path.x, 0.0) < self.right + 1
        )


class Piece(NamedTuple):
    pieces: Pieces
    n: int

    @property
    def position(self) -> Vec:
        return Vec(self.pieces.x[self.n], self.pieces.y[self.n])

    @property
    def pivot(self) -> Vec:
        return Vec(self.pieces.pivot_x[self.n], self.pieces.pivot_y[self.n])

    @property
    def middle(self) -> Vec:
        """Where the middle of its mass is."""
        return self.place_of(Vec(self.pieces.middle_x[self.n], self.pieces.middle_y[self.n]))

    @property
    def velocity(self) -> Vec:
        return Vec(self.pieces.vx[self.n], self.pieces.vy[self.n])

    @property
    def speed(self) -> float:
        """At most, of any of its cells."""
        return self.velocity.length + abs(self.pieces.spin[self.n]) * self.pieces.reach[self.n]

    @property
    def is_awake(self) -> bool:
        return self.pieces.size[self.n] > 0 and self.pieces.calm[self.n] < REST_TICKS

    @property
    def is_braked(self) -> bool:
        pieces, found = self.pieces, False
        if pieces.hinge[self.n]:
            for nth in range(pieces.hinge_count):
                found |= pieces.hinges[nth] == pieces.hinge[self.n] and pieces.hinge_brakes[nth] > 0
        return found

    def wake(self) -> None:
        self.pieces.calm[self.n], self.pieces.any_moving = (
            min(self.pieces.calm[self.n], REST_TICKS // 2),
            1,
        )

    def face(self, angle: float) -> None:
        self.pieces.angle[self.n] = angle
        self.pieces.cos[self.n], self.pieces.sin[self.n] = cos(angle), sin(angle)

    def to_world(self, way: Vec) -> Vec:
        return way.turned(self.pieces.cos[self.n], self.pieces.sin[self.n])

    def to_home(self, way: Vec) -> Vec:
        return way.turned(self.pieces.cos[self.n], -self.pieces.sin[self.n])

    def place_of(self, home: Vec) -> Vec:
        return self.position.plus(self.to_world(home.minus(self.pivot)))

    def home_of(self, place: Vec) -> Vec:
        return self.pivot.plus(self.to_home(place.minus(self.position)))

    def velocity_at(self, arm: Vec) -> Vec:
        return self.velocity.plus(arm.square, self.pieces.spin[self.n])

    def set_velocity(self, velocity: Vec, spin: float) -> None:
        self.pieces.vx[self.n], self.pieces.vy[self.n], self.pieces.spin[self.n] = (
            velocity.x,
            velocity.y,
            spin,
        )

    def slow(self, share: float) -> None:
        self.set_velocity(self.velocity.times(share), self.pieces.spin[self.n] * share)

    def knock(self, impulse: Vec, place: Vec) -> None:
        """From outside the solver."""
        share = 0.0 if self.pieces.hinge[self.n] else 1 / self.pieces.mass[self.n]
        turning = place.minus(self.position).cross(impulse) / self.pieces.inertia[self.n]
        self.set_velocity(self.velocity.plus(impulse, share), self.pieces.spin[self.n] + turning)
        self.keep_to_limits()
        self.wake()

    def keep_to_limits(self) -> None:
        most = min(FASTEST / self.pieces.reach[self.n], FASTEST_SPIN)
        spin = min(max(self.pieces.spin[self.n], -most), most)
        self.set_velocity(self.velocity.times(FASTEST / max(self.velocity.length, FASTEST)), spin)

    @property
    def homes(self) -> Box:
        pieces, n = self
        return Box(pieces.left[n], pieces.top[n], pieces.right[n], pieces.bottom[n])

    def box(self, margin: float) -> Box:
        """Round where it is."""
        left, top, right, bottom = self.homes
        middle = self.place_of(Vec((left + right) / 2, (top + bottom) / 2))
        cosine, sine = abs(self.pieces.cos[self.n]), abs(self.pieces.sin[self.n])
        across = (cosine * (right - left) + sine * (bottom - top)) / 2 + margin
        down = (sine * (right - left) + cosine * (bottom - top)) / 2 + margin
        x, y = middle
        left, top = math.floor(x - across), math.floor(y - down)
        return Box(left, top, math.floor(x + across) + 1, math.floor(y + down) + 1)


@kernel
def middle_of(x: int, y: int) -> Vec:
    return Vec(x + 0.5, y + 0.5)


@kernel
def new_mark(pieces: Pieces) -> int:
    pieces.serial += 1
    return pieces.serial
