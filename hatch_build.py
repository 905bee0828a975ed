"""Puts the finished site in the wheel, so that those who install it need no Node."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        if version == "editable":  # a checkout builds the site when it is asked for
            return
        sys.path.insert(0, str(Path(self.root, "app")))
        from particle_playground.site.build import FINISHED, build

        build(Path(self.scratch.name), redraw=True)
        build_data["force_include"][self.scratch.name] = f"particle_playground/site/{FINISHED.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
