"""One deadline for all of an event's matches."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.brackets.models import Note, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.scheduling import deadlines, hosting
from tournaments.core.refusals import invalid
from tournaments.matches.services import directing


def impose(tournament: Tournament, pairings: PairingQuerySet) -> None:
    """A round's earlier deadline stays. Once the day has passed it binds no match that opens."""
    if (at := tournament.deadline) and at > timezone.now():
        later = pairings.filter(Q(deadline=None) | Q(deadline__gt=at))
        later.update(deadline=at, deadline_fired=False, downtime=deadlines.downtime_so_far())


def move(edit: Edit, old: datetime | None) -> None:
    tournament = edit.tournament
    if tournament.deadline and tournament.deadline <= timezone.now():
        raise invalid("deadline", _("The last day must be in the future."))
    opened = tournament.pairings.open().exclude(opened_at=None)
    if old is not None:
        bound = opened.filter(deadline__gte=old)  # an outage or a break may have put one off
        Note.objects.filter(pairing__in=bound, kind=Note.Kind.DEADLINE).update(dismissed=True)
        bound.update(deadline=None, deadline_fired=False)
    impose(tournament, opened)
    for pairing in opened.hosted_now():
        assert pairing.match_id is not None
        directing.set_patience(pairing.match_id, hosting.patience_for(tournament, pairing))
