"""Sets up this checkout, and runs one job in it. It needs only Python 3.11+, Node 20+ and git.

python3 dev.py serve | build DIR | render SCENE -o FILE | test | browsers | lint | bench
"""

import hashlib
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

# Up to here, any Python 3 must be able to run this file, and it must be able to parse all of it.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Particle Playground needs Python 3.11 or later, not {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
PYTEST = PYTHON, "-m", "pytest", "-q"
# Both runtimes give the same worlds (test_same_everywhere.py), so these run in Pyodide only.
PHYSICS = (
    *("air_picture", "liquid_picture", "many_styles", "particles", "wind_zones_add_up"),
    *("edit_costs", "grid_properties", "pieces_books", "plumbing_books", "salt_and_water_books"),
    *("blasts", "currents", "films", "fire", "fireworks", "gallery", "heat", "level", "materials"),
    *("motion", "plumbing", "plumbing_jets", "plumbing_pressure", "push"),
    *("air", "air_books", "sealed_air", "pieces", "breaking"),
    *(
        "chemistry",
        "weather",
        "circuits",
        "plants",
        "rules_classics",
        "bouncing",
        "physics_class",
        "attractors",
        "checkerboard",
    ),
)
# So do these, of code that only the page runs.
PAGE_ONLY = (
    *("air_tools", "editing", "edits_are_kept", "gestures", "history", "journal", "lesson"),
    *("picture_import", "piece_tools", "scripting", "session", "sky", "tools", "viewing"),
    *("layers", "live_script", "timeline", "hints", "opening", "focus", "challenges"),
    "gallery_ideas",
)
# These are run again with the cells' turns in the order that a GPU takes them.
CHECKERED = (
    *("materials", "heat", "films", "air", "breaking", "salt_and_water_books"),
    *("motion", "currents", "blasts", "chemistry"),
)
ON_GPU = ["tests/engine/test_gpu_kernels.py", "tests/engine/test_gpu_worlds.py"]
FRESH_HEAP = "tests/engine/test_memory.py"  # it uses up memory, which it needs in large pieces
IN_PYODIDE = "node", "tests/pyodide.mjs"
COMMAND = PYTHON, "-P", "-c", "from particle_playground.cli import main; main()"
# `pip install --editable` would do this too, but only after installing everything a second time.
LINK_PACKAGE = """
import pathlib, sys, sysconfig
pathlib.Path(sysconfig.get_path("purelib"), "playground.pth").write_text(sys.argv[1], "locale")"""
PATH_WITH_SERVERS = f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin"
GECKODRIVER = "geckodriver=0.37.1"
VIDEOS = ".mp4", ".webm"
INTERRUPTED = 130


def run(*command: str, cwd: Path | None = ROOT) -> None:
    process = subprocess.Popen(command, cwd=cwd)
    try:
        process.wait()
    finally:
        process.wait()  # Ctrl-C reaches it too, and `subprocess.run` would kill it as it tidies up
    if process.returncode:
        sys.exit(process.returncode)


def announce(step: str) -> None:
    print(f"{step}...", file=sys.stderr)


def install(with_dev_tools: bool, with_npm: bool) -> None:
    with ThreadPoolExecutor(1) as background:
        npm = background.submit(install_npm_packages, with_dev_tools) if with_npm else None
        install_python_packages(with_dev_tools)
    if npm and npm.exception():
        sys.exit(f"dev.py: {npm.exception()}")


def install_npm_packages(with_dev_tools: bool) -> None:
    # The builder's folder is imported by itself, since the package round it needs NumPy.
    builder = sys.modules["builder"] = ModuleType("builder")
    builder.__path__ = [str(ROOT / "app/particle_playground/site")]
    importlib.import_module("builder.runtime").node_modules(with_dev_tools)


def read_project() -> Any:
    import tomllib  # new in 3.11

    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def install_python_packages(with_dev_tools: bool) -> None:
    project = read_project()
    if not shutil.which("pip", path=TOOLS):
        announce("Making a Python environment in .venv")
        venv.create(TOOLS.parent, with_pip=True, symlinks=os.name != "nt")
    run(PYTHON, "-c", LINK_PACKAGE, str(ROOT / "app"))
    pip_install(project["dependencies"])
    if with_dev_tools:
        pip_install(project["optional-dependencies"]["dev"])


def pip_install(requirements: list[str]) -> None:
    stamp = (
        TOOLS.parent / f"installed-{hashlib.sha256(repr(requirements).encode()).hexdigest()[:12]}"
    )
    if not stamp.exists():
        announce(f"Installing {', '.join(requirements)}")
        options = "--quiet", "--no-compile", "--disable-pip-version-check"
        run(PYTHON, "-m", "pip", "install", *options, *requirements)
        stamp.touch()


def apt_install(*packages: str) -> bool:
    """Says whether it could: that takes being root on Debian, as in a container."""
    release = Path("/etc/os-release")
    if not (release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0):
        return False
    announce(f"Installing {', '.join(packages)}")
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)
    return True


