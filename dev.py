"""Sets up this checkout, and runs one job in it. It needs only Python 3.11+, Node 20+ and git.

python3 dev.py serve | build DIR | render SCENE -o FILE | test | browsers | lint | bench
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
PYTEST = PYTHON, "-m", "pytest", "-q"


def run(*command: str, cwd: Path | None = ROOT) -> None:
    if code := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(code)


def install(extras: str) -> None:
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    stamp = TOOLS.parent / f"installed-{digest}{extras}"
    if not stamp.exists():
        venv.create(TOOLS.parent, with_pip=True, symlinks=os.name != "nt")
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}")
        stamp.touch()


def install_runtime() -> None:
    run(PYTHON, "-c", "from particle_playground.site.runtime import node_modules; node_modules()")


def apt_install(*packages: str) -> bool:
    """Says whether it could: that takes being root on Debian, as in a container."""
    release = Path("/etc/os-release")
    if not (release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0):
        return False
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)
    return True


def install_browser() -> None:
    """The tests use the `chromium` on the PATH if there is one, and otherwise Playwright's."""
    if not shutil.which("chromium") and not apt_install("chromium"):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def test_files(folder: str) -> list[str]:
    """The longest come first, so that the run does not end with one core at work."""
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
    with ThreadPoolExecutor(max(2, min(os.cpu_count() or 2, 4))) as cores:
        jobs = {}

        def start(title: str, *command: str) -> None:
            jobs[title] = cores.submit(passes, title, list(command))

        # The engine's tests get going while the browser is installed and the site is built.
        engine, has_site = test_files("tests/engine"), cores.submit(prepare_site)
        for half in (0, 1):
            start(
                f"engine in Pyodide, {half + 1} of 2", "node", "tests/pyodide.mjs", *engine[half::2]
            )
        start("engine", *PYTEST, *engine)
        has_site.result()
        for path in sorted(test_files("tests/browser"), key=lambda path: "package" not in path):
            start(path, *PYTEST, path)
    if failed := [title for title, job in jobs.items() if not job.result()]:
        sys.exit(f"Failed: {', '.join(failed)}")
    print("Every test passed.")


def prepare_site() -> None:
    """One build fills the cache for all the others."""
    install_browser()
    with tempfile.TemporaryDirectory() as folder:
        run(str(TOOLS / "particle-playground"), "build", folder)


def browsers() -> None:
    """Firefox and WebKit, on Linux."""
    if not all(map(shutil.which, ("firefox", "WebKitWebDriver", "xvfb-run"))):
        apt_install("firefox-esr", "webkit2gtk-driver", "xvfb", "xauth")
    # Debian has no geckodriver. Failing this, Selenium downloads one.
    gecko = ROOT / ".cache/geckodriver"
    if not gecko.exists() and not shutil.which("geckodriver") and shutil.which("micromamba"):
        run("micromamba", "create", "-qy", "-p", str(gecko), "-c", "conda-forge", "geckodriver")
    os.environ["PATH"] += f"{os.pathsep}{gecko / 'bin'}"
    run("xvfb-run", "--auto-servernum", *PYTEST, "tests/browser/other_browsers.py")


def lint() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run("node", "node_modules/@biomejs/biome/bin/biome", "ci")
    run("node", "node_modules/typescript/bin/tsc", "--checkJs")


def bench() -> None:
    install_browser()
    run(PYTHON, "tests/bench/run.py", *sys.argv[2:])


def main() -> None:
    jobs = {"test": test, "browsers": browsers, "lint": lint, "bench": bench}
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if job := jobs.get(sys.argv[1]):
        if sys.argv[2:] and job is not bench:
            sys.exit(f"{sys.argv[1]} takes no arguments.\n\n{__doc__}")
        install("[dev]")
        install_runtime()
        job()
    else:
        install("")
        run(str(TOOLS / "particle-playground"), *sys.argv[1:], cwd=None)


if __name__ == "__main__":
    main()
