"""A player's side of clubs: claiming their record, leaving a club, and asking to be an organiser."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import View
from django.views.decorators.cache import never_cache

from players.models import Merge, Player, User
from players.views.base import OwnerOnly, ServiceForm
from tournaments.clubs.models import Claim, OrganiserRequest
from tournaments.clubs.selectors import custody
from tournaments.clubs.services import claims, members, merges, organisers
from tournaments.clubs.services.checks import MESSAGE_LENGTH
from tournaments.core import limits
from tournaments.ratings.careers import at_clubs

SHOWN = 20


class MessageForm(forms.Form):
    message = forms.CharField(
        label=gettext_lazy("Message"),
        max_length=MESSAGE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class MakeClaim(OwnerOnly, ServiceForm):
    template_name = "public/clubs/claim.html"
    form_class = MessageForm

    @property
    def record(self) -> Player:
        return custody.record_named(self.kwargs["username"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(record=self.record, **kwargs)

    def submit(self, **fields: Any) -> HttpResponse:
        limits.spend("entry", self.request)
        claims.claim(self.user, self.record, **fields)
        messages.success(self.request, _("Your claim is sent. The results become yours when it is approved."))
        return redirect("public:own_clubs")


@method_decorator(never_cache, name="dispatch")
class ClaimLink(View):
    """It says what it is for before it asks anyone to sign in."""

    def get(self, request: HttpRequest, secret: str) -> HttpResponse:
        held = custody.custody_with(secret)
        context = {"record": held.player, "at_clubs": at_clubs(held.player), "has_account": _account(request)}
        return render(request, "public/clubs/claim_link.html", context)

    def post(self, request: HttpRequest, secret: str) -> HttpResponse:
        if (user := _account(request)) is None:
            return redirect_to_login(request.path)
        merge = claims.follow_link(user, secret)
        messages.success(request, _("The results of “%(name)s” are now yours.") % {"name": merge.record})
        return redirect(merge.into)


class OwnClubs(OwnerOnly, ServiceForm):
    template_name = "public/clubs/own.html"
    form_class = MessageForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            memberships=self.user.player.memberships.filter(active=True)
            .select_related("club")
            .order_by("club__name"),
            claims=self.user.claims.exclude(status=Claim.Status.APPROVED)
            .select_related("player")
            .order_by("-pk")[:SHOWN],
            merges=custody.merges_for(self.user).filter(into=self.user.player)[:SHOWN],
            asked=OrganiserRequest.objects.filter(user=self.user).first(),
            **kwargs,
        )

    def submit(self, **fields: Any) -> HttpResponse:
        organisers.ask(self.user, **fields)
        messages.success(self.request, _("Your request is sent to the site's administrators."))
        return redirect("public:own_clubs")


class Leave(OwnerOnly):
    def post(self, request: HttpRequest, slug: str) -> HttpResponse:
        member = get_object_or_404(self.user.player.memberships, club__slug=slug)
        members.remove(self.user, member)
        messages.success(request, _("You have left %(club)s.") % {"club": member.club})
        return redirect("public:own_clubs")


class GiveBack(OwnerOnly):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        merges.undo(self.user, merge := get_object_or_404(Merge, pk=pk, into=self.user.player))
        messages.success(
            request, _("The results of “%(name)s” have left your account.") % {"name": merge.record}
        )
        return redirect("public:own_clubs")


def _account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and not request.user.is_guest else None
