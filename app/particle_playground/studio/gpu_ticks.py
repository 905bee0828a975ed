"""Decides whether the page's world is simulated on the GPU. See docs/gpu.md."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..kernel import GpuError, find_gpu
from ..world import World

if TYPE_CHECKING:
    from ..kernel.gpu.device import Gpu

SLOW_SECONDS = 0.012  # a quicker tick fits in a frame, and is left on the CPU
TRIAL_TICKS, TICKS_BETWEEN_TRIALS = 7, 900
ADVANTAGE = 0.9  # of the other's time, to be worth a change
CHECKED_TICKS = 3


def sample(gpu: "Gpu | None") -> World:
    """A few ticks of a small world in which every schedule has work, in a GPU's order."""
    world = World(64, 48, capacity=100)
    world.simulation.gpu = gpu
    world.matter.checker(True)
    for n, material in enumerate(("water", "sand", "wood", "fire", "smoke")):
        world.fill(material, 12 * n, 24 - 12 * (n == 1), 12, 24)
    world.stir(6, 36, 60, -30)
    world.step(CHECKED_TICKS)
    return world


class GpuTicks:
    def __init__(self) -> None:
        self.note = ""  # why it is not used, for the visitor
        self._setting = "auto"
        self._gpu: Gpu | None = None
        self._is_checked = self._is_chosen = False
        self._times: list[float] = []  # of the ticks since the last change
        self._to_beat: float | None = None  # in a trial: a tick's time before it
        self._due = TRIAL_TICKS

    def follow(self, world: World, setting: str, times: Sequence[float]) -> None:
        """After each frame, with its ticks' times. A script's own choice of the GPU stands."""
        if setting != self._setting:
            self._setting, self.note = setting, ""
            self._choose(world, False, due=TRIAL_TICKS)
        try:
            if world.simulation.gpu and world.simulation.gpu.failure:
                raise GpuError(f"The GPU has failed: {world.simulation.gpu.failure}")
            if setting == "on" and not (self.note or self._is_chosen):
                self._is_chosen = self._is_fit()
            elif setting == "auto" and not self.note and (self._is_chosen or not world.gpu):
                self._compare(world, times)
        except GpuError as error:
            reason = str(error).rstrip(".")
            self.note = f"{reason[0].upper()}{reason[1:]}. The CPU is used instead."
            self._choose(world, False, due=TRIAL_TICKS)
        if self._is_chosen and not world.gpu:  # a world that has just been opened, too
            world.simulation.gpu = self._gpu

    def _choose(self, world: World, is_chosen: bool, due: int) -> None:
        self._is_chosen, self._times, self._due, self._to_beat = is_chosen, [], due, None
        world.simulation.gpu = self._gpu if is_chosen else None

    def _compare(self, world: World, times: Sequence[float]) -> None:
        """Now and then a few ticks are taken the other way, and the quicker way is kept."""
        self._times += times
        if len(self._times) < self._due or (self._gpu and self._gpu.is_compiling):
            del self._times[: -self._due]
            return
        usual = sorted(self._times[-TRIAL_TICKS:])[TRIAL_TICKS // 2]
        if self._to_beat is not None:
            is_better = usual < ADVANTAGE * self._to_beat
            self._choose(world, self._is_chosen == is_better, TICKS_BETWEEN_TRIALS)
        elif self._is_chosen or (usual > SLOW_SECONDS and self._is_fit()):
            self._choose(world, not self._is_chosen, TRIAL_TICKS)
            self._to_beat = usual
        else:
            self._times, self._due = [], TRIAL_TICKS

    def _is_fit(self) -> bool:
        """False while its shaders are being compiled, which the browser does in the background."""
        if (gpu := find_gpu()) is not self._gpu:
            self._gpu, self._is_checked = gpu, False
        if gpu.is_software and self._setting != "on":
            raise GpuError("the GPU is only software")
        if self._is_checked or gpu.is_compiling:
            return self._is_checked
        tried = sample(gpu)
        if gpu.is_compiling:
            return False
        offloader = tried.simulation.machine.offloader
        if not offloader or offloader.left or tried.save() != sample(None).save():
            raise GpuError("the GPU has given a wrong answer")
        self._is_checked = True
        return True
