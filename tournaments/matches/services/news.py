"""Who hears of a change to a match, once it is committed."""

from collections.abc import Set

from django.conf import settings

from engine.rules.codec import Json
from tournaments.core import channels, live, queue
from tournaments.matches.models import Match

BOT_TURN = "matches.bot_turn"


def announce(match: Match, changed: Set[str], message: Json) -> None:
    """`changed` names the columns that have new values."""
    news: list[live.Addressed] = [(channels.of_match(match.pk), message)]
    if not changed.isdisjoint(("to_act", "status", "player1")):
        news += _for_players(match)
    if not changed.isdisjoint(("to_act", "status", "player1", "paused", "ready_until")):
        news += _turns(match)
    if match.channel and not changed.isdisjoint(("score0", "score1")):
        news.append((match.channel, {"type": "score", "match": match.pk, "score": list(match.score)}))
    if match.channel and not changed.isdisjoint(("started_at", "paused", "bot_error")):
        news.append((match.channel, {"type": "changed"}))
    live.publish_all(news)
    if match.bot_due and not match.pace:
        queue.enqueue(BOT_TURN, match.pk, match.seq)
    if "finished_at" in changed:
        for task in settings.MATCH_FINISHED_TASKS:
            queue.enqueue(task, match.pk)


def tell_players(match: Match) -> None:
    live.publish_all(_for_players(match) + _turns(match))


def turn(match: Match) -> Json:
    return {"type": "turn", "match": match.pk}


def _turns(match: Match) -> list[live.Addressed]:
    return [(channels.of_account(each.user_id), turn(match)) for each in match.awaited() if each.user_id]


def _for_players(match: Match) -> list[live.Addressed]:
    usernames = {each.username for seat in (0, 1) for each in match.people_at(seat) if each.user_id}
    return [(channels.of_player(username), {"type": "changed"}) for username in usernames]
