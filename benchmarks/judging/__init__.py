"""What the bots' benchmarks share: players, GNU Backgammon as a judge, and intervals."""

import os

# Set before NumPy loads. Its threads only spin on matrices this small, and would count as CPU time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
