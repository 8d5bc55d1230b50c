"""A notice for thousands goes out in parts, so that no transaction is long."""

from django.db import transaction

from tournaments.notifications.models import Broadcast
from tournaments.notifications.selectors.audiences import everyone_in
from tournaments.notifications.services.delivering import addressed, deliver

AT_ONCE = 1000


@transaction.atomic
def go_on() -> bool:
    """Says whether there may be more."""
    broadcast = Broadcast.objects.select_for_update(skip_locked=True).order_by("pk").first()
    if broadcast is None:
        return False
    announcement = broadcast.announcement
    audience = announcement.audience if announcement else broadcast.tournament
    assert audience is not None
    remaining = everyone_in(audience).filter(pk__gt=broadcast.reached).order_by("pk")
    users = list(remaining.values_list("pk", flat=True)[:AT_ONCE])
    columns = {name: getattr(broadcast, name) for name in ("key", "path", "tournament_id", "announcement_id")}
    deliver(addressed(users, broadcast.kind, broadcast.params, **columns))
    if len(users) < AT_ONCE:
        broadcast.delete()
        return Broadcast.objects.exists()
    broadcast.reached = users[-1]
    broadcast.save(update_fields=["reached"])
    return True
