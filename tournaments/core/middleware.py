from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from tournaments.core.refusals import Refusal, TooOften


class RefusalMiddleware(MiddlewareMixin):
    """Show a refusal that reaches a page, the admin's included, as an error page with its status."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        response = render(request, "refused.html", {"refusal": exception}, status=exception.status)
        if isinstance(exception, TooOften):
            response["Retry-After"] = str(exception.retry_after)
        return response
