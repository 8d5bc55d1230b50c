"""What closing an account does to events. Results stand, and the player's name leaves the records."""

from collections import defaultdict

from players.models import Player
from players.names import NAMELESS, without_name
from tournaments.brackets.mentions import Sentence, tag
from tournaments.brackets.models import AuditRecord, Entry, Note, Result, Tournament
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.locking import lock_event
from tournaments.brackets.services.naming import named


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
        with lock_event(entry.tournament_id, None) as edit:
            entry = edit.entry(entry)
            if not entry.is_out and edit.tournament.status != Tournament.Status.FINISHED:
                edit.log("withdraw", f"{named(entry)} withdrew.", "The account was closed.")
                leaving.leave(edit, entry, Entry.Status.WITHDRAWN, "")
    user.assisted_tournaments.clear()
    AuditRecord.objects.filter(actor=user).update(actor_name=NAMELESS)
    _unname_sentences(Note, player)
    _unname_reasons(player, _unname_sentences(AuditRecord, player))


def _unname_sentences(model: type[AuditRecord | Note], player: Player) -> dict[int, str]:
    """Returns the name by which each event first knew the player."""
    rows = model.objects.filter(mentions__contains=tag(player.pk)).order_by("-pk")
    first_names = {}
    for pk, event, text, mentions in rows.values_list("pk", "tournament", "text", "mentions"):
        sentence = Sentence(text, mentions)
        first_names[event] = sentence.name_of(player.pk)
        model.objects.filter(pk=pk).update(**sentence.without(player.pk)._asdict())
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
