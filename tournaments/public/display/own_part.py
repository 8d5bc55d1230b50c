"""The signed-in player's place in an event, and what to offer them. The services decide what is allowed."""

from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Report, Tournament
from tournaments.formats.fixtures import Section
from tournaments.formats.settings import Format
from tournaments.public.display.event import Event
from tournaments.public.display.grids import Meeting, meetings


@dataclass(frozen=True)
class OwnMatch:
    meeting: Meeting
    own_report: Report | None
    their_report: Report | None


@dataclass(frozen=True)
class OwnPart:
    entry: Entry | None = None
    can_enter: bool = False
    is_full: bool = False
    waiting_place: int = 0
    matches: list[OwnMatch] = field(default_factory=list)
    upcoming: Meeting | None = None
    note: str = ""
    offer_last_chance: bool = False
    offer_re_entry: bool = False
    offer_rejoin: bool = False


def own_part(user: User | AnonymousUser, event: Event) -> OwnPart:
    tournament = event.tournament
    own = [e for e in event.entries.values() if user.is_authenticated and e.player.user_id == user.pk]
    entry = own[-1] if own else None
    if tournament.status == Tournament.Status.OPEN:
        has_left = entry is None or entry.status == Entry.Status.WITHDRAWN
        return OwnPart(
            entry=None if has_left else entry,
            can_enter=has_left and tournament.registration_open,
            is_full=tournament.capacity is not None and len(event.field) >= tournament.capacity,
            waiting_place=event.waiting_list.index(entry) + 1 if entry in event.waiting_list else 0,
            offer_last_chance=_has_last_chance(event),
        )
    if entry is None or not event.stages:
        return OwnPart(entry)
    return _in_play(event, entry)


def _in_play(event: Event, entry: Entry) -> OwnPart:
    stage = event.stages[-1]
    to_come = [meeting for meeting in meetings(event, entry.pk) if not meeting.card.pairing.decided]
    now = [meeting for meeting in to_come if meeting.card.is_open]
    pending = Report.objects.filter(status=Report.Status.PENDING, pairing__in=[m.card.stored.id for m in now])
    reports = {(r.pairing_id, r.entry_id == entry.pk): r for r in pending.select_related("winner__player")}
    row = next((line.standing for line in event.standings if line.entry == entry), None)
    if stage.settings.format is Format.LIVES_SWISS:
        is_out = row is not None and row.note == "Out"
    else:
        for_title = (Section.MAIN, Section.LOWER, Section.FINAL)
        in_running = any(meeting.card.fixture.section in for_title for meeting in to_come)
        is_out = stage.settings.format.is_knockout and not in_running
    has_seat = entry.pk in stage.facts.seats
    return OwnPart(
        entry=entry,
        matches=[
            OwnMatch(m, reports.get((m.card.stored.id, True)), reports.get((m.card.stored.id, False)))
            for m in now
        ],
        upcoming=next((m for m in to_come if m.card.stored.status == Pairing.Status.WAITING), None),
        note=f"Place {row.rank}, with {row.wins} won and {row.losses} lost." if row else "",
        offer_last_chance=_has_last_chance(event),
        offer_re_entry=is_out and row is not None and entry.number <= event.tournament.re_entries,
        offer_rejoin=entry.status == Entry.Status.WITHDRAWN and has_seat and stage.settings.format.is_swiss,
    )


def _has_last_chance(event: Event) -> bool:
    return any(stage.settings.last_chance for stage in event.tournament.stages.all())
