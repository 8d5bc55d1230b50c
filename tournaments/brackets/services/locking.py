"""One change to one event: its role check, its lock, its audit trail, its revision and its announcement."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from players.names import is_plain
from tournaments.brackets.models import AuditRecord, Entry, Note, Pairing, Tournament
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.services.phrases import mentions_in, phrase
from tournaments.core import channels, live, queue
from tournaments.core.refusals import Conflict, Forbidden, Invalid, Missing, invalid

MAX_REASON = 500


@dataclass(slots=True)
class Edit:
    """Holds the event's lock. Rows read before the lock may be stale, so read them again through this."""

    tournament: Tournament
    actor: User | None  # None when the service itself acts
    role: Role | None
    changed: bool = False
    woken: bool = False
    #: All of it will be rolled back, so what a preview does not show can be left undone.
    is_trial: bool = False

    def entry(self, entry: Entry) -> Entry:
        found = Entry.objects.select_related("player").filter(pk=entry.pk, tournament=self.tournament).first()
        if found is None:
            raise Invalid(_("That entry is not in this event."))
        return found

    def pairing(self, pairing: Pairing) -> Pairing:
        related = ("stage", "entry0__player", "entry1__player", "match", "result")
        found = Pairing.objects.select_related(*related).filter(pk=pairing.pk).current().first()
        if found is None:
            raise Conflict(_("That pairing has been replaced by a new draw."), "replaced")
        return found

    def is_holder_of(self, entry: Entry) -> bool:
        return self.actor is not None and entry.is_held_by(self.actor)

    def require_owner_or_holder(self, entry: Entry) -> None:
        if self.role is not Role.OWNER and not self.is_holder_of(entry):
            raise Forbidden(_("Only the player or the event's organiser can do that."))

    def require_unfinished(self) -> None:
        if self.tournament.status == Tournament.Status.FINISHED:
            raise Conflict(_("The event is over."), "finished")

    def log(
        self, what: str, reason: str = "", pairing: Pairing | None = None, **params: object
    ) -> AuditRecord:
        """`what` is a key of `audit.sentences.RECORDS`. A pairing adds the parameters `title` and `match`."""
        return AuditRecord.objects.create(
            actor=self.actor,
            actor_name=self.actor.username if self.actor else "",
            action=what.partition(".")[0],
            reason=checked_reason(reason),
            **self._columns(what, pairing, params),
        )

    def note(self, what: str, pairing: Pairing | None = None, **params: object) -> Note:
        """The same for the director's attention, from `audit.sentences.NOTES`."""
        return Note.objects.create(kind=what.partition(".")[0], **self._columns(what, pairing, params))

    def _columns(self, what: str, pairing: Pairing | None, given: dict[str, object]) -> dict[str, object]:
        self.changed = True
        about = {"title": pairing.title, "match": pairing} if pairing else {}
        params = phrase(what, **about, **given)["params"]
        told = {"what": what, "params": params, "mentions": mentions_in(params)}
        return {"tournament": self.tournament, "pairing": pairing, **told}

    def wake(self, decided: Pairing | None = None) -> None:
        """Leave work for `advance`. The columns are the request; the queued task only makes it prompt.

        Name the pairing if its first result is all that has happened, to spare reading the whole stage.
        """
        self.woken = True
        tournament, now = self.tournament, timezone.now()
        before = (tournament.advance_due, tournament.advance_from)
        so_far = tournament.advance_from if tournament.advance_due else []
        tournament.advance_due = min(tournament.advance_due or now, now)
        tournament.advance_from = None if decided is None or so_far is None else [*so_far, decided.pk]
        if before != (tournament.advance_due, tournament.advance_from):
            tournament.save(update_fields=["advance_due", "advance_from"])


@contextmanager
def lock_event(tournament_id: int, actor: User | None, needs: Role | None = None) -> Iterator[Edit]:
    """All of the block happens, or none of it. With no role needed, the block checks the actor itself."""
    with transaction.atomic():
        # A weaker lock than FOR UPDATE, so that it never waits on the rows that merely refer to the event.
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise Missing(_("That event no longer exists."))
        edit = Edit(tournament, actor, role(actor, tournament) if actor else None)
        require(edit.role, needs)
        yield edit
        if edit.woken:
            queue.enqueue("brackets.advance", tournament_id)
        if edit.changed:
            announce_change(tournament)


def announce_change(tournament: Tournament) -> None:
    """For an event whose lock is held."""
    Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1)
    live.publish(tournament.channel, {"type": "changed"})
    announce_list()


def announce_list() -> None:
    live.publish(channels.EVENTS, {"type": "changed"})


def require(held: Role | None, needed: Role | None) -> None:
    if needed is Role.OWNER and held is not Role.OWNER:
        raise Forbidden(_("Only the event's organiser can do that."))
    if needed is Role.ASSISTANT and held is None:
        raise Forbidden(_("Only the event's organiser or an assistant can do that."))


def checked_reason(reason: str) -> str:
    reason = " ".join(reason.split())
    if len(reason) > MAX_REASON or not is_plain(reason):
        raise invalid(
            "reason", _("A reason is plain text of at most %(most)s characters.") % {"most": MAX_REASON}
        )
    return reason
