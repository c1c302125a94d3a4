"""Worker processes do not outlive an app that dies."""

import subprocess
import sys
from pathlib import Path

import pytest

DIES_AFTER_A_SIMULATION = """
import os
from random import Random
from chaos_sheet.controllers.play.simulation import Simulation
from chaos_sheet.domain.campaign import Campaign
from tests.helpers import shipped

simulation = Simulation(shipped(), Campaign(), "khorne", 1, Random(0))
print(simulation.result().count, flush=True)
os._exit(0)
"""


@pytest.mark.thorough
def test_a_simulations_workers_end_with_the_app():
    # The workers inherit the output pipe, so this returns only once they have all ended.
    app = subprocess.run(
        [sys.executable, "-c", DIES_AFTER_A_SIMULATION],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    assert app.stdout.strip() == "1"
