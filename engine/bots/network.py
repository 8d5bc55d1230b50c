"""Our own evaluator: a small ReLU network with a softmax over the outcomes."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from engine.bots.batch.boards import Boards, Floats
from engine.bots.features import encode, input_count
from engine.bots.outcomes import OUTCOMES, possible, settle
from engine.rules.variant import Variant

FORMAT_VERSION = 1
# Boards are judged in blocks small enough to stay in the processor's cache.
_BLOCK = 2048


@dataclass(frozen=True, eq=False)
class Network:
    variant: Variant
    weights: list[Floats]
    biases: list[Floats]

    name = "Crawford"
    own = True

    @classmethod
    def untrained(cls, variant: Variant, hidden: tuple[int, ...], rng: np.random.Generator) -> "Network":
        shapes = [(after, before) for before, after in pairwise((input_count(variant), *hidden, OUTCOMES))]
        weights = [rng.standard_normal(shape, np.float32) * shape[1] ** -0.5 for shape in shapes]
        return cls(variant, weights, [np.zeros((rows, 1), np.float32) for rows, _ in shapes])

    @classmethod
    def load(cls, variant: Variant, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["version"] != FORMAT_VERSION or arrays["weights0"].shape[1] != input_count(variant):
                raise ValueError(f"{path.name} is not a network for {variant.name}.")
            layers = range(sum(name.startswith("weights") for name in arrays))
            return cls(
                variant, [arrays[f"weights{n}"] for n in layers], [arrays[f"biases{n}"] for n in layers]
            )

    def save(self, path: Path, recipe: str) -> None:
        """Write the weights, with how they were made, so that no reader ever sees half a file."""
        arrays = {f"weights{n}": weights for n, weights in enumerate(self.weights)}
        arrays |= {f"biases{n}": biases for n, biases in enumerate(self.biases)}
        unfinished = path.with_name(f"{path.name}.part")
        with unfinished.open("wb") as file:
            np.savez(file, allow_pickle=False, version=FORMAT_VERSION, recipe=recipe, **arrays)
        unfinished.replace(path)

    def chances(self, boards: Boards) -> Floats:
        """The chances of each outcome for the first side of each board, which is about to roll."""
        blocks = [self.activations(boards[at : at + _BLOCK])[-1] for at in range(0, len(boards), _BLOCK)]
        chances = np.concatenate(blocks, axis=1)
        settle(self.variant, boards, chances)
        return chances

    def activations(self, boards: Boards) -> list[Floats]:
        """Every layer's values, from the inputs to the chances."""
        layers = [encode(self.variant, boards)]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            if len(layers) > 1:
                np.maximum(layers[-1], np.float32(0), out=layers[-1])
            layers.append(weights @ layers[-1])
            layers[-1] += biases
        logits = np.where(possible(self.variant, boards), layers[-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=0))
        layers[-1] = odds / odds.sum(axis=0)
        return layers
