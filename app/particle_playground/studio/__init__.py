"""Everything between the page and a world: tools, controls, the clock and undo."""
