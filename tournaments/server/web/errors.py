"""Errors that no view answers: JSON under /api/, and the site's error pages elsewhere."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults

from tournaments.core.api.errors import Unavailable


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def as_json(status: int, code: str, detail: str) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return as_json(
            400, "invalid", _("The request could not be read, or names a host that is not served here.")
        )
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return as_json(404, "not_found", _("There is nothing at this address."))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_api(request):
        return as_json(500, "server_error", _("Something went wrong on our side."))
    return defaults.server_error(request)


def unavailable(request: HttpRequest) -> HttpResponse:
    """Plain text for pages, since drawing one needs the database."""
    outage = Unavailable()
    plain = HttpResponse(outage.detail, content_type="text/plain", status=outage.status)
    response = as_json(outage.status, outage.code, outage.detail) if is_api(request) else plain
    response["Retry-After"] = "2"
    return response
