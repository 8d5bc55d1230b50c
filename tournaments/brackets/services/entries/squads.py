"""Changing who is in a pair or a team."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Board, Entry, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import admission, amending, proxies, sides
from tournaments.brackets.services.entries.joining import Entrant, people_for
from tournaments.brackets.services.entries.people import enrol
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.phrases import person
from tournaments.core.refusals import Conflict, Forbidden


def set_members(
    actor: User,
    entry: Entry,
    members: Sequence[Entrant],
    name: str | None = None,
    captain: Player | None = None,
) -> Entry:
    """In their order. Left out, the name and the captain stay. After the start only the organiser may."""
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        edit.require_owner_or_holder(entry)
        edit.require_unfinished()
        side = entry.player
        if not side.is_side:
            raise Conflict(_("Only a pair or a team has members."), "not_a_side")
        if edit.role is not Role.OWNER and edit.tournament.status != Tournament.Status.OPEN:
            raise Forbidden(_("The event has started. Ask the director to change the members."))
        if edit.role is not Role.OWNER and entry.status == Entry.Status.DISQUALIFIED:
            raise Forbidden(_("Ask the director to let you back in."))
        before, people = side.people, people_for(edit.tournament, members, side.people)
        _release(edit, entry, [each for each in before if each not in people])
        if captain is None:
            former = side.members.filter(is_captain=True, person__in=people).first()
            captain = former.person if former else people[0]
        sides.change(edit.tournament, side, sides.given_name(side) if name is None else name, people, captain)
        if set(people) - set(before) and admission.must_apply(edit, side) and not entry.awaits_approval:
            raise Forbidden(_("This entry has been approved. Ask the director to change the members."))
        enrol(edit.tournament, [] if entry.awaits_approval else set(people) - set(before), actor)
        proxies.record(edit, [entry])
        edit.log("members", entry=entry, people=[person(each.pk) for each in people])
        if edit.tournament.status == Tournament.Status.RUNNING:
            edit.wake()
        return entry


def _release(edit: Edit, entry: Entry, leaving: Sequence[Player]) -> None:
    if leaving and entry.player.is_pair:
        amending.free_from_matches(edit, entry)
    theirs = Q(entry0=entry, player0__in=leaving) | Q(entry1=entry, player1__in=leaving)
    if board := Board.objects.undecided().filter(theirs).first():
        detail = _("%(player)s is in a line-up that is still to be played. Change that first.")
        raise Conflict(detail % {"player": board.player_of(entry.pk)}, "playing")
