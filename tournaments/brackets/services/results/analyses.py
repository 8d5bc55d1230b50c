"""An analysis changes its event's mean PRs, and so perhaps its standings."""

from tournaments.brackets.models import Pairing
from tournaments.brackets.services.locking import lock_event


def raise_revision(match_id: int) -> None:
    for tournament_id in Pairing.objects.filter(match=match_id).values_list("tournament", flat=True):
        with lock_event(tournament_id, None) as edit:
            edit.changed = True
