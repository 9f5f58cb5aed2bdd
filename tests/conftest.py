from pathlib import Path

import pytest
from hypothesis import settings

import mcfill.model  # noqa: F401  (before any test imports torch: see core/threads.py)

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """Real screenshots, saves and golden values. They belong to others, so they lie beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip(f"no reference data in {SHARED}")
    return SHARED
