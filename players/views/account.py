"""The pages where players look after their own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from players import forms
from players.export import personal_data
from players.services import accounts, closing, tokens
from players.services.checks import confirm_password
from players.views.base import OwnerOnly, ServiceForm
from tournaments.core import limits
from tournaments.core.submissions import shown_once

TOKENS_SHOWN = 100


class Profile(OwnerOnly, ServiceForm):
    template_name = "players/profile.html"
    form_class = forms.ProfileForm

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.user, name) for name in ("email", "wants_email", "language")} | {
            "name": self.user.player.name
        }

    def submit(self, **fields: Any) -> HttpResponse:
        accounts.update_profile(self.request, self.user, **fields)
        messages.success(self.request, _("Saved."))
        return redirect("players:account")


class Password(OwnerOnly, ServiceForm):
    template_name = "players/password.html"
    form_class = forms.PasswordChangeForm

    def submit(self, **fields: Any) -> HttpResponse:
        accounts.change_password(self.request, self.user, **fields)
        messages.success(self.request, _("Your password is changed, and your other browsers are signed out."))
        return redirect("players:account")


class Tokens(OwnerOnly, ServiceForm):
    template_name = "players/tokens.html"
    form_class = forms.TokenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=self.user.tokens.order_by("-pk")[:TOKENS_SHOWN], **kwargs)

    def submit(self, **fields: Any) -> HttpResponse:
        """The secret is in this one answer: a redirect would have to store it in a cookie or the session."""
        confirm_password(self.request, self.user, fields["password"])
        token, secret = tokens.issue_token(self.user, fields["name"])
        page = self.render_to_response(self.get_context_data(form=forms.TokenForm(), secret=secret))
        notice = _("You have already made %(token)s. If you did not copy it, revoke it and make another.")
        return shown_once(page, reverse("players:tokens"), notice % {"token": token})


class Revoke(OwnerOnly):
    def post(self, request: HttpRequest, token_id: int | None = None) -> HttpResponse:
        if token_id is None:
            tokens.revoke_all_tokens(self.user)
        else:
            tokens.revoke_token(self.user, token_id)
        messages.success(request, _("Revoked."))
        return redirect("players:tokens")


class Export(OwnerOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        limits.spend("export", request)
        return JsonResponse(
            personal_data(self.user),
            json_dumps_params={"indent": 1, "ensure_ascii": False},
            headers={"Content-Disposition": 'attachment; filename="crawford-data.json"'},
        )


class Data(OwnerOnly, ServiceForm):
    template_name = "players/data.html"
    form_class = forms.ClosingForm

    def submit(self, **fields: Any) -> HttpResponse:
        confirm_password(self.request, self.user, fields["password"])
        closing.close_account(self.user)
        logout(self.request)
        messages.success(self.request, _("Your account is closed."))
        return redirect("/")
