"""Free particles: one fixed pool, one update, and effects that are only data."""
