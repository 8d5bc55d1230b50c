"""Two players of one name in an event are told apart wherever an entry is shown."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from players.models import Player
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.brackets.services.entries import sides
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.core.folding import fold


def renumber(edit: Edit, in_hand: Iterable[Entry] = ()) -> None:
    """After any change to the field's names. Leavers count too, so that a number stays with its player.

    `in_hand` are rows that the caller has already read, and will go on to show.
    """
    rows = list(edit.tournament.entries.values_list("pk", "player", "player__name", "namesake"))
    players_by_name: defaultdict[str, dict[int, int]] = defaultdict(dict)
    namesakes = {}
    for _, player, name, _ in rows:
        namesakes[player] = same = players_by_name[fold(name)]
        same.setdefault(player, len(same) + 1)
    numbers = {player: same[player] if len(same) > 1 else 0 for player, same in namesakes.items()}
    for entry in in_hand:
        entry.namesake = numbers[entry.player_id]
    changed = [
        Entry(pk=pk, namesake=numbers[player]) for pk, player, _, old in rows if numbers[player] != old
    ]
    Entry.objects.bulk_update(changed, ["namesake"], batch_size=500)


@transaction.atomic
def player_renamed(player: Player) -> None:
    """Every event that shows the name has changed."""
    events = Tournament.objects.filter(pk__in=entries_of(player).values("tournament")).order_by("pk")
    for pk in events.values_list("pk", flat=True):
        with lock_event(pk, None) as edit:
            renumber(edit)
            edit.changed = True
    sides.member_renamed(player)
