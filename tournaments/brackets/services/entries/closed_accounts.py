"""What closing an account does to events. Results stand, and the player's name leaves the records."""

from collections import defaultdict

from players.models import Player
from players.names import NAMELESS, without_name
from tournaments.brackets.audit.mentions import Sentence, tag
from tournaments.brackets.audit.reading import people_in, players_named
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import AuditRecord, Entry, Note, ProxyEntry, Result, Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.locking import lock_event


def leave_events(player: Player) -> None:
    """Runs while the player still has their account and name."""
    user = player.user
    assert user is not None
    entries = entries_of(player).order_by("tournament_id")
    unfinished = entries.exclude(tournament__status=Tournament.Status.FINISHED)
    # Every event's lock comes first: a withdrawal can take the ratings' lock, which must be the last.
    list(
        Tournament.objects.select_for_update(no_key=True)
        .filter(pk__in=unfinished.values("tournament"))
        .order_by("pk")
    )
    for entry in unfinished:
        with lock_event(entry.tournament_id, None) as edit:
            entry = edit.entry(entry)
            is_over = edit.tournament.status == Tournament.Status.FINISHED
            if not (entry.is_out or is_over or entry.player.is_team):  # a team plays on without them
                edit.log("withdraw", Reason.ACCOUNT_CLOSED, entry=entry)
                leaving.leave(edit, entry, Entry.Status.WITHDRAWN, "")
    user.assisted_tournaments.clear()
    player.proxy_entries.filter(status=ProxyEntry.Status.OPEN).delete()
    AuditRecord.objects.filter(actor=user).update(actor_name=NAMELESS)
    for record in (player, *player.former_records.all()):
        _unname_sentences(Note, record)
        _unname_reasons(record, _unname_sentences(AuditRecord, record))
    for side in Player.objects.filter(members__person=player, members__names_side=True):
        _unname_sentences(Note, side)
        _unname_sentences(AuditRecord, side)


def _unname_sentences(model: type[AuditRecord | Note], player: Player) -> dict[int, str]:
    """Returns the name by which each event first knew the player."""
    first_names = {}
    records = list(model.objects.filter(mentions__contains=tag(player.pk)).order_by("-pk"))
    named = players_named(record.params for record in records)
    others = {pk: other for pk, other in named.items() if pk != player.pk}
    for record in records:
        assert isinstance(record, AuditRecord | Note)
        if not record.what:
            sentence = Sentence(record.text, record.mentions)
            first_names[record.tournament_id] = sentence.name_of(player.pk)
            record.text, record.mentions = sentence.without(player.pk)
        for person in people_in(record.params):
            if person["player"] == player.pk and "name" in person:
                first_names[record.tournament_id] = person.pop("name")
        record.players_named = others
        record.save(update_fields=["text", "mentions", "params"])
    return first_names


def _unname_reasons(player: Player, first_names: dict[int, str]) -> None:
    """Reasons are typed freely, so they are searched, and only for names that the director has seen.

    A name taken later could be any words that its owner wanted out of the log.
    """
    events_by_name = defaultdict(set)
    for event, name in first_names.items():
        events_by_name[name].add(event)
        events_by_name[player.username].add(event)
    for name, events in events_by_name.items():
        for model, column in ((AuditRecord, "tournament"), (Result, "pairing__tournament")):
            rows = model._default_manager.filter(**{f"{column}__in": events}, reason__contains=name)
            for pk, event, reason in rows.values_list("pk", column, "reason"):
                others = Entry.objects.filter(tournament=event, player__name__contains=name)
                spared = others.exclude(player=player).values_list("player__name", flat=True)
                rows.filter(pk=pk).update(reason=without_name(reason, name, spared))
