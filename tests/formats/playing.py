"""Playing stages out, for the tests of every format."""

import random
from dataclasses import replace

from tournaments.formats.draws import draw
from tournaments.formats.progress import with_next_round
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Settings
from tournaments.formats.stage import Result, Status


def settings(format, **options):
    return Settings.from_json({"format": format, **options})


def drawn(format, entrants, **options):
    """Entry n is the nth seed."""
    return with_next_round(
        draw(settings(format, seeding="manual", **options), range(1, entrants + 1), seed=0)
    )


def ready(stage):
    return [pairing for pairing in resolve(stage).values() if pairing.status is Status.READY]


def played(stage):
    return [pairing for pairing in resolve(stage).values() if pairing.status is Status.FINISHED]


def report(stage, key, winner, score=None, walkover=False):
    result = Result(resolve(stage)[key].entries, winner, score, walkover)
    return replace(stage, results={**stage.results, key: result})


def beat(stage, winner, loser, score=None):
    (pairing,) = [pairing for pairing in ready(stage) if set(pairing.entries) == {winner, loser}]
    return report(
        stage, pairing.fixture.key, winner, score and score[:: 1 if pairing.entries[0] == winner else -1]
    )


def withdraw(stage, *entries):
    return replace(stage, withdrawn=(*stage.withdrawn, *entries))


def favourite(pairing):
    return min(pairing.entries)


def luck(seed):
    """A winner that depends on the match alone, not on when it is reported."""
    return lambda pairing: random.Random(f"{seed}{pairing.fixture.key}").choice(sorted(pairing.entries))


def play(stage, pairings, winner=favourite):
    results = {pairing.fixture.key: Result(pairing.entries, winner(pairing)) for pairing in pairings}
    return with_next_round(replace(stage, results={**stage.results, **results}))


def play_round(stage, winner=favourite):
    return play(stage, ready(stage), winner)


def play_out(stage, winner=favourite, pick=list):
    """`pick` chooses which of the ready matches are reported next."""
    for _ in range(5000):
        if not (pairings := ready(stage)):
            return stage
        stage = play(stage, pick(pairings), winner)
    raise AssertionError("The stage does not end.")
