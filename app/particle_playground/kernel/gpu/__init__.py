"""Runs schedules on a GPU, as compute shaders. See docs/gpu.md."""
