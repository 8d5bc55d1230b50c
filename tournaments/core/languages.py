"""Which language a request is answered in."""

from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from tournaments.core.refusals import invalid


def offered(code: str) -> str:
    """The site's language that serves for `code`, such as "de" for "de-AT". Empty if none does."""
    try:
        return translation.get_supported_language_variant(code.lower())
    except LookupError:
        return ""


def current() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def checked(code: str) -> str:
    """Empty stands for no choice."""
    if code and not offered(code):
        codes = {"codes": ", ".join(each for each, _name in settings.LANGUAGES)}
        raise invalid("language", _("The language must be one of: %(codes)s.") % codes)
    return offered(code)


def in_address(request: HttpRequest) -> str:
    """For a screen or a frame, which has nobody to choose."""
    return offered(request.GET.get("lang", ""))


class Language:
    """A page goes by its address, the account, the switch's cookie and then the browser.

    The API goes by `Accept-Language` alone, so that no choice made on a page reaches a program.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_api = request.path.startswith("/api/")
        language = _of_program(request) if is_api else _of_reader(request)
        translation.activate(language)
        try:
            response = self.get_response(request)
        finally:
            translation.deactivate()
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language"] if is_api else ["Accept-Language", "Cookie"])
        return response


def _of_reader(request: HttpRequest) -> str:
    return in_address(request) or _of_account(request) or translation.get_language_from_request(request)


def _of_account(request: HttpRequest) -> str:
    try:
        return offered(getattr(request.user, "language", ""))
    except DatabaseError:  # the view will meet it too, and say what is wrong
        return ""


def _of_program(request: HttpRequest) -> str:
    if "HTTP_ACCEPT_LANGUAGE" not in request.META:
        return settings.LANGUAGE_CODE
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)
