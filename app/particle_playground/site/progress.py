"""Tells whoever is waiting for a build what it is doing."""

import sys


def announce(step: str) -> None:
    """For slow steps only, so that a build that finds them in its cache is quiet."""
    sys.stderr.write(f"{step}...\n")  # in one write, since steps run side by side
