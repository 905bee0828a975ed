"""Solids that have come loose, as rigid bodies. See "Pieces" in docs/physics.md.

A piece's cells stay in the grid, so fire, heat, acid and drawing need not know of it. Start at
`move_pieces` in `tick.py`.
"""
