"""Draws a world as RGBA pixels: cells first, then light, then particles."""
