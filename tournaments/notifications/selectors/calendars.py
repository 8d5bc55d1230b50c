"""iCalendar feeds. Times are in UTC, which every calendar shows in its reader's own zone."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.selectors.pairings import pairings
from tournaments.brackets.selectors.people import entries_of
from tournaments.brackets.selectors.stages import terms_of
from tournaments.core.refusals import Missing
from tournaments.notifications.selectors.agenda import pairings_of
from tournaments.notifications.selectors.preferences import preferences_of

MOST_ITEMS = 2000
EVENT_LASTS = timedelta(hours=3)
MATCH_LASTS, A_POINT = timedelta(minutes=20), timedelta(minutes=10)
REFRESH = timedelta(hours=1)


def site_of(request: HttpRequest) -> str:
    """What goes before a path."""
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def of_event(tournament: Tournament, site: str) -> bytes:
    agreed = pairings(tournament).select_related("tournament").filter(scheduled_at__isnull=False)
    matches = [_match(each, site) for each in agreed.order_by("-scheduled_at")[:MOST_ITEMS]]
    return _calendar(tournament.name, [*_events([tournament], site), *matches])


def of_person(user: User, site: str) -> bytes:
    """Their events, their agreed times, and the deadline of each match that has no time yet."""
    entered = entries_of(user.player).filter(status=Entry.Status.ENTERED).values("tournament")
    events = Tournament.objects.filter(pk__in=entered).order_by("-pk")[:MOST_ITEMS]
    timed = Q(scheduled_at__isnull=False) | Q(deadline__isnull=False, status__in=Pairing.OPEN)
    matches = [_match(each, site) for each in pairings_of(user).filter(timed).order_by("-pk")[:MOST_ITEMS]]
    return _calendar(_("My matches"), [*_events(events, site), *matches])


def feed_path(user: User) -> str:
    """A calendar program cannot sign in, so the address itself is the proof."""
    return reverse("calendar-feed", args=[user.pk, _feed_token(user)])


def feed_owner(user_id: int, token: str) -> User:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not constant_time_compare(token, _feed_token(user)):
        raise Missing(_("That calendar's address has been replaced."))
    return user


def _feed_token(user: User) -> str:
    value = f"{user.pk} {preferences_of(user).feed_number}"
    return salted_hmac("notifications.feed", value, algorithm="sha256").hexdigest()[:32]


def _calendar(name: str, items: Iterable[Event]) -> bytes:
    calendar = Calendar()
    for key, value in {
        "prodid": "-//Crawford//Crawford//EN",
        "version": "2.0",
        "name": name,
        "x-wr-calname": name,
    }.items():
        calendar.add(key, value)
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for item in items:
        calendar.add_component(item)
    return bytes(calendar.to_ical())


def _events(events: Iterable[Tournament], site: str) -> list[Event]:
    timed = ((each, each.starts_at or each.started_at) for each in events)
    return [
        _item(f"event-{each.pk}", each.name, start, EVENT_LASTS, each, site) for each, start in timed if start
    ]


def _match(pairing: Pairing, site: str) -> Event:
    names = {"event": pairing.tournament.name, "match": pairing}
    if pairing.scheduled_at:
        start, summary = pairing.scheduled_at, _("%(match)s (%(event)s)") % names
        lasts = MATCH_LASTS + A_POINT * terms_of(pairing).rules.length
    else:
        assert pairing.deadline is not None
        start, summary, lasts = (
            pairing.deadline,
            _("Deadline for %(match)s (%(event)s)") % names,
            timedelta(minutes=1),
        )
    return _item(f"pairing-{pairing.pk}", summary, start, lasts, pairing.tournament, site)


def _item(name: str, summary: str, start: datetime, lasts: timedelta, event: Tournament, site: str) -> Event:
    item, start = Event(), start.astimezone(UTC)
    host = urlsplit(settings.SITE_URL).hostname or "crawford"
    values = {
        "uid": f"{name}-{event.created_at.timestamp():.0f}@{host}",
        "dtstamp": event.created_at.astimezone(UTC),
        "sequence": event.revision,
        "summary": summary,
        "dtstart": start,
        "dtend": start + lasts,
        "url": site + event.get_absolute_url(),
    }
    for key, value in values.items():
        item.add(key, value)
    return item
