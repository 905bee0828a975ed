"""Worlds in forked processes."""

import subprocess
import sys

import pytest

SCRIPT = """
import multiprocessing
from particle_playground import World

def grains(seed):
    world = World(32, 32, seed=seed)
    world.fill("sand", 0, 0, 4, 4)
    world.emit("sparks", 9, 9)  # which the parent has compiled nothing for
    world.step(2)
    return world.count("sand")

World(32, 32).step()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map_async(grains, [1, 2]).get(timeout=200))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_pool_runs_worlds_after_its_parent_has():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stdout == "[16, 16]\n", done.stderr
