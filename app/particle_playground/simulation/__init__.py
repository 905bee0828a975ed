"""The parts of a world, the couplings between them, and the order of a tick."""
