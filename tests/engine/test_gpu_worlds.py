"""A world on a GPU equals one that the CPU runs in the same order, bit for bit."""

import subprocess
import sys

import pytest

from gauges import NAMES, small
from monkey import Monkey
from particle_playground import World
from particle_playground.editing import History, resized
from particle_playground.grid.state import Grid
from particle_playground.kernel import kernel
from particle_playground.rules import running
from particle_playground.rules.examples import TITLES, example
from particle_playground.rules.sweep import Rules
from particle_playground.rules.turn import Turn
from particle_playground.scenes import open_scene
from particle_playground.studio import gpu_ticks
from test_grid_properties import assert_twins

pytestmark = pytest.mark.usefixtures("gpu")
ABSENT_BACKEND = "Metal" if sys.platform == "win32" else "D3D12"


@kernel
def do_nothing(grid: Grid, turn: Turn, rules: Rules) -> None:
    return


def with_oracle(world):
    oracle = World.load(world.save())
    oracle.matter.checker(True)
    world.gpu = True
    return world, oracle


def assert_all_was_on_the_gpu(world):
    offloader = world.simulation.machine.offloader
    assert (offloader.gpu.failure, offloader.left) == (None, 0)
    assert offloader.taken


@pytest.mark.parametrize("seed", range(4))
def test_random_worlds_agree(seed):
    twins = with_oracle(small(90, 70, seed))
    for world in twins:
        world.breakable = seed % 2 == 1
    assert_twins(twins, seed, first_edits=60, rounds=8, most_ticks=6)
    assert_all_was_on_the_gpu(twins[0])


def test_every_material_beside_every_other_agrees():
    world = small(len(NAMES) * 2, 70)
    for n, name in enumerate(NAMES * 35):
        world.fill(name, n * (1 + n // len(NAMES)) % len(NAMES) * 2, n // len(NAMES) * 2, 2, 2)
    for each in (twins := with_oracle(world)):
        each.step(20)
    assert twins[0].save() == twins[1].save()
    assert_all_was_on_the_gpu(world)


@pytest.mark.parametrize(("name", "ticks"), [("volcano", 240), ("diving-bell", 60), ("boats", 90)])
def test_whole_scenes_agree(name, ticks):
    world = open_scene(name)
    world.step(ticks)
    for each in (twins := with_oracle(world)):
        each.step(4)
    assert twins[0].save() == twins[1].save()
    assert_all_was_on_the_gpu(world)


@pytest.mark.parametrize("titles", [TITLES, ["life"]], ids=["in stacks", "in squares"])
def test_own_rules_agree(titles):
    world = small(24 * len(titles) + 24, 48)
    for n, title in enumerate(titles):
        for name in world.define(example(title)):
            world.paint(name, 24 * n + 12, 30, 5)
    world.fill("water", 0, 38, world.width, 10)
    for each in (twins := with_oracle(world)):
        each.step(12)
    assert twins[0].save() == twins[1].save()
    assert_all_was_on_the_gpu(world)


def test_a_rule_that_moves_is_not_left_to_the_cpu(monkeypatch):
    monkeypatch.setattr(running, "take_postponed_turns", do_nothing)
    world = small(40, 40, gpu=True)
    world.fill(world.define(example("sand"))[0], 4, 0, 30, 20)
    world.step(20)
    assert world.mask("my_sand")[20:, 4:34].all()
    assert_all_was_on_the_gpu(world)


def test_undo_and_resizing_stay_on_it_and_a_saved_world_opens_without_one():
    world, history = World(40, 30, gpu=True), History()
    history.remember(world)
    world.fill("sand", 5, 5, 9, 9)
    assert resized(world, 50, 50).gpu
    assert history.undo(world).gpu
    assert not World.load(world.save()).gpu


def test_a_monkey_cannot_break_it(monkeypatch):
    """It works every tool and fixture, and checks that a saved copy carries on alike."""
    around = World.around

    def on_gpu(simulation):
        world = around(simulation)
        world.gpu = True
        return world

    monkeypatch.setattr(World, "around", on_gpu)
    monkey = Monkey(5)
    monkey.world.gpu = True
    monkey.play(75)
    assert monkey.world.gpu


def test_when_the_device_fails_the_cpu_carries_on_with_nothing_lost(monkeypatch):
    world = small(60, 40)
    world.fill("water", 0, 0, 30, 30)
    twins = with_oracle(world)
    world.step(3)

    def lost(*_):
        raise RuntimeError("the device is lost")

    monkeypatch.setattr(world.simulation.gpu._driver, "reading", lost)
    with pytest.warns(RuntimeWarning, match="the device is lost"):
        world.step(7)
    twins[1].step(10)
    assert world.save() == twins[1].save()
    assert not world.gpu


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ("import sys; sys.modules['wgpu'] = None", "pip install wgpu"),
        (
            f"import os; os.environ['WGPU_BACKEND_TYPE'] = {ABSENT_BACKEND!r}",
            "no adapter",
        ),
    ],
)
def test_without_one_it_is_a_clear_error(first, reason):
    script = f"{first}\nfrom particle_playground import World\nWorld(gpu=True)"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "there is no GPU to use" in error
    assert reason in error


def choices(monkeypatch, gpu, on_cpu, on_gpu, frames):
    """Whether each frame is on the GPU, where ticks take so many seconds."""
    monkeypatch.setattr(gpu, "is_software", False)
    world, chooser, found = small(8, 8), gpu_ticks.GpuTicks(), []
    for _ in range(frames):
        chooser.follow(world, "auto", [on_gpu if world.gpu else on_cpu])
        found.append(world.gpu)
    return found, chooser.note


@pytest.mark.parametrize(
    ("on_cpu", "on_gpu", "least", "most"),
    [(0.004, 0.001, 0, 0), (0.03, 0.04, 7, 21), (0.03, 0.01, 1970, 2000)],
)
def test_the_page_keeps_it_only_while_it_is_quicker(monkeypatch, gpu, on_cpu, on_gpu, least, most):
    found, note = choices(monkeypatch, gpu, on_cpu, on_gpu, 2000)
    assert least <= sum(found) <= most
    assert not note


def test_the_page_refuses_one_that_gives_a_wrong_answer(monkeypatch, gpu):
    monkeypatch.setattr(gpu, "_fetch", lambda *_: True)
    found, note = choices(monkeypatch, gpu, 0.03, 0.01, 30)
    assert not any(found)
    assert note == "The GPU has given a wrong answer. The CPU is used instead."
