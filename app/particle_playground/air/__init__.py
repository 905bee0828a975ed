"""Air that moves. See "Air" in docs/physics.md.

It lies on the liquid's blocks, with the same thin walls. A tick is: `region` finds the tiles to
work on, `swirl` lifts the air and carries its eddies along, `waves` spreads its pressure, and
`erosion` lets it pick up grains. Sealed air is another matter, which `grid/pockets.py` sees to.
"""
