"""Liquid with momentum. See "Currents" in docs/physics.md.

Each carried cell is a FLIP marker. A tick is: `region` finds the blocks that are astir, `gather`
takes the cells' velocities onto their faces, `pressure` makes those incompressible, `scatter`
hands the change back, and `transport` moves the cells.
"""
