"""What a whole room reads is in its event's language, whoever has opened the page."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from tournaments.brackets.models import Tournament
from tournaments.core import languages
from tournaments.core.shared_pages import View


def in_language_of(lookup: str) -> Callable[[View], View]:
    """`lookup` finds events by the route's slug. A language in the address comes first."""

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(request: HttpRequest, slug: str) -> HttpResponse:
            events = Tournament.objects.filter(**{lookup: slug}).exclude(language="").order_by("pk")
            own = languages.offered(events.values_list("language", flat=True).first() or "")
            language = languages.in_address(request) or own or languages.current()
            with translation.override(language):
                response = view(request, slug=slug)
            response["Content-Language"] = language
            return response

        return answer

    return decorate
