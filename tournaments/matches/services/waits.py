"""Time that a player's request spends waiting in our server is not taken from their clock."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.utils import timezone

from players.models import Player
from tournaments.core import arrival
from tournaments.matches import selectors
from tournaments.matches.hosting.instants import to_ms
from tournaments.matches.models import Match

#: Milliseconds. A shorter wait is no more than a network's, and is not worth a line in the log.
WORTH_GIVING_BACK = 200
FLAG_HELD_FOR = timedelta(seconds=2)


def owed_for(match: Match, asker: Player | None, now: int) -> int:
    """Milliseconds for which the request in hand has waited while `asker`'s time ran."""
    if match.deadline is None or match.status != Match.Status.PLAYING:
        return 0
    if match.to_act not in match.seats_of(asker):
        return 0
    waited = max(0, min(arrival.current().waited, now - to_ms(match.changed_at)))
    costs_time = waited >= WORTH_GIVING_BACK and match.terms["clock"]
    costs_the_match = to_ms(match.deadline) <= now + FLAG_HELD_FOR.seconds * 1000
    return waited if costs_time or costs_the_match else 0


def note_fetch(matches: Iterable[Match], viewer: Player | None) -> None:
    """The wait counts as downtime that the match has yet to allow for, so `seq` stays as the player saw it.

    Fetches can wait side by side, so only the longest before each action is given back.
    """
    now = to_ms(timezone.now())
    for match in matches:
        waited = owed_for(match, viewer, now)
        if waited >= WORTH_GIVING_BACK and (more := waited - selectors.uncredited(match, now)) > 0:
            match.downtime -= more
            unchanged = Match.objects.filter(pk=match.pk, seq=match.seq, downtime__gt=match.downtime)
            unchanged.update(downtime=match.downtime)


def hold_flags(match_ids: Collection[int]) -> None:
    """Actions for these matches are waiting, so the sweeper must not rule first. The clocks run on."""
    until = timezone.now() + FLAG_HELD_FOR
    falling = Match.objects.filter(deadline__lt=until, status=Match.Status.PLAYING)
    if held := set(falling.values_list("pk", flat=True)).intersection(match_ids):
        falling.filter(pk__in=held).update(deadline=until)