def install_browser() -> None:
    """The tests use the `chromium` on the PATH if there is one, and otherwise Playwright's."""
    if not shutil.which("chromium") and not apt_install("chromium"):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def test_files(folder: str) -> list[str]:
    """By size, so that every nth of them makes an even share."""
    paths = sorted((ROOT / folder).glob("test_*.py"), key=lambda path: -path.stat().st_size)
    return [path.relative_to(ROOT).as_posix() for path in paths]


def passes(title: str, command: list[str]) -> bool:
    started = time.monotonic()
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    heading = f"== {title} ({time.monotonic() - started:.0f} s)\n"
    sys.stdout.buffer.write(heading.encode() + done.stdout)
    sys.stdout.flush()
    return done.returncode == 0


def test() -> None:
    engine, pages = test_files("tests/engine"), test_files("tests/browser")
    engine = [path for path in engine if path not in (FRESH_HEAP, *ON_GPU)]
    checkered = [f"tests/engine/test_{name}.py" for name in CHECKERED]
    in_pyodide_only = tuple(f"/test_{name}.py" for name in PHYSICS + PAGE_ONLY)
    native = [path for path in engine if not path.endswith(in_pyodide_only)]
    lanes = max(2, min(os.cpu_count() or 2, 4))
    with tempfile.TemporaryDirectory() as bytecode, ThreadPoolExecutor(lanes) as cores:
        # Where none may be written, as in many containers, every Python would compile NumPy anew.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode)
        jobs = {}

        def start(kind: str, command: tuple[str, ...], paths: list[str], shares: int) -> None:
            """Each process imports and compiles everything anew, so there are few of them."""
            for n in range(shares):
                title = f"{kind}, {n + 1} of {shares}"
                jobs[title] = cores.submit(passes, title, [*command, *paths[n::shares]])

        # The engine's tests get going while the browser is installed and the site is built.
        has_site = cores.submit(prepare_site)
        start("engine in Pyodide", IN_PYODIDE, engine, shares=lanes // 2)
        has_site.result()
        start("browser", PYTEST, pages, shares=4)
        # The shortest come last, so that the run does not end with one core at work.
        start("engine on a GPU", PYTEST, ON_GPU, shares=1)
        start("engine in a GPU's order", (*PYTEST, "--checkered"), checkered, shares=1)
        start("engine", PYTEST, native, shares=2)
        start("memory in Pyodide", IN_PYODIDE, [FRESH_HEAP], shares=1)
    failed = [title for title, job in jobs.items() if not job.result()]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    print("Every test passed.")


def prepare_site() -> None:
    """One build fills the cache for all the others."""
    install_browser()
    if not shutil.which("nginx", path=PATH_WITH_SERVERS):
        apt_install("nginx-light")
    if not any(Path("/usr/share/vulkan/icd.d").glob("*.json")):
        apt_install("mesa-vulkan-drivers")  # it has a software adapter
    with tempfile.TemporaryDirectory() as folder:
        run(*COMMAND, "build", folder)


def browsers() -> None:
    """Firefox and WebKit, on Linux."""
    if not all(map(shutil.which, ("firefox", "WebKitWebDriver", "xvfb-run"))):
        apt_install("firefox-esr", "webkit2gtk-driver", "xvfb", "xauth")
    # Debian has no geckodriver. Failing this, Selenium downloads one.
    gecko = ROOT / ".cache/geckodriver"
    if not gecko.exists() and not shutil.which("geckodriver") and shutil.which("micromamba"):
        run("micromamba", "create", "-qy", "-p", str(gecko), "-c", "conda-forge", GECKODRIVER)
    os.environ["PATH"] += f"{os.pathsep}{gecko / 'bin'}"
    run("xvfb-run", "--auto-servernum", *PYTEST, "tests/browser/other_browsers.py")


def lint() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run(str(TOOLS / "lint-imports"), "--no-cache")
    run("node", "node_modules/@biomejs/biome/bin/biome", "ci")
    run("node", "node_modules/typescript/bin/tsc", "--checkJs")


def bench() -> None:
    install_browser()
    run(PYTHON, "tests/bench/run.py", *sys.argv[2:])


def main() -> None:
    jobs = {"test": test, "browsers": browsers, "lint": lint, "bench": bench}
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    job = jobs.get(sys.argv[1])
    if job:
        if sys.argv[2:] and job is not bench:
            sys.exit(f"{sys.argv[1]} takes no arguments.\n\n{__doc__}")
        install(with_dev_tools=True, with_npm=True)
        job()
    else:
        install(with_dev_tools=False, with_npm=sys.argv[1] in ("serve", "build"))
        if any(word.lower().endswith(VIDEOS) for word in sys.argv[2:]):
            pip_install(read_project()["optional-dependencies"]["video"])
        run(*COMMAND, *sys.argv[1:], cwd=None)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
