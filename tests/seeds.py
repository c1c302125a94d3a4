"""Sizing seeded tests."""

import pytest


def seeds(usual, thorough):
    """Test parameters from 0 up. Those past the usual number run only with --thorough."""
    return [
        pytest.param(seed, marks=pytest.mark.thorough if seed >= usual else ())
        for seed in range(thorough)
    ]
