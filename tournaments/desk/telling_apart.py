"""What is said beside a name wherever a director chooses between people."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.selectors.overview import last_events
from tournaments.clubs.models import Club, Member


def marks(viewer: User, player_ids: Collection[int]) -> dict[int, str]:
    """A username, a note or a number. Failing those, their club or latest event.

    Notes and numbers are those of the viewer's own clubs.
    """
    said: defaultdict[int, list[str]] = defaultdict(list)
    for pk, username in Player.objects.filter(pk__in=player_ids, user__isnull=False).values_list(
        "pk", "username"
    ):
        said[pk].append(f"@{username}")
    members = Member.objects.filter(player__in=player_ids, club__in=Club.objects.directed_by(viewer))
    clubs = {}
    for pk, note, number, club in members.values_list("player", "note", "number", "club__name"):
        said[pk] += filter(None, (note, number))
        clubs[pk] = club
    for pk, event in last_events([pk for pk in player_ids if not said[pk]]).items():
        said[pk].append(_("last in %(event)s") % {"event": event})
    return {pk: " · ".join(dict.fromkeys(said[pk])) or clubs.get(pk) or _("no account") for pk in player_ids}


def marked(viewer: User, players: Iterable[Player]) -> list[tuple[Player, str]]:
    listed = list(players)
    said = marks(viewer, [player.pk for player in listed])
    return [(player, said[player.pk]) for player in listed]


def suggestions(viewer: User, players: Iterable[Player]) -> list[tuple[str, str]]:
    """What to type and what to show. Namesakes are typed by username."""
    listed = list(players)
    counts = Counter(player.folded for player in listed)
    said = marks(viewer, [player.pk for player in listed if counts[player.folded] > 1])
    return [(f"@{p.username}", f"{p.name} ({said[p.pk]})") if p.pk in said else (p.name, "") for p in listed]
