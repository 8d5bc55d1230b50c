"""The admin admits people by their role in events."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.forms import SignInForm
from players.models import User
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.overview import with_counts
from tournaments.brackets.selectors.roles import events_for, events_owned

EVENTS_SHOWN = 12


def is_admitted(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User) or not user.is_active:
        return False
    return user.may_organise or user.is_staff or user.assisted_tournaments.exists()


class DeskSignInForm(SignInForm):
    def confirm_login_allowed(self, user: User) -> None:
        super().confirm_login_allowed(user)
        if not is_admitted(user):
            raise ValidationError(
                _("This account neither organises nor assists at an event."), code="no_role"
            )


class DeskSite(AdminSite):
    site_title = site_header = "Crawford"
    index_title = gettext_lazy("Your events")
    index_template = "admin/desk/index.html"
    login_form = DeskSignInForm
    enable_nav_sidebar = False
    final_catch_all_view = False

    def has_permission(self, request: HttpRequest) -> bool:
        return is_admitted(request.user)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        events = with_counts(events_for(request.user)).order_by("-pk")
        events = events.annotate(assisting=~Exists(events_owned(request.user).filter(pk=OuterRef("pk"))))
        headings = {
            Tournament.Status.RUNNING: _("Running"),
            Tournament.Status.OPEN: _("Not yet started"),
            Tournament.Status.FINISHED: _("Finished"),
        }
        groups = [
            (heading, events.filter(status=status)[:EVENTS_SHOWN]) for status, heading in headings.items()
        ]
        context = {"groups": [group for group in groups if group[1]], "templates": TEMPLATES.values()}
        return super().index(request, context | (extra_context or {}))
