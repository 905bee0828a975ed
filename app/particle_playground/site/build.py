"""Writes the site: from the checkout, or from the finished copy that a wheel holds."""

import shutil
from pathlib import Path

from .assemble import ASSETS, assemble
from .cache import read_files, write_files
from .previews import hosted_at, site_address

FINISHED = Path(__file__).with_name("finished")


def build(folder: Path, redraw: bool = False, address: str = "") -> None:
    """Without `redraw`, a scene's picture is drawn again only if its script has changed.

    `address` is where the site will be hosted, which only the previews of links need.
    """
    address = address and site_address(address)
    is_site = any(folder.glob(f"{ASSETS}/app-*/release.js"))
    if folder.exists() and any(folder.iterdir()) and not is_site:
        raise ValueError(f"{folder} holds files that are not a built site; choose an empty folder")
    files = read_files(FINISHED) if FINISHED.exists() else assemble(redraw)
    for kind in ("app", "runtime"):
        for old in folder.glob(f"{ASSETS}/{kind}-*"):
            shutil.rmtree(old)
    write_files(folder, hosted_at(address, files))
