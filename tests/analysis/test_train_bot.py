from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from engine.bots.batch.boards import to_boards
from engine.bots.network import Network
from engine.notation.layout import read_layout
from engine.rules.variants import VARIANTS


def train(output, *options, variant="hypergammon"):
    call_command("train_bot", variant, *options, "--output", str(output), stdout=StringIO())
    return Network.load(VARIANTS[variant], output)


def test_it_learns_who_is_winning(tmp_path, capsys):
    network = train(
        tmp_path / "net.npz", *["--games", "1200", "--tables", "96", "--hidden", "16", "--rate", "0.02"]
    )
    ahead = read_layout("3:1 2:1 off:1 / 14:1 13:1 12:1")
    wins = network.chances(to_boards([ahead, ahead[::-1]]))[:3].sum(axis=0)
    assert wins[0] > 0.85
    assert wins[1] < 0.15
    assert "1200/1200" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["net.npz"]


def test_the_seed_decides_the_network(tmp_path):
    small = ["--games", "10", "--tables", "16", "--hidden", "8", "--seed"]
    first, again, other = (train(tmp_path / "net.npz", *small, seed).weights[0] for seed in "112")
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    "options, reason",
    [
        (["--games", "0"], "at least 1"),
        (["--hidden", "0"], "hidden layer"),
        (["--rate", "nan"], "between 0 and 1"),
        (["--start-from", "plakoto"], "not a network that fits"),
        (["--start-from", __file__], "not a network that fits"),
    ],
)
def test_bad_options_are_refused(tmp_path, options, reason):
    with pytest.raises(CommandError, match=reason):
        train(tmp_path / "net.npz", *options)


def test_an_unwritable_output_is_refused_before_any_training(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        train(tmp_path / "missing" / "net.npz")
