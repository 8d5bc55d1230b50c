"""An event's uploads, and the pairings that a file's names could mean."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from tournaments.brackets.models import Entry, Pairing, Play, Tournament
from tournaments.brackets.selectors.pairings import pairings
from tournaments.core.folding import fold
from tournaments.uploads.models import Upload


class Fit(NamedTuple):
    pairing: Pairing
    left: Entry  # whose the file's first name is
    right: Entry


def uploads(tournament: Tournament) -> QuerySet[Upload]:
    related = ("pairing__entry0__player", "pairing__entry1__player")
    return Upload.objects.filter(tournament=tournament).defer("content").select_related(*related)


def progress(tournament: Tournament) -> dict[str, int]:
    counts = {status: Count("pk", filter=Q(status=status)) for status in Upload.Status.values}
    return Upload.objects.filter(tournament=tournament).aggregate(total=Count("pk"), **counts)


def ways_to_attach(tournament: Tournament) -> list[Fit]:
    """Each pairing that could take a file, both ways round."""
    takes = Q(status__in=Pairing.OPEN, play=Play.BOARD) | Q(status=Pairing.Status.FINISHED, walkover=False)
    return [
        Fit(pairing, *entries)
        for pairing in pairings(tournament).filter(takes, match=None)
        if len(pairing.entries) == 2
        for entries in (pairing.entries, pairing.entries[::-1])
    ]


def fitting(ways: Sequence[Fit], names: Sequence[str]) -> list[Fit]:
    """Those that both names fit: in full if any do, or else in part, as "Ann" fits "Ann Lee"."""
    left, right = map(_words, names)
    scored = [(min(_likeness(left, way.left), _likeness(right, way.right)), way) for way in ways]
    best = max((likeness for likeness, _ in scored), default=0)
    return [way for likeness, way in scored if likeness == best > 0]


def _words(name: str) -> set[str]:
    return set(fold(name.replace("_", " ").replace(",", " ")).split())


def _likeness(words: set[str], entry: Entry) -> int:
    own = _words(entry.player.name)
    return 2 if words and words in (own, _words(entry.player.username)) else int(bool(words) and words < own)
