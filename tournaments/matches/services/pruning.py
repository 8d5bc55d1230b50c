"""Guests' matches are kept only while someone may come back to them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.matches.models import Match
from tournaments.matches.services import directing

KEPT_FOR = timedelta(days=14)


@transaction.atomic
def prune(match_id: int) -> None:
    """Delete a stale match of guests and bots. One that an account played in is closed, and stays."""
    now = timezone.now()
    match = Match.objects.select_for_update().filter(pk=match_id, prune_at__lte=now).first()
    if match is None:
        return
    guests = [player.is_guest for player in match.players if player and not player.is_bot]
    if any(guests) and match.changed_at + KEPT_FOR > now:
        Match.objects.filter(pk=match_id).update(prune_at=match.changed_at + KEPT_FOR)
    elif all(guests) and match.kind in (Match.Kind.CASUAL, Match.Kind.SCREEN):
        match.delete()
    else:
        if any(guests):
            directing.void(match_id)
        Match.objects.filter(pk=match_id).update(prune_at=None)
