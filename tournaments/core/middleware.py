from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from tournaments.core.referrer import page_before
from tournaments.core.refusals import Refusal, TooOften


class RefusalMiddleware(MiddlewareMixin):
    """Show a refusal that reaches a page, the admin's included, as an error page with its status."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        return refused_page(request, exception)


def refused_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"refusal": refusal, "back": page_before(request)}
    response = render(request, "refused.html", context, status=refusal.status)
    if isinstance(refusal, TooOften):
        response["Retry-After"] = str(refusal.retry_after)
    return response
