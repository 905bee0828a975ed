"""Visitors' own materials. See docs/own-materials.md.

Their source comes from links and files, so it is only ever parsed, never run as Python:
`parsing` → `declarations` and `functions` → a `rulebook`, whose trees the kernel compiler takes.
What those trees call is in `turn`, `senses` and `outbursts`.
`slips` and `indentation` look for the real cause of a refusal.
"""
