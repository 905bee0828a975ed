"""Keeps the slow steps of a build in `.cache/`, under the hash of what they were made from."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
CACHE = Path(os.environ.get("PARTICLE_PLAYGROUND_CACHE", CHECKOUT / ".cache"))

Files = dict[str, bytes]  # by their path, with forward slashes


def digest(*parts: bytes | str | Path | Files) -> str:
    whole = hashlib.sha256()
    for part in parts:
        if isinstance(part, dict):
            part = digest(*(half for entry in sorted(part.items()) for half in entry))
        elif isinstance(part, Path):
            part = part.read_bytes()
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:12]


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It appears whole, so that builds can run side by side."""
    folder = CACHE / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            made = Path(scratch, "made")
            made.mkdir()
            make(made)
            with suppress(OSError):  # another build got there first
                made.rename(folder)
    return folder


def read_files(folder: Path, pattern: str = "*") -> Files:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}
