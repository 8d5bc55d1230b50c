"""Guards that hold for every route."""

import logging
from collections.abc import Callable

from corsheaders.middleware import CorsMiddleware
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect, QueryDict
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS

from tournaments.server.operations import storage, troubles
from tournaments.server.web import errors

log = logging.getLogger(__name__)

# Style attributes lay out brackets and charts; a style cannot run code or, under this policy, call out.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
FRAMABLE_POLICY = CONTENT_SECURITY_POLICY.removesuffix("; frame-ancestors 'none'")
PERMISSIONS_POLICY = "camera=(), microphone=(), geolocation=()"
COMPRESSIBLE = ("text/", "application/json", "application/javascript", "application/vnd.oai", "image/svg")
#: Three packets. A move's answer is shorter, and would cost CPU to compress without arriving any sooner.
WORTH_COMPRESSING = 4200

View = Callable[[HttpRequest], HttpResponseBase]


class Guards:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        is_framable = getattr(response, "xframe_options_exempt", False)
        response.headers.setdefault(
            "Content-Security-Policy", FRAMABLE_POLICY if is_framable else CONTENT_SECURITY_POLICY
        )
        response.headers.setdefault("Permissions-Policy", PERMISSIONS_POLICY)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        """PostgreSQL cannot even compare text that holds a NUL, so none gets as far as a view."""
        is_form = request.method == "POST" and not errors.is_api(request)
        if "\0" in request.path or _holds_nul(request.GET) or (is_form and _holds_nul(request.POST)):
            if errors.is_api(request):
                return errors.as_json(400, "invalid", _("The address may not hold a NUL character."))
            raise BadRequest(_("The request holds a NUL character."))
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """An outage is a 503, which tells a client that the same request is worth sending again."""
        trouble = troubles.behind(exception)
        if trouble is None:
            return None
        if trouble is troubles.FULL:
            storage.note_full()
        log.error("%s %s failed. %s", request.method, request.path, troubles.explain(trouble, exception))
        return errors.unavailable(request)


def _holds_nul(fields: QueryDict) -> bool:
    return any("\0" in text for name, values in fields.lists() for text in (name, *values))


class Compression(GZipMiddleware):
    """Compresses text only, and only where it is long."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(COMPRESSIBLE)
        is_long = int(response.get("Content-Length") or WORTH_COMPRESSING) >= WORTH_COMPRESSING
        if is_text and is_long and response.status_code == 200:
            return super().process_response(request, response)
        return response


class PublicReads(CorsMiddleware):
    """Another site's script may read what a stranger can, and is never told the answer to a write."""

    def is_enabled(self, request: HttpRequest) -> bool:
        return request.method in SAFE_METHODS and super().is_enabled(request)


class SameRequestElsewhere(HttpResponsePermanentRedirect):
    status_code = 308


class Slashes(CommonMiddleware):
    """Adds a missing final slash. After Django's own 301, a client would send a POST again as a GET."""

    response_redirect_class = SameRequestElsewhere
