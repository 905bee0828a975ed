"""Draws the 3D sky through a camera that orbits a point above the ground."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common import checks
from ..common.chance import scramble
from ..common.colors import rgb
from ..common.shapes import Size
from ..kernel import Bits, Machine, Packed, State, entry, kernel
from ..particles.particle import Particle
from ..particles.pool import Flag, Pool
from .blots import spread_wide_glows
from .brushes import Ink, speck, tail
from .frame import Frame, Point, new_frame, rgba
from .looks import night_sky
from .pixels import OPAQUE, dim
from .renderer import View
from .sprites import Placement, draw_sprite, is_speck, speck_light
from .surfaces import STARLIGHT

GROUND_CELLS, GRID_CELLS = 400, 40  # the ground reaches this far from the middle, in such squares
TARGET_HEIGHT, EYE_HEIGHT, NEAREST_CELLS = 170.0, 4.0, 12.0
DISTANCES = 40.0, 1600.0
STEEPEST = math.pi / 2
GRID_COLOR, LARGEST_ZOOM = rgb(88, 136, 192), 4.0
STARS, STAR_CELLS = 1500, 1e6
SEGMENT_CELLS = 10
SOON_SECONDS = 0.01  # where a particle will be by then gives its velocity on the screen
MOST_PIXELS = 1280 * 800


@dataclass
class Camera:
    yaw: float = 0.4
    pitch: float = -0.1  # radians above the target; negative looks up at it
    distance: float = 600.0

    def turn(self, across: float, up: float, zoom: float) -> None:
        across, up = checks.number("across", across), checks.number("up", up)
        zoom = checks.number("zoom", zoom, 1e-9, 1e9)
        self.yaw = (self.yaw + across) % math.tau
        self.pitch = min(max(self.pitch + up, -STEEPEST), STEEPEST)
        self.distance = min(max(self.distance / zoom, DISTANCES[0]), DISTANCES[1])


class Lens(State):
    """A camera as kernels see it."""

    yaw_sine: float
    yaw_cosine: float
    pitch_sine: float
    pitch_cosine: float
    distance: float
    focal_pixels: float

    def aim(self, camera: Camera) -> None:
        """The eye slides in rather than go under the ground, and so gets right below a burst."""
        self.yaw_sine, self.yaw_cosine = math.sin(camera.yaw), math.cos(camera.yaw)
        self.pitch_sine, self.pitch_cosine = math.sin(camera.pitch), math.cos(camera.pitch)
        room = (TARGET_HEIGHT - EYE_HEIGHT) / -self.pitch_sine if camera.pitch < 0 else math.inf
        self.distance = min(camera.distance, room * min(camera.distance / Camera.distance, 1))


class Projected(NamedTuple):
    """Where a point in the sky falls in the frame."""

    point: Point
    zoom: float  # pixels a cell, at its distance
    is_ahead: bool  # of the eye

    def shows_in(self, frame: Frame) -> bool:
        return self.is_ahead and self.point.is_in(frame)


class StarRoll(Packed):
    """One roll places a star."""

    x = Bits(0, 10)
    y = Bits(10, 10)
    z = Bits(20, 10)


@kernel
def project(lens: Lens, frame: Frame, x: float, y: float, z: float) -> Projected:
    right = x * lens.yaw_cosine - z * lens.yaw_sine
    ahead = x * lens.yaw_sine + z * lens.yaw_cosine
    below = y + TARGET_HEIGHT
    down = below * lens.pitch_cosine - ahead * lens.pitch_sine
    away = ahead * lens.pitch_cosine + below * lens.pitch_sine + lens.distance
    zoom = lens.focal_pixels / max(away, NEAREST_CELLS)
    point = Point(right * zoom + frame.width * 0.5, down * zoom + frame.height * 0.5)
    return Projected(point, zoom, away > NEAREST_CELLS)


@entry
def draw_projected(frame: Frame, pool: Pool, lens: Lens) -> None:
    frame.halos, frame.area = 0, 0.0
    for i in range(pool.count):
        particle = Particle(pool, i)
        seen = project(lens, frame, particle.x, particle.y, particle.z)
        if not seen.shows_in(frame):
            continue
        zoom = min(seen.zoom, LARGEST_ZOOM)
        if is_speck(particle, min(zoom, 2.0)):  # trails stay fine, however near they come
            speck(frame, seen.point, speck_light(particle, min(zoom * 1.3, 2.0)))
        else:
            velocity = screen_velocity(lens, frame, particle, seen.point)
            draw_sprite(frame, particle, Placement(seen.point, velocity, zoom))
    spread_wide_glows(frame)


@kernel
def screen_velocity(lens: Lens, frame: Frame, particle: Particle, now: Point) -> Point:
    x, y = particle.x + particle.vx * SOON_SECONDS, particle.y + particle.vy * SOON_SECONDS
    soon = project(lens, frame, x, y, particle.z + particle.vz * SOON_SECONDS).point
    return Point((soon.x - now.x) / SOON_SECONDS, (soon.y - now.y) / SOON_SECONDS)


@entry
def draw_reflected(frame: Frame, pool: Pool, lens: Lens) -> None:
    """The ground is wet, and smears each light downwards."""
    for i in range(pool.count):
        particle = Particle(pool, i)
        if not particle.has(Flag.SHINES):
            continue
        seen = project(lens, frame, particle.x, -0.35 * particle.y, particle.z)
        if seen.shows_in(frame):
            look = particle.look
            tail(frame, seen.point, Point(0.0, 7.0), Ink(look.color, 0.2 * look.opacity, adds=True))


@kernel
def draw_segment(frame: Frame, lens: Lens, x: int, z: int, dx: int = 0, dz: int = 0) -> None:
    """A piece of a grid line, fainter the further it lies from the middle."""
    start = project(lens, frame, float(x), 0.0, float(z))
    end = project(lens, frame, float(x + dx), 0.0, float(z + dz))
    if not (start.is_ahead and end.is_ahead):
        return
    left, top = start.point
    across, down = end.point.x - left, end.point.y - top
    pixels = min(max(abs(across), abs(down)), 4096.0)
    steps = int(pixels) + 1
    share = max(1.05 - (x * x + z * z) / (GROUND_CELLS * GROUND_CELLS), 0.0) * pixels / steps
    light = dim(GRID_COLOR, int(share * 120.0))
    for step in range(steps):
        speck(frame, Point(left + across * step / steps, top + down * step / steps), light)


@entry
def draw_backdrop(frame: Frame, lens: Lens) -> None:
    for line in range(-GROUND_CELLS, GROUND_CELLS + 1, GRID_CELLS):
        for along in range(-GROUND_CELLS, GROUND_CELLS, SEGMENT_CELLS):
            draw_segment(frame, lens, line, along, dz=SEGMENT_CELLS)
            draw_segment(frame, lens, along, line, dx=SEGMENT_CELLS)
    for star in range(STARS):
        roll = StarRoll(scramble(scramble(star + 1)))
        x, y, z = roll.x / 512 - 1.0, roll.y / -1024, roll.z / 512 - 1.0
        seen = project(lens, frame, x * STAR_CELLS, y * STAR_CELLS, z * STAR_CELLS)
        if seen.shows_in(frame):
            speck(frame, seen.point, dim(STARLIGHT, 30 + star % 190))


class SkyRenderer:
    def __init__(self, machine: Machine, pool: Pool, size: Size) -> None:
        self._run, self._pool = machine.run, pool
        scale = min(2, math.sqrt(MOST_PIXELS / math.prod(size)))
        width, height = (max(round(side * scale), 1) for side in size)
        self._frame = new_frame(machine, width, height, patch=max(width, height))
        self._pixels = np.asarray(self._frame.pixels).reshape(height, width)
        self._backdrop = np.empty_like(self._pixels)
        self._backdrop_for: Camera | None = None
        self._lens = Lens(machine)
        self._lens.focal_pixels = 0.95 * math.sqrt(width * height)

    def _aim(self, camera: Camera) -> None:
        """The night is palest at the horizon, and the ground below it dark."""
        self._lens.aim(camera)
        height, width = self._pixels.shape
        dip = camera.pitch + np.arctan((np.arange(height) - height / 2) / self._lens.focal_pixels)
        rows = night_sky(0.1 + 0.75 * np.exp(np.minimum(3 * dip, -14 * dip))) | OPAQUE
        self._pixels[:] = np.tile(rows, math.ceil(width / 4))[:, :width]
        self._run(draw_backdrop, self._frame, self._lens)
        self._backdrop[:], self._backdrop_for = self._pixels, replace(camera)

    def draw(self, camera: Camera, view: View) -> NDArray[np.uint8]:
        if camera != self._backdrop_for:
            self._aim(camera)
        self._pixels[:] = self._backdrop
        self._frame.is_gentle, self._frame.haste = view.gentle, view.haste
        if view.glow:
            self._run(draw_reflected, self._frame, self._pool, self._lens)
        self._run(draw_projected, self._frame, self._pool, self._lens)
        return rgba(self._frame)
