"""Entries that someone else made for an account."""

from django.db.models import Q, QuerySet

from players.models import Player
from tournaments.brackets.models import Board, ProxyEntry, Report, Result
from tournaments.matches.models import Match


def unanswered(player: Player) -> QuerySet[ProxyEntry]:
    """Those that the player has neither accepted nor disowned, newest first."""
    found = player.proxy_entries.filter(status=ProxyEntry.Status.OPEN)
    return found.select_related("entry__tournament", "by__player")


def is_disowned(result: Result) -> bool:
    """By either player, unless they had a hand in it: disowning is no way out of a loss."""
    seats = {(result.entry0_id, result.player0_id), (result.entry1_id, result.player1_id)}
    disowned = ProxyEntry.objects.filter(
        entry__in=result.entry_ids, status=ProxyEntry.Status.DISOWNED, created_at__lte=result.played_at
    )
    return any(
        (each.entry_id, each.player_id) in seats and not _took_part(each, result)
        for each in disowned.select_related("player")
    )


def board_is_disowned(board: Board) -> bool:
    """The same for one match of an encounter."""
    if board.match is not None and board.match.started_at is not None:
        return False
    seats = Q(entry=board.entry0_id, player=board.player0_id) | Q(
        entry=board.entry1_id, player=board.player1_id
    )
    return ProxyEntry.objects.filter(
        seats, status=ProxyEntry.Status.DISOWNED, created_at__lte=board.decided_at
    ).exists()


def _took_part(proxy: ProxyEntry, result: Result) -> bool:
    match = result.match
    return (
        (match is not None and match.kind == Match.Kind.EVENT and match.started_at is not None)
        or (result.author_id is not None and result.author_id == proxy.player.user_id)
        or result.pairing.reports.filter(entry=proxy.entry_id, status=Report.Status.CONFIRMED).exists()
    )
