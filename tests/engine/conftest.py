import gc
import os
import runpy
import sys

import pytest

from particle_playground.grid.matter import Matter
from particle_playground.kernel import GpuError, find_gpu


def pytest_addoption(parser):
    parser.addoption("--checkered", action="store_true", help="take turns in a GPU's order")


def pytest_configure(config):
    if config.getoption("--checkered"):
        checker = Matter.checker
        Matter.checker = lambda matter, _: checker(matter, True)


@pytest.fixture(scope="module", autouse=True)
def no_old_worlds():
    """A script may hold its world in a cycle, of too few objects to set the collector off."""
    gc.collect()


@pytest.fixture
def load(tmp_path):
    """Gives the names that some source defines. Kernels need a file to be read from."""

    def load(source):
        path = tmp_path / f"kernels{len([*tmp_path.iterdir()])}.py"
        path.write_text(source)
        return runpy.run_path(str(path))

    return load


@pytest.fixture
def gpu():
    if sys.platform == "emscripten":
        pytest.skip("Node has no WebGPU")
    try:
        return find_gpu()
    except GpuError as error:
        if "CI" in os.environ:
            raise
        pytest.skip(str(error))
