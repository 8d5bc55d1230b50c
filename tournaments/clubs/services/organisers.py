"""Asking to become an organiser, and an administrator's answer."""

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from players.models import User
from players.services import notify
from players.services.checks import require_account
from tournaments.clubs.models import OrganiserRequest
from tournaments.clubs.services.checks import checked_message
from tournaments.core.refusals import Conflict, Forbidden


@transaction.atomic
def ask(actor: User, message: str = "") -> OrganiserRequest:
    """Asking again replaces the message. Administrators get mail only the first time."""
    require_account(actor)
    if actor.may_organise:
        raise Conflict(_("You are an organiser already."), "organiser")
    asked = {"message": checked_message(message), "declined": False}
    request, is_new = OrganiserRequest.objects.update_or_create(asked, user=actor)
    words = {"who": actor.username, "link": settings.SITE_URL + reverse("admin:index")}
    for administrator in User.objects.filter(is_superuser=True, is_active=True) if is_new else ():
        subject = _("@%(who)s asks to be an organiser") % words
        notify(administrator.player, subject, _("Approve or decline it at %(link)s") % words)
    return request


def require_administrator(actor: User) -> None:
    if not actor.is_superuser:
        raise Forbidden(_("Only an administrator can do that."))


@transaction.atomic
def approve(actor: User, request: OrganiserRequest) -> None:
    require_administrator(actor)
    User.objects.filter(pk=request.user_id, is_active=True).update(is_organiser=True, is_staff=True)
    request.delete()
    body = _("You can now found a club and run events at %(link)s")
    link = settings.SITE_URL + reverse("admin:index")
    notify(request.user.player, _("You are now an organiser"), body % {"link": link})


def decline(actor: User, request: OrganiserRequest) -> None:
    require_administrator(actor)
    OrganiserRequest.objects.filter(pk=request.pk).update(declined=True)
