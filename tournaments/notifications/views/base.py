from collections.abc import Callable
from typing import Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from players.views.base import OwnerOnly
from tournaments.core.refusals import Conflict, Invalid, TooOften
from tournaments.notifications import wording
from tournaments.notifications.selectors.preferences import preferences_of


class OwnPage(OwnerOnly):
    """A page in its reader's time zone. Each button is a `do_…` method, which says what it did.

    A refusal shows the page again with what was typed.
    """

    template: ClassVar[str]

    def context(self) -> dict[str, Any]:
        raise NotImplementedError

    def get(self, request: HttpRequest, **ids: int) -> HttpResponse:
        with wording.as_read_by(self.user):
            return self._show(200)

    def post(self, request: HttpRequest, **ids: int) -> HttpResponse:
        action: Callable[[], str] | None = getattr(self, f"do_{request.POST.get('do')}", None)
        if action is None:
            raise Invalid(_("This page has no such button."))
        with wording.as_read_by(self.user):
            try:
                said = action()
            except (Invalid, Conflict, TooOften) as refusal:
                return self._show(refusal.status, problem=refusal.detail, sent=request.POST)
        if not said:
            return HttpResponseRedirect(f"{request.path}#{request.POST['do']}")
        messages.success(request, said)
        return HttpResponseRedirect(request.path)

    def row(self) -> int:
        text = self.request.POST.get("row", "")
        if not (text.isascii() and text.isdigit() and len(text) < 19):
            raise Invalid(_("This page has no such button."))
        return int(text)

    def _show(self, status: int, **more: Any) -> HttpResponse:
        context = {"preferences": preferences_of(self.user)} | self.context() | more
        return render(self.request, f"notifications/{self.template}.html", context, status=status)
