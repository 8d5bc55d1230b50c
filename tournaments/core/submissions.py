"""A form that is sent twice is acted on once, whichever page it is from.

Django masks the CSRF token afresh for each page that it draws, so the same token with the same values is
the same submission: a second tap, a reload, or Back and send. No form needs a field of its own for this.
A form that has been acted on answers with a redirect, and only such an answer is remembered.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.core.middleware import refused_page
from tournaments.core.models import Submission
from tournaments.core.refusals import Conflict

#: A browser drops the first answer when the button is tapped again, so a repeat this soon gets it whole.
SECOND_TAP = timedelta(seconds=15)
KEPT = timedelta(days=1)
WAIT_SECONDS = 10
_POLL_SECONDS = 0.05

_CLAIM, _THEN = "submission", "repeat_leads_to"


class SentOnce:
    """Stands outside the session and message middleware, to see the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if claim := getattr(request, _CLAIM, None):
            _remember(claim, response)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        """Ahead of the CSRF check, which the second tap of a sign-in would fail."""
        if request.method != "POST" or request.path.startswith("/api/") or not _is_from_a_page(request):
            return None
        digest, browser = _keyed(_contents(request)), _keyed([_csrf_cookie(request)])
        for _attempt in range(round(WAIT_SECONDS / _POLL_SECONDS)):
            submission, is_new = Submission.objects.get_or_create(
                digest=digest, defaults={"browser": browser}
            )
            if is_new:
                setattr(request, _CLAIM, submission)
                return None
            if not _has_sent(request, submission):
                return None
            if submission.location:
                return _repeat(request, submission)
            time.sleep(_POLL_SECONDS)
        detail = _("You have already sent that form. Go back and reload the page to see what came of it.")
        return refused_page(request, Conflict(detail))


def shown_once(response: HttpResponse, location: str, notice: str) -> HttpResponse:
    """For a form that is acted on and answers with a page. A repeat goes to `location` and reads `notice`."""
    setattr(response, _THEN, (location, notice))
    return response


def expired_submissions(now: datetime) -> QuerySet[Submission]:
    return Submission.objects.filter(sent_at__lt=now - KEPT)


def _is_from_a_page(request: HttpRequest) -> bool:
    """A program may send the cookie's own value every time, and so mean each request."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token not in ("", _csrf_cookie(request))


def _csrf_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _has_sent(request: HttpRequest, first: Submission) -> bool:
    """Another site must not hand a visitor its own session by having them repeat its sign-in."""
    held = f"{settings.CSRF_COOKIE_NAME}={_csrf_cookie(request)};"
    return first.browser == _keyed([_csrf_cookie(request)]) or any(c.startswith(held) for c in first.cookies)


def _contents(request: HttpRequest) -> Iterator[object]:
    yield from (request.get_full_path(), *request.POST.lists())
    for name, uploads in request.FILES.lists():
        yield from ((name, upload.read(), upload.seek(0)) for upload in uploads)


def _keyed(parts: Iterable[object]) -> str:
    """A form may hold a password."""
    return salted_hmac(__name__, ascii(list(parts)), algorithm="sha256").hexdigest()


def _remember(claim: Submission, response: HttpResponseBase) -> None:
    location, notice = getattr(response, _THEN, (response.get("Location", ""), ""))
    own = Submission.objects.filter(pk=claim.pk)
    if not location:
        own.delete()
        return
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    own.update(location=location, notice=notice, cookies=cookies, sent_at=timezone.now())
    # After another form, sending an earlier one again is a decision, such as to undo an undoing.
    Submission.objects.filter(browser=claim.browser).exclude(pk=claim.pk).exclude(location="").delete()


def _repeat(request: HttpRequest, first: Submission) -> HttpResponse:
    response = HttpResponseRedirect(first.location)
    if first.notice or timezone.now() - first.sent_at > SECOND_TAP:
        messages.info(
            request, first.notice or _("You had already sent that form, so nothing was done again.")
        )
    else:
        for cookie in first.cookies:
            response.cookies.load(cookie)
    return response
