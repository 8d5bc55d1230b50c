"""Who runs an event: its organiser and their assistants."""

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import lock_event
from tournaments.core.refusals import Conflict, invalid

MAX_ASSISTANTS = 50


def add_assistant(actor: User, tournament: Tournament, user: User) -> None:
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        assistants = edit.tournament.assistants
        if user.is_guest or not user.is_active:
            raise invalid("username", _("An assistant needs an account."))
        if user.pk == edit.tournament.owner_id or assistants.filter(pk=user.pk).exists():
            raise Conflict(_("%(username)s already helps to run this event.") % {"username": user.username})
        if assistants.count() >= MAX_ASSISTANTS:
            raise Conflict(_("An event has at most %(most)s assistants.") % {"most": MAX_ASSISTANTS})
        assistants.add(user)
        edit.log("assistant.added", user=user)


def remove_assistant(actor: User, tournament: Tournament, user: User) -> None:
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        if not edit.tournament.assistants.filter(pk=user.pk).exists():
            raise Conflict(_("%(username)s is not an assistant in this event.") % {"username": user.username})
        edit.tournament.assistants.remove(user)
        edit.log("assistant.removed", user=user)


def hand_over(actor: User, tournament: Tournament, user: User) -> None:
    """The former organiser stays on as an assistant, whom the new one can remove."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament, former = edit.tournament, edit.tournament.owner
        if not user.may_organise:
            raise invalid(
                "username",
                _("%(username)s does not have an organiser's account.") % {"username": user.username},
            )
        if user == former:
            raise Conflict(
                _("%(username)s is already the organiser of this event.") % {"username": user.username}
            )
        tournament.owner = user
        tournament.save(update_fields=["owner"])
        tournament.assistants.remove(user)
        if former is not None:
            tournament.assistants.add(former)
        edit.log("hand_over", user=user)
