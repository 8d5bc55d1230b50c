"""What a correction does when the loser that it makes the winner has already re-entered."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.brackets.models import Entry
from tournaments.brackets.selectors.pairings import has_begun, pairings_of
from tournaments.brackets.services.entries.leaving import without
from tournaments.brackets.services.locking import Edit
from tournaments.formats import stage as pure
from tournaments.formats.prospects import is_out_of_title
from tournaments.formats.resolve import resolve


def settle(edit: Edit, facts: pure.Stage, winner: int | None) -> tuple[pure.Stage, list[str]]:
    """One player never has two seats: the first entry comes back, unless the second has begun to play.

    `facts` hold the corrected result. Returns them as they then are, and what the director must be told.
    """
    first = (
        edit.tournament.entries.select_related("player").filter(pk=winner or 0, player__bot_level="").first()
    )
    if first is None or first.pk not in facts.withdrawn or first.status != Entry.Status.WITHDRAWN:
        return facts, []
    again = edit.tournament.entries.filter(player=first.player, status=Entry.Status.ENTERED).first()
    restored = replace(facts, withdrawn=tuple(entry for entry in facts.withdrawn if entry != first.pk))
    if again is None or is_out_of_title(restored, resolve(restored).values(), first.pk):
        return facts, []
    names = {"first": first, "again": again}
    if pairings_of(again).current().filter(has_begun()).exists():
        told = _("%(again)s has begun to play and stays in. The next opponent of %(first)s gets a bye.")
        return facts, [told % names]
    Entry.objects.filter(pk=first.pk).update(status=Entry.Status.ENTERED)
    Entry.objects.filter(pk=again.pk).update(status=Entry.Status.WITHDRAWN)
    edit.log("re_enter.undone", entry=first, again=again)
    told = _("%(first)s goes on with the first entry. The second, %(again)s, is withdrawn.")
    return without(restored, again), [told % names]
