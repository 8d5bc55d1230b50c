"""Tournaments under faults. The test here and benchmarks/faults.py share it. See docs/faults.md."""
