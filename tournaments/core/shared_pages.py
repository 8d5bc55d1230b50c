"""A page is drawn once for each edition, for a stranger, and that copy serves everyone.

The view never sees a cookie, a session or an account, so nothing personal can get into the copy. For
someone who is signed in, each part between `<!--personal TEMPLATE-->` and `<!--/personal-->` is drawn
again from that template.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from hashlib import sha256
from io import BytesIO
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.contrib.messages import get_messages
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.text import compress_string
from django.utils.translation import get_language

from tournaments.core.shelf import Edition, Shelf

MOST_BYTES = 24 * 1024 * 1024  # over all the copies that a process keeps

_PERSONAL = re.compile(r"<!--personal (\S+?)-->.*?<!--/personal-->", re.DOTALL)
_FORM_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
_CREDENTIALS = ("HTTP_COOKIE", "HTTP_AUTHORIZATION", "CSRF_COOKIE")

View = Callable[..., HttpResponse]


class Personal(NamedTuple):
    """What a page adds for the visitor."""

    context: Mapping[str, Any]
    #: Text of the copy, and what takes its place.
    marks: tuple[tuple[str, str], ...] = ()


class _Copy(NamedTuple):
    headers: dict[str, str]
    body: bytes
    packed: bytes
    etag: str


_copies: Shelf[_Copy] = Shelf(MOST_BYTES, lambda copy: len(copy.body) + len(copy.packed))


def shared_page(
    edition_of: Callable[..., Edition], personal: Callable[..., Personal] | None = None
) -> Callable[[View], View]:
    """The view answers 200 or raises.

    `edition_of` takes the route's arguments. `personal` takes the request and the edition before them.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(request: HttpRequest, **route: str) -> HttpResponse:
            edition = edition_of(**route)
            copy = _copies.get(name_of(request), edition, lambda: _copy(view(_stranger(request), **route)))
            is_known = request.user.is_authenticated or get_messages(request)
            if is_known and copy.headers["Content-Type"].startswith("text/html"):
                own = personal(request, edition, **route) if personal else Personal({})
                response = _personalised(request, copy, own, edition)
            else:
                response = _as_it_is(request, copy)
            patch_vary_headers(response, ["Accept-Encoding"])
            patch_cache_control(response, private=True, no_cache=True)
            return get_conditional_response(request, response["ETag"], response=response) or response

        return answer

    return decorate


def name_of(request: HttpRequest) -> Hashable:
    return request.build_absolute_uri(), get_language()


def etag_of(content: bytes) -> str:
    """Weak, as it stands for the plain and the compressed form alike."""
    return f'W/"{sha256(content).hexdigest()[:32]}"'


def _stranger(request: HttpRequest) -> HttpRequest:
    environ = {name: value for name, value in request.META.items() if name not in _CREDENTIALS}
    stranger = WSGIRequest(environ | {"wsgi.input": BytesIO()})
    stranger.user, stranger.resolver_match = AnonymousUser(), request.resolver_match
    return stranger


def _copy(response: HttpResponse) -> _Copy:
    body = response.content
    return _Copy(dict(response.headers), body, compress_string(body), etag_of(body))


def _as_it_is(request: HttpRequest, copy: _Copy) -> HttpResponse:
    headers = copy.headers | {"ETag": copy.etag}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(copy.packed, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(copy.body, headers=headers)


def _personalised(request: HttpRequest, copy: _Copy, own: Personal, edition: Edition) -> HttpResponse:
    page = copy.body.decode()
    for plain, marked in own.marks:
        page = page.replace(plain, marked)
    page = _PERSONAL.sub(lambda part: render_to_string(part[1], own.context, request), page)
    # A form's token differs at every drawing. The browser's old one is good for as long as its cookie
    # is, and until the edition changes, after which the same form must not pass for a repeat.
    meaning, forms = _FORM_TOKEN.subn("", page)
    validity = repr((request.META["CSRF_COOKIE"], edition.stamp)) if forms else ""
    return HttpResponse(page, headers=copy.headers | {"ETag": etag_of((meaning + validity).encode())})
