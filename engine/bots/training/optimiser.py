"""Gradient steps: Muon for the hidden layers' weights, and Adam for the rest."""

import numpy as np

from engine.bots.batch.boards import Boards, Floats
from engine.bots.network import Network


class _Adam:
    def __init__(self, values: Floats) -> None:
        self.values = values
        self.mean = np.zeros_like(values)
        self.square = np.zeros_like(values)
        self.steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient * gradient + 1e-16 - self.square)
        self.values -= rate * self.mean / np.sqrt(self.square / (1 - 0.99**self.steps))


class _Muon:
    """Momentum made nearly orthogonal, so that rare patterns are learnt as fast as common ones."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self.mean = np.zeros_like(values)

    def step(self, gradient: Floats, rate: float) -> None:
        # The tiny constant keeps a dead unit's momentum from decaying into slow subnormal numbers.
        self.mean += 0.1 * (gradient + 1e-12 - self.mean)
        update = self.mean / np.linalg.norm(self.mean)
        for _ in range(5):  # Newton-Schulz
            gram = update @ update.T
            update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
        self.values *= 1 - 0.02 * rate
        self.values -= rate * 0.2 * max(update.shape) ** 0.5 * update


class Optimiser:
    """Changes a network in place."""

    def __init__(self, network: Network) -> None:
        self.network = network
        *hidden, last = network.weights
        self.weights: list[_Muon | _Adam] = [*map(_Muon, hidden), _Adam(last)]
        self.biases = [_Adam(biases) for biases in network.biases]

    def learn(self, boards: Boards, targets: Floats, rate: float) -> None:
        """One step down the cross-entropy between the network's chances and the targets."""
        *layers, chances = self.network.activations(boards)
        error = (chances - targets) / len(boards)
        error[np.abs(error) < 1e-12] = 0
        for layer in reversed(range(len(layers))):
            gradient, bias_gradient = error @ layers[layer].T, error.sum(axis=1, keepdims=True)
            if layer:
                error = (self.network.weights[layer].T @ error) * (layers[layer] > 0)
            self.weights[layer].step(gradient, rate)
            self.biases[layer].step(bias_gradient, rate)
