from collections.abc import Collection, Sequence

from players.models import Player, User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import amending, joining
from tournaments.brackets.services.locking import lock_event


def arrive(
    actor: User, tournament: Tournament, players: Sequence[Player], undo: Collection[int] = ()
) -> None:
    """These have come: enter those who are not in yet, and check them all in if the event asks for that."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        entries = edit.tournament.entries.filter(player__in=players).exclude(status=Entry.Status.WITHDRAWN)
        entered = set(entries.values_list("player", flat=True))
        if new := [joining.Entrant(player=player) for player in players if player.pk not in entered]:
            joining.enter_many(actor, tournament, new, undo)
        if edit.tournament.check_in and edit.tournament.status == Tournament.Status.OPEN:
            for entry in entries.filter(checked_in=False).exclude(status__in=Entry.OUT):
                amending.check_in(actor, entry)
