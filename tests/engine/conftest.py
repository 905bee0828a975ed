import runpy

import pytest

from particle_playground.grid.matter import Matter


def pytest_addoption(parser):
    parser.addoption("--checkered", action="store_true", help="take turns in a GPU's order")


def pytest_configure(config):
    if config.getoption("--checkered"):
        checker = Matter.checker
        Matter.checker = lambda matter, _: checker(matter, True)


@pytest.fixture
def load(tmp_path):
    """Gives the names that some source defines. Kernels need a file to be read from."""

    def load(source):
        path = tmp_path / f"kernels{len([*tmp_path.iterdir()])}.py"
        path.write_text(source)
        return runpy.run_path(str(path))

    return load
