"""What every page shares: its role check, its buttons, and how a refusal is shown."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Page as Slice
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views import View

from players.models import User
from tournaments.brackets.models import Pairing, Tournament
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.roles import Role, events_for, role
from tournaments.brackets.services.entries.seating import UndoesCalledMatches
from tournaments.brackets.services.locking import require
from tournaments.core.refusals import Forbidden, Invalid, Refusal
from tournaments.desk.forms.actions import SeenForm, UndoForm

ROWS_A_PAGE = 100
READ_ONLY = ["get", "head", "options"]

#: What a `do_…` method gives back: a page, or a sentence to show on the page that was posted to.
Done = HttpResponse | str


class Page(View):
    template: ClassVar[str]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)  # the admin site has turned everyone else away

    def context(self) -> dict[str, Any]:
        return {}

    def frame(self) -> dict[str, Any]:
        return admin.site.each_context(self.request)

    def get(self, request: HttpRequest, **ids: int) -> HttpResponse:
        return self.show(**self.context())

    def show(self, **context: Any) -> HttpResponse:
        return render(self.request, f"admin/desk/{self.template}.html", self.frame() | context)

    def post(self, request: HttpRequest, **ids: int) -> HttpResponse:
        action: Callable[[], Done] | None = getattr(self, f"do_{self.button()}", None)
        if action is None:
            raise Invalid(_("This page has no such button."))
        try:
            done = action()
        except Forbidden:
            raise
        except UndoesCalledMatches as refusal:
            return self.ask_to_undo(refusal)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return HttpResponseRedirect(request.get_full_path())
        if isinstance(done, str):
            messages.success(request, done)
            return HttpResponseRedirect(request.get_full_path())
        return done

    def ask(self, question: str, lines: Sequence[str], yes: str, **answer: Sequence[object]) -> HttpResponse:
        """Show what a button would do. Saying yes sends the same form again, with `answer` added."""
        sent = dict(self.request.POST.lists()) | answer
        fields = [
            (name, value) for name in sent.keys() - {"do", "csrfmiddlewaretoken"} for value in sent[name]
        ]
        asked = {"question": question, "lines": lines, "yes": yes, "fields": fields, "button": self.button()}
        return render(self.request, "admin/desk/ask.html", self.frame() | asked)

    def ask_to_undo(self, refusal: UndoesCalledMatches) -> HttpResponse:
        called = refusal.pairings
        question = ngettext(
            "Undo a match that has been called?", "Undo matches that have been called?", len(called)
        )
        why = _("To make room in the draw, these players would be paired again:")
        lines = [why, *map(str, called), _("Tell the players at once, as they may be at their board.")]
        return self.ask(
            question, lines, _("Undo and go ahead"), undo=[*self.undo(), *(each.pk for each in called)]
        )

    def undo(self) -> list[int]:
        """The called pairings that the director has agreed to undo."""
        return list(self.read(UndoForm)["undo"])

    @cached_property
    def search(self) -> str:
        return "".join(filter(str.isprintable, self.request.GET.get("q", "")[:100])).strip()

    def slice_of(self, rows: "QuerySet[Any] | list[Any]") -> "Slice[Any]":
        return Paginator(rows, ROWS_A_PAGE).get_page(self.request.GET.get("page"))

    def as_seen(self, pairing: Pairing) -> Pairing:
        """As the page showed it, so that a service can refuse a tap that a correction has overtaken."""
        if all((seen := self.read(SeenForm)).values()):
            pairing.entry0_id, pairing.entry1_id = seen["seen0"], seen["seen1"]
        return pairing

    def button(self) -> str:
        return self.request.POST.get("do", "save")

    def read(self, form_class: type[forms.Form]) -> dict[str, Any]:
        """The values of a small form. The browser checks the same limits, so one sentence is enough."""
        form = form_class(self.request.POST)
        for field in form:
            if field.errors:
                raise Invalid(_("%(field)s: %(fault)s") % {"field": field.label, "fault": field.errors[0]})
        if not form.is_valid():
            raise Invalid(str(form.non_field_errors()[0]))
        return form.cleaned_data


class EventPage(Page):
    """Another organiser's event is a 404, so that its pages give nothing away."""

    tab: ClassVar[str]
    needs: ClassVar[Role] = Role.OWNER

    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        self.event: Tournament = get_object_or_404(events_for(request.user), pk=ids["event"])
        self.role = role(request.user, self.event)
        require(self.role, self.needs)
        return super().dispatch(request, *args, **ids)

    def frame(self) -> dict[str, Any]:
        return super().frame() | {
            "event": self.event,
            "tab": self.tab,
            "is_owner": self.role is Role.OWNER,
            "stream": f"/api/v1/tournaments/{self.event.slug}/stream/",
            "search": self.search,
        }

    def go(self, name: str, message: str, *ids: int) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(reverse(f"admin:{name}", args=[self.event.pk, *ids]))

    def pairing_with(self, pairing_id: int) -> Pairing:
        return self.as_seen(get_object_or_404(joined().filter(tournament=self.event), pk=pairing_id))


class PairingBase(EventPage):
    tab = "matches"

    @cached_property
    def pairing(self) -> Pairing:
        pairing = self.pairing_with(self.kwargs["pairing"])
        if pairing.release != Pairing.Release.PUBLISHED:
            require(self.role, Role.OWNER)
        return pairing

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"pairing": self.pairing}
