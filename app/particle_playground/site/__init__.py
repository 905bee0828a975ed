"""Builds the static site from a checkout, and serves it."""
