"""Imports the package from what the site's build has compiled, in half the usual time.

The worker runs this before the package round it can be imported, so it imports nothing of that.
"""

import collections
import dataclasses
import marshal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, SourceFileLoader, SourcelessFileLoader
from types import CodeType
from typing import Any

Modules = dict[str, tuple[str, bytes]]  # by name: a source's path and its code, or bytecode's path


class Finder:
    """For the front of `sys.meta_path`. Searching folders takes longer than most modules run."""

    def __init__(self, modules: Modules) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        file, code = self._modules.pop(name)  # a reload searches as usual
        loader = _Loader(name, file, code) if code else SourcelessFileLoader(name, file)
        spec = ModuleSpec(name, loader, origin=file)
        spec.has_location, spec.cached = True, file
        folder, _, last = file.rpartition("/")
        if last.startswith("__init__."):
            spec.submodule_search_locations = [folder]
        return spec


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: str, code: bytes) -> None:
        super().__init__(name, file)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(self._code)
        return code


@contextmanager
def remembering(snippets: dict[str, CodeType]) -> Iterator[None]:
    """Dataclasses and named tuples write their methods as text. In here, each is compiled once."""

    def runner(mode: str) -> Callable[..., Any]:
        def run(text: str, *namespaces: dict[str, Any]) -> Any:
            if text not in snippets:
                snippets[text] = compile(text, "<string>", mode)
            return eval(snippets[text], *namespaces)

        return run

    # A module's own names come before the built-in ones.
    vars(dataclasses)["exec"], vars(collections)["eval"] = runner("exec"), runner("eval")
    try:
        yield
    finally:
        del vars(dataclasses)["exec"], vars(collections)["eval"]
