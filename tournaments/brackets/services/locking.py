"""One change to one event: its role check, its lock, its audit trail and its announcement."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from players.models import User
from players.names import is_plain
from tournaments.brackets import mentions
from tournaments.brackets.models import AuditRecord, Entry, Note, Pairing, Tournament
from tournaments.brackets.selectors.roles import Role, role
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

    def entry(self, entry: Entry) -> Entry:
        found = Entry.objects.select_related("player").filter(pk=entry.pk, tournament=self.tournament).first()
        if found is None:
            raise Invalid("That entry is not in this event.")
        return found

    def pairing(self, pairing: Pairing) -> Pairing:
        related = ("stage", "entry0__player", "entry1__player", "match", "result")
        found = Pairing.objects.select_related(*related).filter(pk=pairing.pk).current().first()
        if found is None:
            raise Conflict("That pairing has been replaced by a new draw.", "replaced")
        return found

    def is_holder_of(self, entry: Entry) -> bool:
        return self.actor is not None and entry.player.user_id == self.actor.pk

    def require_owner_or_holder(self, entry: Entry) -> None:
        if self.role is not Role.OWNER and not self.is_holder_of(entry):
            raise Forbidden("Only the player or the event's organiser can do that.")

    def require_unfinished(self) -> None:
        if self.tournament.status == Tournament.Status.FINISHED:
            raise Conflict("The event is over.", "finished")

    def log(self, action: str, text: str, reason: str = "", pairing: Pairing | None = None) -> str:
        """Give each name in `text`, as in a note's, through `naming.named`. Returns the text as it reads."""
        self.changed = True
        record = AuditRecord.objects.create(
            tournament=self.tournament,
            actor=self.actor,
            actor_name=self.actor.username if self.actor else "",
            action=action,
            reason=checked_reason(reason),
            pairing=pairing,
            **mentions.read(text)._asdict(),
        )
        return record.text

    def note(self, kind: Note.Kind, text: str, pairing: Pairing | None = None) -> None:
        self.changed = True
        Note.objects.create(
            tournament=self.tournament, kind=kind, pairing=pairing, **mentions.read(text)._asdict()
        )

    def wake(self) -> None:
        """Leave work for `advance`. The column is the request; the queued task only makes it prompt."""
        self.woken = True
        now = timezone.now()
        if self.tournament.advance_due is None or self.tournament.advance_due > now:
            self.tournament.advance_due = now
            self.tournament.save(update_fields=["advance_due"])


@contextmanager
def lock_event(tournament_id: int, actor: User | None, needs: Role | None = None) -> Iterator[Edit]:
    """All of the block happens, or none of it. With no role needed, the block checks the actor itself."""
    with transaction.atomic():
        # A weaker lock than FOR UPDATE, so that it never waits on the rows that merely refer to the event.
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise Missing("That event no longer exists.")
        edit = Edit(tournament, actor, role(actor, tournament) if actor else None)
        require(edit.role, needs)
        yield edit
        if edit.woken:
            queue.enqueue("brackets.advance", tournament_id)
        if edit.changed:
            live.publish(tournament.channel, {"type": "changed"})
            announce_list()


def announce_list() -> None:
    live.publish(channels.EVENTS, {"type": "changed"})


def require(held: Role | None, needed: Role | None) -> None:
    if needed is Role.OWNER and held is not Role.OWNER:
        raise Forbidden("Only the event's organiser can do that.")
    if needed is Role.ASSISTANT and held is None:
        raise Forbidden("Only the event's organiser or an assistant can do that.")


def checked_reason(reason: str) -> str:
    reason = " ".join(reason.split())
    if len(reason) > MAX_REASON or not is_plain(reason):
        raise invalid("reason", f"A reason is plain text of at most {MAX_REASON} characters.")
    return reason
