from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from players.views.base import OwnerOnly
from tournaments.notifications import wording
from tournaments.notifications.selectors import notices
from tournaments.notifications.services.delivering import mark_read
from tournaments.notifications.views.base import OwnPage

NOTICES_A_PAGE = 30


class Notices(OwnPage):
    template = "notices"

    def context(self) -> dict[str, Any]:
        page = Paginator(notices.of(self.user), NOTICES_A_PAGE).get_page(self.request.GET.get("page"))
        return {
            "page": page,
            "notices": wording.in_words(self.user, page),
            "has_unread": notices.unread(self.user).exists(),
        }

    def do_read(self) -> str:
        """Only as far as the page showed, so that one which has just come stays new."""
        mark_read(self.user, pk__lte=self.row())
        return ""


class Follow(OwnerOnly):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        notice = get_object_or_404(self.user.notices, pk=pk)
        mark_read(self.user, pk=pk)
        return redirect(notice.path)
