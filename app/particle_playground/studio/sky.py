"""The 3D sky: the same pool and update with a z axis, and rockets that launch themselves."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from ..common.forces import Forces
from ..common.shapes import Size
from ..kernel import Machine
from ..particles import shells, show
from ..particles.flight import flight
from ..particles.system import ParticleSystem
from ..render.perspective import GROUND_CELLS, Camera, SkyRenderer
from ..render.renderer import View
from ..simulation.props import Sound

CAPACITY = 64_000
LAUNCH_TICKS = 17


class Sky:
    """The ground is y = 0, and y runs down as it does in a world."""

    picture_changed = True

    def __init__(self, size: Size, seed: int = 1) -> None:
        machine = Machine()
        self.system = ParticleSystem(machine, CAPACITY, seed, None, lambda _: 0)
        self.camera = Camera()
        self.sounds: deque[Sound] = deque(maxlen=64)
        self._renderer = SkyRenderer(machine, self.system.pool, size)
        self._width, self._tick = size[0], 0

    def step(self, forces: Forces, pattern: str = "random") -> None:
        system = self.system
        if self._tick % LAUNCH_TICKS == 0:
            self._launch(forces, pattern)
        self._tick += 1
        system.fly(forces)
        np.copyto(system.live("age"), system.live("life"), where=system.live("y") > 0)
        for burst in system.recycle_and_spawn():
            self._hear(burst.sound, burst.x)

    def clear(self) -> None:
        self.system.clear()

    def _launch(self, forces: Forces, pattern: str) -> None:
        dice = self.system.dice
        if pattern not in shells.SHELLS:
            turn = self._tick // LAUNCH_TICKS  # every other one is grand, so the sky is never bare
            pattern = show.random_pattern(dice) if turn % 2 else show.GRAND[turn // 2 % 2]
        rocket = shells.rocket(pattern, *show.random_colors(dice))
        x, z = (dice.between(-0.55, 0.55) * GROUND_CELLS for _ in range(2))
        self.system.launch(rocket, flight(dice.between(140, 300), 90, forces), x=x, y=0, z=z)
        self._hear("whoosh", x)

    def _hear(self, name: str, x: float) -> None:
        self.sounds.append(Sound(name, self._width * (0.5 + 0.5 * x / GROUND_CELLS)))

    def draw(self, view: View) -> NDArray[np.uint8]:
        return self._renderer.draw(self.camera, view)
