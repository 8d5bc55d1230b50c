"""The people behind entries: the player themself, or the members of a pair or a team."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from players.models import SIDES, Player, SideMember
from tournaments.brackets.models import Board, Entry, Sides, Tournament
from tournaments.brackets.selectors.boards import has_board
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


def people_entered(entries: QuerySet[Entry]) -> QuerySet[Player]:
    """Alone, or in a pair or a team. Bots are left out."""
    entered = entries.values("player")
    members = SideMember.objects.filter(side__in=entered).values("person")
    return Player.objects.filter(Q(pk__in=entered) | Q(pk__in=members), bot_level="").exclude(SIDES)


def has_name(text: str, path: str = "") -> Q:
    """Entries whose name, or that of one of whose members, holds every word. `path` leads to one."""
    if not text:
        return Q()
    members = SideMember.objects.filter(holds_words("person__folded", text), side=OuterRef(f"{path}player"))
    return holds_words(f"{path}player__folded", text) | Q(Exists(members))


def is_sought(text: str) -> Q:
    """Pairings by the number of a table, by a name, or by the username that tells namesakes apart."""
    if text.isdecimal():
        return Q(table=int(text)) | Q(has_board(Board.objects.undecided().filter(table=int(text))))
    found = Q()
    for path in ("entry0__", "entry1__") if text else ():
        told_apart = {f"{path}namesake__gt": 0, f"{path}player__username__icontains": text.lstrip("@")}
        found |= has_name(text, path) | Q(**told_apart)
    return found


def with_members(tournament: Tournament) -> QuerySet[Entry]:
    entries = tournament.entries.select_related("player")
    return (
        entries if tournament.sides == Sides.SINGLE else entries.prefetch_related("player__members__person")
    )


def typed_members(side: Player) -> str:
    """As a form takes them, one on each line."""
    return "\n".join(f"@{each.username}" if each.user_id else each.name for each in side.people)
