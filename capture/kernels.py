"""How mcfill compiles its inner loops."""

import numba

# A kernel is compiled once and cached on disk, and lets other threads run. It works in arrays that its
# caller made, so it can do without numba's reference counts, which are slow in a tight loop.
# The cache notices edits only in a kernel's own file: after changing one that others call, delete
# the __pycache__ folders.
kernel = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
