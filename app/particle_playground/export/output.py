"""An output file appears whole, or not at all."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..common import checks


def checked_output(file: object, suffixes: Iterable[str]) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise ValueError(f"the output must be a file's name, not {file!r:.40}")
    path = Path(file).expanduser()
    checks.choice("the output's suffix", path.suffix, suffixes)
    if path.is_dir() or not path.parent.is_dir():
        raise ValueError(f"the output must be a file in a folder that exists, not {path}")
    if not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
        raise ValueError(f"the output must be a file that can be written, not {path}")
    return path


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only if nothing goes wrong."""
    target = path.resolve()
    # Beside it, since only a move within one disk cannot be cut short.
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(target)
