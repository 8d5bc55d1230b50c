"""A director's word to all the people of an event, a festival or a club."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.services.locking import lock_event
from tournaments.core import queue
from tournaments.core.refusals import Forbidden
from tournaments.notifications.models import Announcement, Broadcast
from tournaments.notifications.models.messages import Audience, column_of
from tournaments.notifications.selectors.announcements import may_announce
from tournaments.notifications.selectors.audiences import events_of
from tournaments.notifications.services import webhooks
from tournaments.notifications.services.texts import checked_text


@transaction.atomic
def announce(actor: User, audience: Audience, text: str) -> Announcement:
    """Its cost does not depend on how many will hear it: a worker makes their notices."""
    require_voice(actor, audience)
    text, events = checked_text(text), list(events_of(audience).values_list("pk", flat=True))
    _show_anew(events)
    announcement = Announcement.objects.create(author=actor, text=text, **column_of(audience))
    announcement.shown_at.add(*events)
    key, path = f"announcement:{announcement.pk}", audience.get_absolute_url()
    Broadcast.objects.create(kind="announcement", key=key, path=path, announcement=announcement)
    webhooks.queue_announcement(announcement, events)
    queue.enqueue("notices.broadcast")
    return announcement


@transaction.atomic
def take_down(actor: User, announcement: Announcement) -> None:
    """Its notices go with it. What has been mailed or pushed cannot be called back."""
    require_voice(actor, announcement.audience)
    _show_anew(announcement.shown_at.values_list("pk", flat=True))
    list(Broadcast.objects.filter(announcement=announcement).select_for_update())  # or it could add notices
    Announcement.objects.filter(pk=announcement.pk).delete()


def require_voice(actor: User, audience: Audience) -> None:
    if not may_announce(actor, audience):
        raise Forbidden(_("Only an organiser of %(name)s can do that.") % {"name": audience.name})


def _show_anew(events: Iterable[int]) -> None:
    for event in sorted(events):
        with lock_event(event, None) as edit:
            edit.changed = True
