"""Open Sage (bgsage) as an evaluator. No other module knows that package.

Only its networks and bear-off database are used. Look-ahead and the cube are ours, so that it plays under
every preset, and so that its work on a move can be bounded.
"""

import logging
import platform
from functools import cache
from importlib import import_module
from types import ModuleType

import numpy as np

from engine.bots.batch.boards import BAR, Boards, Floats
from engine.bots.outcomes import OUTCOMES, possible, settle
from engine.rules.variant import Contact, Variant
from engine.rules.variants.backgammon import VARIANT as BACKGAMMON

logger = logging.getLogger(__name__)


def plays(variant: Variant) -> bool:
    """Whether it runs here, and the game is backgammon from some starting position."""
    board = (variant.checkers, variant.contact, variant.opposite, variant.start.waiting)
    own_rules = (variant.bonus_roll, variant.step_rule, variant.result_rule, variant.early_ending)
    return (
        board == (15, Contact.HIT, BACKGAMMON.opposite, 0) and not any(own_rules) and _library() is not None
    )


@cache
def evaluator() -> "OpenSage":
    return OpenSage()


@cache
def _library() -> ModuleType | None:
    if not _processor_fits():
        logger.info("Open Sage needs a processor with AVX2, so Expert is not offered.")
        return None
    try:
        return import_module("bgsage")
    except (ImportError, OSError) as error:
        logger.info("Open Sage cannot be loaded, so Expert is not offered: %s", error)
        return None


def _processor_fits() -> bool:
    """Without AVX2 its x86 build would not raise an error: it would kill the process."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return True
    extensions = np.show_config(mode="dicts").get("SIMD Extensions", {})
    return not {"AVX2", "X86_V3"}.isdisjoint([*extensions.get("baseline", ()), *extensions.get("found", ())])


class OpenSage:
    name = "Open Sage"
    own = False

    def __init__(self) -> None:
        files, native = import_module("bgsage.weights"), import_module("bgbot_cpp")
        weights = files.default_weights()
        # The native strategy only borrows these two, so they must live as long as it does.
        self._networks = native.create_strategy(
            weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        )
        self._bearoffs = native.BearoffDB()
        if not self._bearoffs.load(files.bearoff_db_path()):
            raise OSError("Open Sage's bear-off database cannot be read.")
        self._strategy = native.BearoffStrategy(self._networks, self._bearoffs)

    def chances(self, boards: Boards) -> Floats:
        judge = self._strategy.evaluate_board
        answers = [judge(board, board)["probs"] for board in as_just_moved(boards)]
        loss, gammon_loss, backgammon_loss, gammon, backgammon = np.array(answers, np.float32).T
        at_least = [backgammon, gammon, 1 - loss, 1 - gammon_loss, 1 - backgammon_loss, np.ones_like(loss)]
        chances = np.empty((OUTCOMES, len(boards)), np.float32)
        chances[:] = np.diff(at_least, axis=0, prepend=0).clip(0) * possible(BACKGAMMON, boards) + 1e-12
        chances /= chances.sum(axis=0)
        settle(BACKGAMMON, boards, chances)
        return chances


def as_just_moved(boards: Boards) -> list[list[int]]:
    """Its boards: 26 signed counts from the second side's end, with the first side's bar at the front."""
    counts = boards[:, :, : BAR + 1].astype(np.int8)
    signed = counts[:, 1] - counts[:, 0, ::-1]
    signed[:, 0], signed[:, BAR] = counts[:, 0, BAR], counts[:, 1, BAR]
    rows: list[list[int]] = signed.tolist()
    return rows
