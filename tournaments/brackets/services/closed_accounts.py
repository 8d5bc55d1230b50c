"""What closing an account does to events. Results stand, and the player's name leaves the records."""

from django.db.models import QuerySet

from players.models import Player
from players.names import NAMELESS, without_name
from tournaments.brackets.models import AuditRecord, Entry, Note, Tournament
from tournaments.brackets.services import leaving
from tournaments.brackets.services.editing import editing


def leave_events(player: Player) -> None:
    """Runs while the player still has their account and name."""
    user = player.user
    assert user is not None
    entries = Entry.objects.filter(player=player).order_by("tournament_id")
    unfinished = entries.exclude(tournament__status=Tournament.Status.FINISHED)
    # Every event's lock comes first: a withdrawal can take the ratings' lock, which must be the last.
    list(
        Tournament.objects.select_for_update(no_key=True)
        .filter(pk__in=unfinished.values("tournament"))
        .order_by("pk")
    )
    for entry in unfinished:
        with editing(entry.tournament_id, None) as edit:
            entry = edit.entry(entry)
            if not entry.is_out and edit.tournament.status != Tournament.Status.FINISHED:
                edit.log("withdraw", f"{entry} withdrew.", "The account was closed.")
                leaving.leave(edit, entry, Entry.Status.WITHDRAWN, "")
    events = {
        *entries.values_list("tournament", flat=True),
        *user.assisted_tournaments.values_list("pk", flat=True),
    }
    user.assisted_tournaments.clear()
    AuditRecord.objects.filter(actor=user).update(actor_name=NAMELESS)
    for name in {player.name, player.username}:
        _unname(AuditRecord.objects.filter(tournament__in=events), "text", name)
        _unname(AuditRecord.objects.filter(tournament__in=events), "reason", name)
        _unname(Note.objects.filter(tournament__in=events), "text", name)


def _unname(rows: QuerySet[AuditRecord] | QuerySet[Note], column: str, name: str) -> None:
    for pk, text in rows.filter(**{f"{column}__contains": name}).values_list("pk", column):
        rows.model.objects.filter(pk=pk).update(**{column: without_name(text, name)})
