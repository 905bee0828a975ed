"""Sets up this checkout, and runs one job in it. It needs only Python 3.11+, Node 20+ and git.

python3 dev.py serve | build DIR | render SCENE -o FILE | test | lint | bench
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")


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


def install_browser() -> None:
    """The tests use the `chromium` on the PATH if there is one, and otherwise Playwright's."""
    if shutil.which("chromium"):
        return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def test() -> None:
    install_browser()
    in_pyodide = subprocess.Popen(
        ["node", "tests/pyodide.mjs"], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )
    failed = subprocess.run([PYTHON, "-m", "pytest", "-q", "tests/engine"], cwd=ROOT).returncode
    print("Inside Pyodide:", in_pyodide.communicate()[0], sep="\n", flush=True)
    if failed or in_pyodide.returncode:
        sys.exit(1)
    run(PYTHON, "-m", "pytest", "-q", "tests/browser")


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
    jobs = {"test": test, "lint": lint, "bench": bench}
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if job := jobs.get(sys.argv[1]):
        install("[dev]")
        install_runtime()
        job()
    else:
        install("")
        run(str(TOOLS / "particle-playground"), *sys.argv[1:], cwd=None)


if __name__ == "__main__":
    main()
