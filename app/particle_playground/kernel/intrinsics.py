"""Functions that a kernel may call, and that compile to one SIMD instruction."""


def add_bytes(first: int, second: int) -> int:
    """Add each byte of an int to its fellow in another, stopping at 255."""
    pairs = zip(first.to_bytes(4, signed=True), second.to_bytes(4, signed=True), strict=True)
    return int.from_bytes(bytes(min(a + b, 255) for a, b in pairs), signed=True)
