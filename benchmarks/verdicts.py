"""Figures against their targets. A benchmark that misses one says so, and exits with a failure."""

import sys
from collections.abc import Sequence
from typing import NoReturn


class Verdicts:
    def __init__(self) -> None:
        self._missed = False

    def judge(self, figure: str, target: str, met: bool) -> None:
        self._missed |= not met
        print(f"{figure} (target: {target}){'' if met else ' MISSED'}", flush=True)

    def exit(self) -> NoReturn:
        sys.exit(self._missed)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
