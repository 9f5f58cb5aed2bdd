import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="reads the report of GNU OpenMP")
@pytest.mark.parametrize("entry", ["model.training", "evaluate.networks.lpips", "studio"])
def test_openmp_hears_of_the_short_spin_in_time(entry):
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    report = subprocess.run(
        [sys.executable, "-c", f"import mcfill.{entry}, torch"],
        env=environment | {"OMP_DISPLAY_ENV": "VERBOSE"},
        capture_output=True,
        text=True,
    ).stderr
    assert "GOMP_SPINCOUNT = '3000'" in report


@pytest.mark.parametrize("entry", ["model", "cli.main"])
def test_numpy_is_not_imported_before_it_can_hear_of_it(entry):
    code = f"import sys, mcfill.{entry}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
