"""The sines and exponentials that keep a world the same on every machine."""

import math

import numpy as np
import pytest

from particle_playground.common.portable_math import cos, cosines_and_sines, exp, sin


def test_sines_and_cosines_are_good_to_nine_digits():
    angles = np.linspace(-3000, 3000, 100_001)
    cosines, sines = cosines_and_sines(angles)
    assert abs(cosines - np.cos(angles)).max() < 1e-9
    assert abs(sines - np.sin(angles)).max() < 1e-9


@pytest.mark.parametrize("degrees", range(-360, 361, 90))
def test_what_is_fired_along_an_axis_does_not_stray_from_it(degrees):
    angle = math.radians(degrees)
    way = np.float32([cos(angle), sin(angle)])
    assert way.tolist() == [round(math.cos(angle)), round(math.sin(angle))]


def test_exponentials_are_good_to_nine_digits_and_no_drag_takes_nothing():
    assert exp(0) == 1
    for power in np.linspace(-10, 10, 201).tolist():
        assert exp(power) == pytest.approx(math.exp(power), rel=1e-9, abs=0)
