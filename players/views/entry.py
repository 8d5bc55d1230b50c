"""The pages for someone who is not signed in."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from players import forms
from players.models import User
from players.services import accounts, mail
from players.views.base import ServiceForm
from tournaments.core.refusals import Missing


class SignIn(LoginView):
    template_name = "players/sign_in.html"
    form_class = forms.SignInForm


class SignUp(RedirectURLMixin, ServiceForm):
    template_name = "players/sign_up.html"
    form_class = forms.SignUpForm
    next_page = "/"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def submit(self, **fields: Any) -> HttpResponse:
        user = accounts.register(self.request, **fields)
        login(self.request, user)
        messages.success(self.request, _("Welcome, %(name)s.") % {"name": user.player.name})
        return HttpResponseRedirect(self.get_success_url())


class Forgotten(ServiceForm):
    template_name = "players/forgotten.html"
    form_class = forms.ForgottenForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_reset=mail.can_reset_by_email(), **kwargs)

    def submit(self, **fields: Any) -> HttpResponse:
        mail.request_reset(self.request, **fields)
        messages.success(self.request, _("If an account has that address, a link is on its way to it."))
        return redirect("players:sign_in")


class Reset(ServiceForm):
    template_name = "players/reset.html"
    form_class = forms.NewPasswordForm
    account: User

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        account = User.objects.filter(pk=kwargs["user_id"], is_active=True).first()
        if account is None or not default_token_generator.check_token(account, kwargs["token"]):
            raise Missing(_("That link has been used or has expired. Ask for another from the sign-in page."))
        self.account = account
        return super().dispatch(request, *args, **kwargs)

    def submit(self, **fields: Any) -> HttpResponse:
        accounts.reset_password(self.account, **fields)
        login(self.request, self.account)
        messages.success(self.request, _("Your password is changed, and any API tokens are revoked."))
        return redirect("/")


@csrf_exempt  # the signed link is the proof, and a mail program's own button posts without a cookie
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail scanners open every link."""
    if request.method == "POST":
        mail.unsubscribe(token)
    return render(request, "players/unsubscribe.html", {"done": request.method == "POST"})


@csrf_exempt  # the signed link is the proof, and it may be opened in a browser that is not signed in
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        mail.confirm(token)
    return render(request, "players/confirm.html", {"done": request.method == "POST"})
