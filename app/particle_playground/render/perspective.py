"""Draws the 3D sky through a camera that orbits a point above the ground."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..chance import scramble
from ..kernel import Machine, State, entry, kernel
from ..particles.pool import Flag, Pool, color_of, flags_of, opacity_of, share_lived
from ..shapes import Size
from .brushes import speck, tail
from .looks import night_sky
from .pixels import OPAQUE, Frame, dim, new_frame, rgba
from .renderer import View
from .shading import STARLIGHT
from .sprites import draw_sprite, is_speck, spark_light

GROUND_CELLS, GRID_CELLS = 400, 40  # the ground reaches this far from the middle, in such squares
TARGET_HEIGHT, EYE_HEIGHT, NEAREST_CELLS = 170.0, 4.0, 12.0
DISTANCES = 40.0, 1600.0
STEEPEST = math.pi / 2
GRID_COLOR, LARGEST_ZOOM = 0xC08858, 4.0
STARS, STAR_CELLS = 1500, 1e6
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
    """A camera as kernels see it, and where the last point that it projected fell."""

    yaw_sine: float
    yaw_cosine: float
    pitch_sine: float
    pitch_cosine: float
    distance: float
    focal_pixels: float

    x: float
    y: float
    zoom: float  # pixels a cell, at that point's distance

    def aim(self, camera: Camera) -> None:
        """The eye slides in rather than go under the ground, and so gets right below a burst."""
        self.yaw_sine, self.yaw_cosine = math.sin(camera.yaw), math.cos(camera.yaw)
        self.pitch_sine, self.pitch_cosine = math.sin(camera.pitch), math.cos(camera.pitch)
        room = (TARGET_HEIGHT - EYE_HEIGHT) / -self.pitch_sine if camera.pitch < 0 else math.inf
        self.distance = min(camera.distance, room * min(camera.distance / Camera.distance, 1))


@kernel
def project(lens: Lens, frame: Frame, x: float, y: float, z: float) -> bool:
    """Returns whether the point is in front of the eye."""
    right = x * lens.yaw_cosine - z * lens.yaw_sine
    ahead = x * lens.yaw_sine + z * lens.yaw_cosine
    down = y + TARGET_HEIGHT
    away = ahead * lens.pitch_cosine + down * lens.pitch_sine + lens.distance
    zoom = lens.focal_pixels / max(away, NEAREST_CELLS)
    lens.x = right * zoom + frame.width * 0.5
    lens.y = (down * lens.pitch_cosine - ahead * lens.pitch_sine) * zoom + frame.height * 0.5
    lens.zoom = zoom
    return away > NEAREST_CELLS


@kernel
def in_view(lens: Lens, frame: Frame, x: float, y: float, z: float) -> bool:
    ahead = project(lens, frame, x, y, z)
    return ahead and 0.0 <= lens.x < frame.width and 0.0 <= lens.y < frame.height


@entry
def draw_projected(frame: Frame, pool: Pool, lens: Lens) -> None:
    frame.halos = 0
    frame.area = 0.0
    for i in range(pool.count):
        if not in_view(lens, frame, pool.x[i], pool.y[i], pool.z[i]):
            continue
        x = lens.x
        y = lens.y
        zoom = min(lens.zoom, LARGEST_ZOOM)
        if is_speck(pool, i, min(zoom, 2.0)):  # trails stay fine, however near they come
            speck(frame, x, y, spark_light(pool, i, min(zoom * 1.3, 2.0)))
            continue
        soon = 0.01  # seconds: where it will be then gives its velocity on the screen
        later_x = pool.x[i] + pool.vx[i] * soon
        project(lens, frame, later_x, pool.y[i] + pool.vy[i] * soon, pool.z[i] + pool.vz[i] * soon)
        draw_sprite(frame, pool, i, x, y, (lens.x - x) / soon, (lens.y - y) / soon, zoom)


@entry
def draw_reflected(frame: Frame, pool: Pool, lens: Lens) -> None:
    """The ground is wet, and smears each light downwards."""
    for i in range(pool.count):
        shines = flags_of(pool, i) & Flag.SHINES != 0
        if shines and in_view(lens, frame, pool.x[i], -0.35 * pool.y[i], pool.z[i]):
            lived = share_lived(pool, i)
            share = 0.2 * opacity_of(pool, i, lived)
            tail(frame, lens.x, lens.y, 0.0, 7.0, color_of(pool, i, lived), share, True)


@kernel
def draw_segment(frame: Frame, lens: Lens, x: float, z: float, dx: float, dz: float) -> None:
    """A piece of a grid line, fainter the further it lies from the middle."""
    if not project(lens, frame, x + dx, 0.0, z + dz):
        return
    end_x = lens.x
    end_y = lens.y
    if not project(lens, frame, x, 0.0, z):
        return
    pixels = min(max(abs(end_x - lens.x), abs(end_y - lens.y)), 4096.0)
    steps = int(pixels) + 1
    share = max(1.05 - (x * x + z * z) / (GROUND_CELLS * GROUND_CELLS), 0.0) * pixels / steps
    for step in range(steps):
        at_x = lens.x + (end_x - lens.x) * step / steps
        at_y = lens.y + (end_y - lens.y) * step / steps
        speck(frame, at_x, at_y, dim(GRID_COLOR, int(share * 120.0)))


@entry
def draw_backdrop(frame: Frame, lens: Lens) -> None:
    for line in range(-GROUND_CELLS, GROUND_CELLS + 1, GRID_CELLS):
        for along in range(-GROUND_CELLS, GROUND_CELLS, 10):
            draw_segment(frame, lens, float(line), float(along), 0.0, 10.0)
            draw_segment(frame, lens, float(along), float(line), 10.0, 0.0)
    for star in range(STARS):
        roll = scramble(scramble(star + 1))
        x = ((roll & 1023) / 512 - 1.0) * STAR_CELLS
        y = (roll >> 10 & 1023) / -1024 * STAR_CELLS
        z = ((roll >> 20 & 1023) / 512 - 1.0) * STAR_CELLS
        if in_view(lens, frame, x, y, z):
            speck(frame, lens.x, lens.y, dim(STARLIGHT, 30 + star % 190))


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
