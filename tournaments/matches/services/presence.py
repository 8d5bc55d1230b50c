"""Ready holds only while its player is there, so nobody's clock starts after they have gone."""

from collections.abc import Iterable, Set
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from players.models import Player, SideMember
from tournaments.matches.models import Match

#: A browser may let a tab in the background make only one request a minute.
HOLDS_FOR = timedelta(seconds=90)
#: However fast a client polls, it causes one write in this long.
NOTED_EVERY = timedelta(seconds=10)
PLAYERS_A_QUERY = 400

#: A player's id, and the id of the match that they follow. None follows all of their matches.
Watch = tuple[int, int | None]


def lapses_at(match: Match) -> datetime:
    """A Ready that 1.0.0 stored has no limit of its own."""
    return match.ready_until or match.changed_at + HOLDS_FOR


def note_request(matches: Iterable[Match], viewer: Player | None) -> None:
    """`viewer` has just asked how these matches stand."""
    if viewer:
        _renew(matches, {(viewer.pk, None)})


def note_streams(watches: Set[Watch]) -> None:
    """These streams are open now."""
    players = list({player for player, _ in watches})
    waiting = Match.objects.filter(status=Match.Status.WAITING, finished_at=None)
    for start in range(0, len(players), PLAYERS_A_QUERY):
        some = players[start : start + PLAYERS_A_QUERY]
        some += SideMember.objects.filter(person__in=some).values_list("side", flat=True)
        theirs = waiting.filter(Q(player0__in=some) | Q(player1__in=some))
        _renew(theirs.select_related("player0", "player1"), watches)


def _renew(matches: Iterable[Match], watches: Set[Watch]) -> None:
    until = timezone.now() + HOLDS_FOR
    for match in matches:
        if match.status != Match.Status.WAITING or abs(until - lapses_at(match)) < NOTED_EVERY:
            continue
        seat = match.live_state().waiting_seat
        people = [] if seat is None else match.people_at(seat)
        if any((each.pk, None) in watches or (each.pk, match.pk) in watches for each in people):
            Match.objects.filter(pk=match.pk, seq=match.seq).update(ready_until=until)
