import runpy

import pytest


@pytest.fixture
def load(tmp_path):
    """Gives the names that some source defines. Kernels need a file to be read from."""

    def load(source):
        path = tmp_path / f"kernels{len([*tmp_path.iterdir()])}.py"
        path.write_text(source)
        return runpy.run_path(str(path))

    return load
