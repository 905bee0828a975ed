"""Visitors' own materials. See docs/own-materials.md.

Their source comes from links and files, so it is only ever parsed, never run as Python:
`parsing` → `declarations` and `statements` → a `rulebook`, whose trees the kernel compiler takes.
`slips` and `indentation` look for the real cause of a refusal.
"""
