"""Fixtures: a layer under the materials, with pipes, sources, sinks, heaters and meters."""
