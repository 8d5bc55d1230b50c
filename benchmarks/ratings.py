"""What a ring of spare accounts buys, and what the ledger costs in CPU time as it grows tenfold."""

# ruff: noqa: E402
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from uuid import uuid4

import django

_folder = tempfile.TemporaryDirectory(prefix="crawford-bench-")
os.environ.update(
    DJANGO_SETTINGS_MODULE="config.settings",
    CRAWFORD_DATA_DIR=_folder.name,
    CRAWFORD_URL="",
    DATABASE_URL="",
    REDIS_URL="",
)
django.setup()

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from benchmarks.verdicts import Verdicts
from engine.rules.actions import Action, Kind
from engine.rules.match import MatchState
from engine.rules.plays import legal_plays
from engine.rules.position import seen_by
from players.models import Player, User
from players.services import create_many_unregistered
from tournaments.formats.ratings import START
from tournaments.matches.models import Match, Preset
from tournaments.matches.services import playing
from tournaments.matches.services.creation import create_match
from tournaments.ratings.models import Rating, Result
from tournaments.ratings.services import record, replay_all
from tournaments.ratings.services.hosted import rate_finished

PLAYERS = 100
SIZES = (2_000, 20_000)
REPEATS = 41
TARGET = 1.5
RING, RING_LENGTH, RING_TARGET = 10, 25, 20
#: How many plays each spare account makes before it forfeits.
RING_PLAYS = (0, 10, 25, 60)


def milliseconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return 1000 * (time.process_time() - start)

    return statistics.median(once() for _ in range(repeats))


def grow_to(size: int, players: Sequence[Player], rng: random.Random) -> None:
    """Add history from before everything that is there."""
    start = timezone.now() - timedelta(hours=size)
    pairs = [rng.sample(players, 2) for _ in range(size - Result.objects.count())]
    Result.objects.bulk_create(
        Result(
            key=f"{size}:{n}", winner=winner, loser=loser, length=5, at=start + timedelta(hours=n), place=0
        )
        for n, (winner, loser) in enumerate(pairs)
    )
    replay_all()


def new_result(players: Sequence[Player], rng: random.Random) -> float:
    def add() -> None:
        winner, loser = rng.sample(players, 2)
        record(uuid4().hex, winner, loser, 5, timezone.now())

    return milliseconds(add)


def ring_gain(plays: int, rng: random.Random) -> float:
    """Hosted matches, through the services that players use. Both sides play at random, without the cube."""
    terms = Preset.objects.get(slug="standard").terms(RING_LENGTH)
    player, *spares = (User.objects.create_user(uuid4().hex).player for _ in range(1 + RING))
    for spare in spares:
        match = create_match(terms, (player, spare), Match.Kind.CASUAL.value)
        playing.ready(match.pk, player)
        match, made = playing.ready(match.pk, spare).match, 0
        while made < plays and match.to_act is not None:
            action = any_play(match.live_state().state, rng)
            made += match.to_act == 1 and action.kind is Kind.MOVE
            match = act(match, (player, spare)[match.to_act], action)
        act(match, spare, Action(Kind.FORFEIT))
        rate_finished(match.pk)
    return Rating.objects.get(player=player).rating - START


def any_play(state: MatchState, rng: random.Random) -> Action:
    game = state.game
    if game.dice is None or game.turn is None:
        return Action(Kind.ROLL)
    return Action.move(rng.choice(legal_plays(game.variant, seen_by(game.turn, game.position), game.dice)))


def act(match: Match, player: Player, action: Action) -> Match:
    return playing.act(match.pk, player, match.seq, action.kind, lambda: action).match


def judge_rings(verdicts: Verdicts) -> None:
    for plays in RING_PLAYS:
        with transaction.atomic():
            gain = ring_gain(plays, random.Random(plays))
            transaction.set_rollback(True)
        figure = f"{RING} new accounts forfeit a match to {RING_LENGTH} after {plays} plays: {gain:+.1f}"
        if plays:
            print(figure)
        else:
            verdicts.judge(figure, f"under {RING_TARGET}", gain < RING_TARGET)


def main() -> None:
    verdicts = Verdicts()
    call_command("migrate", verbosity=0)
    judge_rings(verdicts)
    players, rng = create_many_unregistered(f"Player {n}" for n in range(PLAYERS)), random.Random(1)
    measured = []
    for size in SIZES:
        grow_to(size, players, rng)
        measured.append(new_result(players, rng))
    small, large = measured
    print(f"{PLAYERS} players, {SIZES[0]:,} then {SIZES[1]:,} results; medians of {REPEATS}")
    figure = f"A new result: {small:.1f} ms, then {large:.1f} ms: {large / small:.2f} times"
    verdicts.judge(figure, f"at most {TARGET}", large / small <= TARGET)
    oldest = Result.objects.earliest("at")
    worst = milliseconds(lambda: record(oldest.key, oldest.loser, oldest.winner, 5, oldest.at), repeats=1)
    print(f"Correcting the oldest of {SIZES[1]:,} results: {worst / 1000:.1f} s")
    verdicts.exit()


if __name__ == "__main__":
    main()
