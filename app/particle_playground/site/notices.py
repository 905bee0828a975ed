"""The licences of what the site ships, gathered from the packages themselves."""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from pathlib import Path

from .cache import CHECKOUT
from .runtime import node_modules, numpy_wheel

# Pyodide's package holds no licence file. This is the notice that its licence asks for.
PYODIDE = """\
This Source Code Form is subject to the terms of the Mozilla Public License, v. 2.0. If a copy of
the MPL was not distributed with this file, You can obtain one at https://mozilla.org/MPL/2.0/.
The source, which names the libraries built into it, is at https://github.com/pyodide/pyodide."""
CHANGES = "Changes: comments, docstrings and unused modules are left out, and some is precompiled."
LICENCE_FILE = re.compile(r"(.*/)?[^/]*(licen[cs]e|copying)[^/]*", re.IGNORECASE)


def notices() -> str:
    rule = "=" * 80
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in _sections())


def _sections() -> Iterator[tuple[str, str]]:
    yield "Particle Playground", (CHECKOUT / "LICENSE").read_text("utf-8")
    # Nor does it hold CPython's, which is that of the Python running here. Windows has it higher.
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    yield "CPython, in Pyodide", f"{CHANGES}\n\n{Path(home, 'LICENSE.txt').read_text('utf-8')}"
    with zipfile.ZipFile(numpy_wheel()) as wheel:
        names = [name for name in wheel.namelist() if re.search(r"-info/licenses/.*[^/]$", name)]
        texts = [f"{name}\n\n{wheel.read(name).decode()}" for name in names]
    yield "NumPy", "\n\n".join([CHANGES, *texts])
    packages = json.loads((CHECKOUT / "package-lock.json").read_bytes())["packages"]
    for path, package in packages.items():
        name = path.rpartition("node_modules/")[2]
        if name and not package.get("dev") and not package.get("optional"):
            folder = node_modules().parent / path
            files = sorted(file for file in folder.iterdir() if LICENCE_FILE.fullmatch(file.name))
            text = "\n".join(file.read_text("utf-8") for file in files)
            title = f"{name} {package['version']} ({package.get('license', 'see below')})"
            yield title, PYODIDE if name == "pyodide" else text
