from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from players.models import User
from tournaments.core.forms import showing_refusals
from tournaments.core.referrer import page_before


@method_decorator(never_cache, name="dispatch")
class ServiceForm(FormView[BaseForm]):
    """A form whose fields are handed to a service."""

    def submit(self, **fields: Any) -> HttpResponse:
        raise NotImplementedError

    def form_valid(self, form: BaseForm) -> HttpResponse:
        with showing_refusals(form):
            return self.submit(**form.cleaned_data)
        return self.form_invalid(form)


@method_decorator(never_cache, name="dispatch")
class OwnerOnly(View):
    """A page about the account that is signed in. A guest is asked to sign up."""

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not self.user.is_guest:
            return super().dispatch(request, *args, **kwargs)
        if request.method == "POST":
            messages.info(
                request, _("You were not signed in, so nothing was changed. Sign in, then try again.")
            )
        back = request.get_full_path() if hasattr(self, "get") else page_before(request) or "/"
        return redirect_to_login(back, "players:sign_up" if request.user.is_authenticated else None)
