from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from tournaments.brackets.api.base import EventView
from tournaments.notifications import wording
from tournaments.notifications.selectors import calendars

_CALENDAR = {(200, "text/calendar"): OpenApiTypes.STR}
_TYPE = "text/calendar; charset=utf-8"


class EventCalendar(EventView):
    permission_classes = [AllowAny]
    needs = None

    @extend_schema(summary="The event and its agreed times", responses=_CALENDAR)
    def get(self, request: Request, slug: str) -> HttpResponse:
        return HttpResponse(calendars.of_event(self.tournament(slug), calendars.site_of(request)), _TYPE)


class OwnCalendar(EventView):
    permission_classes = [AllowAny]

    @extend_schema(summary="One person's events, times and deadlines", responses=_CALENDAR)
    def get(self, request: Request, id: int, token: str) -> HttpResponse:
        with wording.as_read_by(user := calendars.feed_owner(id, token)):
            feed = calendars.of_person(user, calendars.site_of(request))
        return HttpResponse(feed, _TYPE, headers={"Cache-Control": "private"})
