"""The one thing that bots, hints and analysis need from an engine, and which engines know a game."""

from functools import cache
from pathlib import Path
from typing import Protocol

from engine.bots import sage
from engine.bots.batch.boards import Boards, Floats
from engine.bots.network import Network
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS

WEIGHTS = Path(__file__).with_name("weights")


class NoEvaluator(RuntimeError):
    """The engine that was asked for is missing here, or does not know the game."""


class Evaluator(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def own(self) -> bool:
        """Whether it is one of Crawford's networks."""

    def chances(self, boards: Boards) -> Floats:
        """The chances of each outcome for the first side of each board, which is about to roll."""


def weights_path(variant: Variant) -> Path:
    return WEIGHTS / f"{variant.slug}.npz"


def teacher_of(variant: Variant) -> Variant | None:
    """The game whose network plays this one: itself, or one that differs only in what a win may be worth."""
    alike = (other for other in (variant, *VARIANTS.values()) if _stands_in(other, variant))
    return next((other for other in alike if weights_path(other).is_file()), None)


def _stands_in(other: Variant, variant: Variant) -> bool:
    same_board = ("start", "contact", "opposite", "bonus_roll", "step_rule", "result_rule", "early_ending")
    same_grades = other.best_win >= variant.best_win and other.scores_checkers >= variant.scores_checkers
    return same_grades and all(getattr(other, field) == getattr(variant, field) for field in same_board)


@cache
def own_network(variant: Variant) -> Evaluator:
    teacher = teacher_of(variant)
    if teacher is None:
        raise NoEvaluator(f"No network has been trained for {variant.name}.")
    return Network.load(teacher, weights_path(teacher))


def open_sage(variant: Variant) -> Evaluator:
    if not sage.plays(variant):
        raise NoEvaluator(f"Open Sage is not installed here, or does not play {variant.name}.")
    return sage.evaluator()


def strongest(variant: Variant) -> Evaluator:
    return open_sage(variant) if sage.plays(variant) else own_network(variant)
