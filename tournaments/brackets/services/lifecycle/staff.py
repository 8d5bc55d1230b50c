"""Who runs an event: its organiser and their assistants."""

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import lock_event
from tournaments.brackets.services.naming import named
from tournaments.core.refusals import Conflict, invalid

MAX_ASSISTANTS = 50


def add_assistant(actor: User, tournament: Tournament, user: User) -> None:
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        assistants = edit.tournament.assistants
        if user.is_guest or not user.is_active:
            raise invalid("username", "An assistant needs an account.")
        if user.pk == edit.tournament.owner_id or assistants.filter(pk=user.pk).exists():
            raise Conflict(f"{user.username} already helps to run this event.")
        if assistants.count() >= MAX_ASSISTANTS:
            raise Conflict(f"An event has at most {MAX_ASSISTANTS} assistants.")
        assistants.add(user)
        edit.log("assistant", f"Made {named(user)} an assistant.")


def remove_assistant(actor: User, tournament: Tournament, user: User) -> None:
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        if not edit.tournament.assistants.filter(pk=user.pk).exists():
            raise Conflict(f"{user.username} is not an assistant in this event.")
        edit.tournament.assistants.remove(user)
        edit.log("assistant", f"Removed {named(user)} as an assistant.")


def hand_over(actor: User, tournament: Tournament, user: User) -> None:
    """The former organiser stays on as an assistant, whom the new one can remove."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament, former = edit.tournament, edit.tournament.owner
        if not user.may_organise:
            raise invalid("username", f"{user.username} does not have an organiser's account.")
        if user == former:
            raise Conflict(f"{user.username} is already the organiser of this event.")
        tournament.owner = user
        tournament.save(update_fields=["owner"])
        tournament.assistants.remove(user)
        if former is not None:
            tournament.assistants.add(former)
        edit.log("hand_over", f"Handed the event to {named(user)}.")
