"""What every part shares: chance, checks, colours, shapes, units, and what a part is."""
