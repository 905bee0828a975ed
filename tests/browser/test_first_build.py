"""`dev.py` as a newcomer meets it, and the short cut that makes its first build quick."""

import ast
import os
import shutil
import signal
import subprocess
import sys
from urllib.request import urlopen

import pytest

from hosting import CHECKOUT
from particle_playground.site.cache import CACHE, under, write_files
from particle_playground.site.runtime import node_modules
from particle_playground.site.slim import unzip
from particle_playground.site.strip import stripped
from test_package import NOT_IN_A_CLONE

IN_PYODIDE = """
import { loadPyodide } from "pyodide";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.argv[1]);
pyodide.runPython(process.argv[2]);"""
# Prints the name of each module that differs in more than docstrings, and then how many there are.
DIFFERENT_CODE = """
from pathlib import Path
from types import CodeType

def meaning(code):
    constants = [meaning(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_names, code.co_firstlineno, constants

names = [path.relative_to("/work/stock") for path in Path("/work/stock").rglob("*.py")]
for name in names:
    sources = (Path("/work", kind, name).read_bytes() for kind in ("stock", "bare"))
    stock, bare = (compile(source, "", "exec", optimize=2) for source in sources)
    if meaning(stock) != meaning(bare):
        print(name)
print(len(names))"""
KERNELS_HASH = """
from particle_playground.site.assemble import STORE, compile_ahead, digest
print(digest(compile_ahead(STORE.parents[1])))"""


@pytest.mark.skipif(os.name == "nt", reason="it sends Ctrl-C to a process group")
@pytest.mark.usefixtures("site_folder")
def test_a_first_serve_tells_each_step_even_where_node_is_set_for_production(tmp_path):
    shutil.copytree(CHECKOUT, tmp_path / "clone", ignore=NOT_IN_A_CLONE)
    # The slowest steps are taken ready-made.
    for made in [*CACHE.glob("runtime-*"), CACHE / "bytecode", CACHE / "pictures"]:
        shutil.copytree(made, tmp_path / "clone/.cache" / made.name)
    environment = os.environ | {"NODE_ENV": "production"}
    for name in ("PYTHONPATH", "PARTICLE_PLAYGROUND_CACHE"):
        environment.pop(name, None)
    with subprocess.Popen(
        [sys.executable, "clone/dev.py", "serve", "--port", "0"],
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # A test runner in the background hands down a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            greeting = server.stdout.readline()
            assert greeting, server.stderr.read()
            with urlopen(greeting.split()[-1]) as answer:
                assert b"<title>Particle Playground" in answer.read()
        finally:
            os.killpg(server.pid, signal.SIGINT)
        said = server.stderr.read()
    for step in ("Making a", "Installing numpy", "Installing Pyodide", "Downloading", "Bundling"):
        assert step in said
    assert "Traceback" not in said


def test_the_same_sources_give_the_same_kernels_however_strings_are_hashed():
    """Otherwise each build would draw the pictures again, and be a new release to download."""
    command = [sys.executable, "-c", KERNELS_HASH]
    environments = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    first, second = (subprocess.check_output(command, env=each) for each in environments)
    assert first == second


def test_an_old_python_is_told_which_is_needed():
    ast.parse((CHECKOUT / "dev.py").read_bytes(), feature_version=(3, 6))
    pose = "import runpy, sys; sys.version_info = (3, 9); sys.version = '3.9.18 (main)'"
    command = [sys.executable, "-c", f"{pose}; runpy.run_path('dev.py')"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "Particle Playground needs Python 3.11 or later, not 3.9.18.\n"


def test_stripping_the_library_changes_none_of_its_code(tmp_path):
    """Only Pyodide's own Python can parse it, so that compares the two."""
    stock = unzip(node_modules() / "pyodide/python_stdlib.zip")
    library = {name: stock[name] for name in stock if name.endswith(".py")}
    bare = {name: stripped(source) for name, source in library.items()}
    assert sum(map(len, bare.values())) < 0.7 * sum(map(len, library.values()))
    write_files(tmp_path, under("stock", library) | under("bare", bare))
    command = ["node", "--input-type=module", "--eval", IN_PYODIDE, tmp_path, DIFFERENT_CODE]
    assert subprocess.check_output(command, cwd=CHECKOUT, text=True).split() == [str(len(library))]
