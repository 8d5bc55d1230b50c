"""An organiser can enter any account. Its owner is told, and has the last word on their own rating."""

from collections.abc import Iterable

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Pairing, ProxyEntry
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.teams import encounters
from tournaments.core.refusals import Conflict, Forbidden


def record(edit: Edit, entries: Iterable[Entry]) -> None:
    """These entries have just been made, brought back or handed over. Nobody is told twice about one."""
    assert edit.actor is not None
    entries = list(entries)
    people = people_of(entries)
    accounts = [(entry, each) for entry in entries for each in people[entry.pk] if each.user_id is not None]
    for entry, player in accounts:
        if player.user_id == edit.actor.pk:
            take_as_accepted(edit, entry)
    pending = ProxyEntry.objects.filter(entry__tournament=edit.tournament).exclude(
        status=ProxyEntry.Status.ACCEPTED, entry__player=F("player")
    )
    told = set(pending.values_list("entry", "player")) if accounts else set()
    new = (
        ProxyEntry(entry=entry, player=player, by=edit.actor)
        for entry, player in accounts
        if player.user_id != edit.actor.pk and (entry.pk, player.pk) not in told
    )
    ProxyEntry.objects.bulk_create(new, batch_size=500)


def take_as_accepted(edit: Edit, entry: Entry) -> None:
    """The holder has acted as this entry, so it is theirs."""
    if edit.actor is not None and entry.includes(edit.actor):
        unanswered = entry.proxies.filter(player__user=edit.actor, status=ProxyEntry.Status.OPEN)
        edit.changed |= bool(unanswered.update(status=ProxyEntry.Status.ACCEPTED, answered_at=timezone.now()))


def accept(actor: User, entry: Entry) -> Entry:
    with lock_event(entry.tournament_id, actor) as edit:
        _answer(edit, entry, ProxyEntry.Status.ACCEPTED)
        return edit.entry(entry)


def disown(actor: User, entry: Entry) -> Entry:
    """Its results leave both players' ratings, now and from now on. The draw stands."""
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        if _answer(edit, entry, ProxyEntry.Status.DISOWNED):
            edit.log("disown", user=actor, entry=entry)
            edit.note("event.disowned", user=actor, entry=entry)
            decided = Pairing.objects.filter(Q(entry0=entry) | Q(entry1=entry), result__isnull=False)
            for pairing in decided.select_related("stage", "result").order_by("-result__played_at"):
                revisions.rate(edit, pairing)
            if entry.player.is_team:
                encounters.rate_again(edit, entry)
        return entry


def _answer(edit: Edit, entry: Entry, status: ProxyEntry.Status) -> bool:
    """Says whether the answer is new."""
    proxies = entry.proxies.filter(player__user=edit.actor)
    latest = proxies.first()
    if latest is None and not edit.is_holder_of(edit.entry(entry)):
        raise Forbidden(_("Only the player who was entered can do that."))
    if latest is not None and latest.status == status:
        return False
    if latest is None or latest.status == ProxyEntry.Status.ACCEPTED:
        raise Conflict(
            _("You made or accepted this entry yourself. Ask the director about a wrong result."), "own_entry"
        )
    if latest.status == ProxyEntry.Status.DISOWNED:
        raise Conflict(_("You have already said that this entry is not yours."), "disowned")
    proxies.filter(pk=latest.pk).update(status=status, answered_at=timezone.now())
    edit.changed = True
    return True
