"""PR: 500 times the equity lost for each unforced decision."""

from dataclasses import dataclass

PR_SCALE = 500


@dataclass(frozen=True)
class Totals:
    loss: float = 0.0
    decisions: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.loss + other.loss, self.decisions + other.decisions)

    @property
    def pr(self) -> float | None:
        return round(PR_SCALE * self.loss / self.decisions, 2) if self.decisions else None
