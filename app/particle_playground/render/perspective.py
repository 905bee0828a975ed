"""Draws the 3D sky through a camera that orbits a point above the ground."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..colors import ramp
from ..kernel import F32, Machine, State, kernel
from ..particles.pool import Pool
from ..particles.system import ParticleSystem
from ..shapes import Size
from .looks import SKY
from .pixels import OPAQUE, Frame, add, dim, new_frame, rgba
from .renderer import View
from .sprites import draw_particle

GROUND_CELLS, GRID_CELLS = 400, 40  # the ground reaches this far from the middle, in such squares
TARGET_HEIGHT, EYE_HEIGHT, NEAREST_CELLS = 170.0, 4.0, 12.0
DISTANCES = 40.0, 1600.0
STEEPEST = math.pi / 2
GRID_COLOR, LARGEST_ZOOM = 0xC08858, 7.0
Numbers = NDArray[Any]


@dataclass
class Camera:
    yaw: float = 0.4
    pitch: float = -0.12  # radians above the target; negative looks up at it
    distance: float = 560.0

    def turn(self, across: float, up: float, zoom: float) -> None:
        self.yaw = (self.yaw + across) % math.tau
        self.pitch = min(max(self.pitch + up, -STEEPEST), STEEPEST)
        self.distance = min(max(self.distance / zoom, DISTANCES[0]), DISTANCES[1])

    def look(self, x: Numbers, y: Numbers, z: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Right, down and away from the eye, which slides in rather than go under the ground."""
        sine, cosine = math.sin(self.pitch), math.cos(self.pitch)
        room = (TARGET_HEIGHT - EYE_HEIGHT) / -sine if sine < 0 else math.inf
        right = x * math.cos(self.yaw) - z * math.sin(self.yaw)
        ahead = x * math.sin(self.yaw) + z * math.cos(self.yaw)
        down = y + TARGET_HEIGHT
        away = ahead * cosine + down * sine + min(self.distance, room)
        return right, down * cosine - ahead * sine, away


class Projection(State):
    x: F32
    y: F32
    zoom: F32  # pixels a cell, at each particle's distance; 0 if it is behind the eye


@kernel
def draw_projected(frame: Frame, pool: Pool, seen: Projection, gently: bool) -> None:
    for i in range(pool.count):
        x = seen.x[i]
        y = seen.y[i]
        if seen.zoom[i] > 0.0 and 0.0 <= x < frame.width and 0.0 <= y < frame.height:
            draw_particle(frame, pool, i, x, y, min(seen.zoom[i] * 1.15, LARGEST_ZOOM), gently)


@kernel
def draw_ground(frame: Frame, seen: Projection, lines: int, points: int) -> None:
    """Join the projected points of each grid line, fading towards its ends."""
    for line in range(lines):
        for n in range(points - 1):
            at = line * points + n
            if seen.zoom[at] == 0.0 or seen.zoom[at + 1] == 0.0:
                continue
            dx = seen.x[at + 1] - seen.x[at]
            dy = seen.y[at + 1] - seen.y[at]
            steps = int(min(max(abs(dx), abs(dy)), 4096.0)) + 1
            off_x = (2 * n + 1) / (points - 1) - 1.0
            off_y = 2 * (line % (lines // 2)) / (lines // 2 - 1) - 1.0
            share = max(1.05 - off_x * off_x - off_y * off_y, 0.0) * 120.0
            share *= max(abs(dx), abs(dy)) / steps
            for step in range(steps):
                splat(frame, seen.x[at] + dx * step / steps, seen.y[at] + dy * step / steps, share)


@kernel
def splat(frame: Frame, x: float, y: float, share: float) -> None:
    if 0.0 <= x < frame.width - 1 and 0.0 <= y < frame.height - 1:
        for corner in range(4):
            across = x - int(x) if corner & 1 else 1.0 - x + int(x)
            down = y - int(y) if corner & 2 else 1.0 - y + int(y)
            at = (int(y) + (corner >> 1)) * frame.width + int(x) + (corner & 1)
            light = dim(GRID_COLOR, int(share * across * down))
            frame.pixels[at] = add(frame.pixels[at], light) | OPAQUE


class SkyRenderer:
    def __init__(self, machine: Machine, system: ParticleSystem, size: Size) -> None:
        self._run, self._system = machine.run, system
        scale = min(2, math.sqrt(1280 * 800 / math.prod(size)))
        width, height = (max(round(side * scale), 1) for side in size)
        self._frame = new_frame(machine, width, height, patch=max(width, height))
        self._pixels = np.asarray(self._frame.pixels).reshape(height, width)
        self._backdrop = np.empty_like(self._pixels)
        self._backdrop_for: Camera | None = None
        self._seen = Projection(machine)
        self._places = [
            self._seen.allocate(name, system.pool.capacity) for name in Projection.fields
        ]

    def _project(self, camera: Camera, x: Numbers, y: Numbers, z: Numbers) -> None:
        right, down, away = camera.look(x, y, z)
        height, width = self._pixels.shape
        seen_x, seen_y, zoom = (column[: len(x)] for column in self._places)
        np.divide(0.95 * math.sqrt(width * height), np.maximum(away, NEAREST_CELLS), out=zoom)
        seen_x[:], seen_y[:] = right * zoom + width / 2, down * zoom + height / 2
        zoom *= away > NEAREST_CELLS

    def _draw_backdrop(self, camera: Camera) -> None:
        self._pixels[:] = ramp(SKY[:3], len(self._pixels))[:, None] | OPAQUE
        lines = np.arange(-GROUND_CELLS, GROUND_CELLS + 1, GRID_CELLS)
        along, across = np.meshgrid(np.linspace(-GROUND_CELLS, GROUND_CELLS, 81), lines)
        x, z = np.concatenate([along, across]).ravel(), np.concatenate([across, along]).ravel()
        self._project(camera, x, np.zeros_like(x), z)
        self._run(draw_ground, self._frame, self._seen, 2 * len(lines), along.shape[1])
        self._backdrop[:], self._backdrop_for = self._pixels, Camera(**vars(camera))

    def draw(self, camera: Camera, view: View) -> NDArray[np.uint8]:
        if camera != self._backdrop_for:
            self._draw_backdrop(camera)
        self._pixels[:] = self._backdrop
        self._project(camera, *map(self._system.live, "xyz"))
        self._run(draw_projected, self._frame, self._system.pool, self._seen, view.gentle)
        return rgba(self._frame)
