"""Who hears of a change to a match, once it is committed."""

from collections.abc import Set

from django.conf import settings

from engine.rules.codec import Json
from tournaments.matches.models import Match
from tournaments.runtime import live, queue

BOT_TURN = "matches.bot_turn"


def announce(match: Match, changed: Set[str], message: Json) -> None:
    """`changed` names the columns that have new values."""
    live.publish(f"match:{match.pk}", message)
    if not changed.isdisjoint(("to_act", "status", "player1")):
        tell_players(match)
    if match.channel and not changed.isdisjoint(("score0", "score1")):
        live.publish(match.channel, {"type": "score", "match": match.pk, "score": list(match.score)})
    if match.channel and not changed.isdisjoint(("started_at", "paused", "bot_error")):
        live.publish(match.channel, {"type": "changed"})
    if match.bot_due and not match.pace:
        queue.enqueue(BOT_TURN, match.pk, match.seq)
    if "finished_at" in changed:
        for task in settings.MATCH_FINISHED_TASKS:
            queue.enqueue(task, match.pk)


def tell_players(match: Match) -> None:
    for username in {player.username for player in match.players if player and player.user_id}:
        live.publish(f"player:{username}", {"type": "changed"})
