"""Learn a game by self-play, and write its network."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from engine.bots.evaluators import weights_path
from engine.bots.network import Network
from engine.bots.training.selfplay import train
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS

CHECKPOINTS = 20
WIDEST_LAYER = 2048
MOST_TABLES = 4096


class Command(BaseCommand):
    help = "Train a game's network by self-play. The same options give the same network on the same machine."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("variant", choices=sorted(VARIANTS))
        parser.add_argument("--games", type=int, default=20_000, help="games to play (default: 20000)")
        parser.add_argument("--tables", type=int, default=512, help="games played at once (default: 512)")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument(
            "--rate", type=float, default=0.002, help="highest learning rate (default: 0.002)"
        )
        start = parser.add_mutually_exclusive_group()
        start.add_argument(
            "--hidden", type=int, nargs="+", default=[128, 64], help="widths of the hidden layers"
        )
        start.add_argument("--start-from", metavar="GAME_OR_FILE", help="go on from this network")
        parser.add_argument("--output", type=Path, help="where to write it (default: where the bots read it)")

    def handle(self, *args: Any, **options: Any) -> None:
        _check(options)
        variant = VARIANTS[options["variant"]]
        rng = np.random.default_rng(options["seed"])
        if options["start_from"]:
            network = _load(variant, options["start_from"])
        else:
            network = Network.untrained(variant, tuple(options["hidden"]), rng)
        output = options["output"] or weights_path(variant)
        try:
            self._train(network, output, rng, options)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {output}")

    def _train(
        self, network: Network, output: Path, rng: np.random.Generator, options: dict[str, Any]
    ) -> None:
        """Work goes to a checkpoint beside the output, which is replaced only by a finished network."""
        games, recipe = options["games"], _recipe(options)
        checkpoint = output.with_suffix(".checkpoint.npz")
        network.save(checkpoint, recipe)
        with tqdm(
            total=games, unit="game", desc=network.variant.name, disable=not options["verbosity"]
        ) as bar:
            for finished in train(network, games, options["tables"], options["rate"], rng):
                if finished * CHECKPOINTS // games > bar.n * CHECKPOINTS // games:
                    network.save(checkpoint, recipe)
                bar.update(min(finished, games) - bar.n)
        checkpoint.replace(output)


def _check(options: dict[str, Any]) -> None:
    if options["games"] < 1 or options["seed"] < 0:
        raise CommandError("--games must be at least 1, and --seed at least 0.")
    if not 1 <= options["tables"] <= MOST_TABLES:
        raise CommandError(f"--tables must be from 1 to {MOST_TABLES}.")
    if not 0 < options["rate"] < 1:
        raise CommandError("--rate must be between 0 and 1.")
    if not all(1 <= width <= WIDEST_LAYER for width in options["hidden"]):
        raise CommandError(f"A hidden layer has from 1 to {WIDEST_LAYER} units.")


def _load(variant: Variant, name: str) -> Network:
    try:
        return Network.load(variant, weights_path(VARIANTS[name]) if name in VARIANTS else Path(name))
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
        raise CommandError(
            f"Cannot start from {name}: it is not a network that fits {variant.name}."
        ) from error


def _recipe(options: dict[str, Any]) -> str:
    start = options["start_from"]
    shape = (
        f"--start-from {Path(start).name}" if start else f"--hidden {' '.join(map(str, options['hidden']))}"
    )
    settings = " ".join(f"--{name} {options[name]}" for name in ("games", "tables", "rate", "seed"))
    return f"train_bot {options['variant']} {shape} {settings}"
