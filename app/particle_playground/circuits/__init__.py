"""Electricity. A conductor is powered while an unbroken path joins it to a battery or to a gate.

Start at `conduct` in `conduction.py`. Components and loads are only places to this package:
`simulation/wiring.py` joins them to the fixtures that they stand for.
"""
