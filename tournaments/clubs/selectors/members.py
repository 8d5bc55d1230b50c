"""Clubs and who is in them."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.clubs.models import Club, Custody, Member
from tournaments.core.refusals import Missing


def club_at(slug: str) -> Club:
    club = Club.objects.filter(slug=slug).first()
    if club is None:
        raise Missing(_("There is no club with that slug."))
    return club


def members_of(club: Club) -> QuerySet[Member]:
    """Those who belong now, by name."""
    return club.members.filter(active=True).select_related("player").order_by("player__folded", "player")


def is_member(club: Club, player: Player) -> bool:
    return club.members.filter(player=player, active=True).exists()


def clubs_of(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(members__player=player, members__active=True).order_by("name", "pk")


def circle(club: Club, organiser: User | int | None) -> QuerySet[Player]:
    """Whom a name typed at a club can mean: its members, past and present.

    Also a record that the organiser made outside any club, where it alone has its name.
    """
    people = Player.objects.filter(merged_into=None).exclude(username__startswith="closed-")
    own = Custody.objects.filter(club=None, organiser=organiser, organiser__isnull=False).values("player")
    belongs, is_own = Q(pk__in=club.members.values("player")), Q(pk__in=own)
    names = people.filter(belongs | is_own).values("folded").annotate(bearers=Count("pk"))
    return people.filter(belongs | (is_own & Q(folded__in=names.filter(bearers=1).values("folded"))))


def called(among: QuerySet[Player], folded: Collection[str]) -> dict[str, list[Player]]:
    """By folded name. A player also answers to the names of the records that were merged into theirs."""
    found: dict[str, list[Player]] = defaultdict(list)
    rows = Player.objects.filter(Q(pk__in=among) | Q(merged_into__in=among), folded__in=folded)
    for row in rows.select_related("merged_into").order_by("pk"):
        if (player := row.merged_into or row) not in found[row.folded]:
            found[row.folded].append(player)
    return found
