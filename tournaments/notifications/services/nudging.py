"""Tells whoever a match waits for: a challenge, an opponent at the board, or a turn in a slow match."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from players.models import Player
from tournaments.brackets.services.phrases import parameter, person
from tournaments.matches import selectors
from tournaments.matches.models import Match
from tournaments.notifications.models import Mute
from tournaments.notifications.services.delivering import Draft, addressed, deliver

#: Before a slow match's time runs out.
LAST_CALL = timedelta(hours=3)


@transaction.atomic
def nudge(match_id: int) -> None:
    match, now = selectors.find_match(match_id, lock=True), timezone.now()
    if match is None or match.nudge_at is None or match.nudge_at > now:
        return
    last_call = (
        match.deadline - LAST_CALL if match.deadline and match.status == Match.Status.PLAYING else None
    )
    is_last = last_call is not None and last_call <= match.nudge_at and last_call > match.changed_at
    again = last_call if last_call and last_call > now else None
    Match.objects.filter(pk=match.pk).update(nudge_at=again)
    deliver([notice for player in match.awaited() for notice in _notices(match, player, is_last, now)])


def _notices(match: Match, player: Player, is_last: bool, now: datetime) -> list[Draft]:
    other = match.players[1 - match.seats_of(player)[0]]
    if other is None or other == player or player.user_id is None:
        return []
    params = {"opponent": person(other.pk)}
    if match.status == Match.Status.PLAYING:
        kind = "match.hurry" if is_last else "match.turn"
        key, params["time"] = f"{kind}:{match.pk}:{match.seq}", parameter(match.deadline or now)
    elif match.kind == Match.Kind.CASUAL and player == match.player1:
        if other.is_guest or Mute.objects.filter(user=player.user_id, muted=other.user_id or 0).exists():
            return []
        kind, key = "match.challenge", f"challenge:{other.pk}:{now:%F}"
    elif any(match.live_state().ready):
        kind, key = "match.waiting", f"waiting:{match.pk}:{now:%F %H}"
    else:
        return []
    return addressed([player.user_id], kind, params, key=key, path=match.get_absolute_url())
