"""A bot's turn: think outside any transaction, then act as a player would."""

import logging
import random
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from engine.bots.player import choose_action
from tournaments.core import channels, live
from tournaments.core.refusals import Conflict
from tournaments.matches import selectors
from tournaments.matches.models import Match
from tournaments.matches.services import playing

logger = logging.getLogger(__name__)

#: Failures in a row after which the players and the director are told. Retries go on, ever more slowly.
REPORTED_AFTER = 3
LONGEST_WAIT = 3600


def take_turn(match_id: int, seq: int) -> None:
    """Does nothing unless the match still stands at `seq`, so a task may be delivered any number of times."""
    match = selectors.find_match(match_id)
    if match and match.seq == seq and match.bot_due and match.bot_due <= timezone.now():
        try:
            _decide(match)
        except OperationalError:
            raise  # the database's failure, not the bot's: the sweeper sends the turn again
        except Exception as error:
            if not (isinstance(error, Conflict) and error.code == "stale"):
                logger.exception("The bot in match %s failed.", match_id)
                _note_failure(match, error)


def _decide(match: Match) -> None:
    assert match.to_act is not None
    bot = match.players[match.to_act]
    assert bot is not None
    # The bot gets the position alone. Its slips are seeded by the turn, which owes nothing to the dice.
    action = choose_action(bot.bot_level, match.live_state().state, random.Random(f"{match.pk}:{match.seq}"))
    playing.act(match.pk, bot, match.seq, action.kind, lambda: action)


def _note_failure(match: Match, error: Exception) -> None:
    failures = min(match.bot_failures + 1, 99)
    reported = failures >= REPORTED_AFTER
    noted = Match.objects.filter(pk=match.pk, seq=match.seq).update(
        bot_failures=failures,
        bot_due=timezone.now() + timedelta(seconds=min(2**failures, LONGEST_WAIT)),
        bot_error=f"The bot could not decide ({type(error).__name__}). It will try again."
        if reported
        else "",
    )
    if noted and failures == REPORTED_AFTER:
        live.publish(channels.of_match(match.pk), selectors.catch_up(match.pk, match.seq) or {})
        if match.channel:
            live.publish(match.channel, {"type": "changed"})
