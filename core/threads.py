"""Keeping idle threads out of the way.

After each operation, torch's threads and numpy's wait for the next by spinning: torch's for milliseconds, and
numpy's for a tenth of a second. That takes cores from each other, and from other programs, such as the game.
Using fewer threads would help too, but would change the results.
"""

import os


def sleep_sooner() -> None:
    """Shorten the spin, unless the user has chosen. Each library reads this as it is first imported."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")  # 2 to this power of processor cycles
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "3000")  # turns; on Linux
        os.environ.setdefault("KMP_BLOCKTIME", "1")  # milliseconds; on Windows and macOS
