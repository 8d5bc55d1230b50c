"""The people behind entries: the player themself, or the members of a pair or a team."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from players.models import Player, SideMember
from tournaments.brackets.models import Entry, Sides, Tournament
from tournaments.core.searching import holds_words


def people_of(entries: Iterable[Entry]) -> dict[int, list[Player]]:
    """By entry id, in the order of the squad. It costs one query if any is a pair or a team."""
    entries = list(entries)
    members = defaultdict(list)
    if sides := {entry.player_id for entry in entries if entry.player.is_side}:
        for member in SideMember.objects.filter(side__in=sides).select_related("person__user"):
            members[member.side_id].append(member.person)
    return {
        entry.pk: members[entry.player_id] if entry.player.is_side else [entry.player] for entry in entries
    }


def entries_of(player: Player) -> QuerySet[Entry]:
    """Their own, and those of their pairs and teams."""
    return Entry.objects.filter(player__in=[player.pk, *player.side_ids()])


def is_called(text: str) -> Q:
    """Entries whose name, or the name of one of whose members, holds every word."""
    members = SideMember.objects.filter(holds_words("person__folded", text))
    return holds_words("player__folded", text) | Q(player__in=members.values("side")) if text else Q()


def with_members(tournament: Tournament) -> QuerySet[Entry]:
    entries = tournament.entries.select_related("player")
    return (
        entries if tournament.sides == Sides.SINGLE else entries.prefetch_related("player__members__person")
    )
