"""The signed-in player's place in an event, and what to offer them. The services decide what is allowed."""

from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Report, Tournament
from tournaments.brackets.selectors import outlook
from tournaments.brackets.selectors.reports import turned_down
from tournaments.formats.standings import Standing
from tournaments.public.display.event import Event
from tournaments.public.display.grids import Meeting, meetings


@dataclass(frozen=True)
class OwnMatch:
    meeting: Meeting
    own_report: Report | None
    their_report: Report | None
    turned_down: Report | None


@dataclass(frozen=True)
class OwnPart:
    entry: Entry | None = None
    can_enter: bool = False
    is_full: bool = False
    waiting_place: int = 0
    matches: list[OwnMatch] = field(default_factory=list)
    upcoming: Meeting | None = None
    note: str = ""
    is_knocked_out: bool = False
    missed_check_in: bool = False
    #: Their latest match at a real board, if it has no file yet.
    unrecorded: Meeting | None = None
    offer_last_chance: bool = False
    offer_re_entry: bool = False
    offer_rejoin: bool = False


def own_part(user: User | AnonymousUser, event: Event) -> OwnPart:
    tournament = event.tournament
    entry = outlook.current_entry(event.entries_by_account.get(user.pk, []) if user.pk else [])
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
        return OwnPart(entry, missed_check_in=entry is not None and outlook.missed_check_in(entry))
    return _in_play(event, entry)


def _in_play(event: Event, entry: Entry) -> OwnPart:
    stage, own = event.stages[-1], meetings(event, entry.pk)
    to_come = [meeting for meeting in own if not meeting.card.pairing.decided]
    played = [meeting for meeting in own if meeting.card.pairing.loser and not meeting.card.remark]
    row = event.standings_by_entry.get(entry.pk)
    has_seat = entry.pk in stage.facts.seats
    return OwnPart(
        entry=entry,
        matches=_with_reports(entry, [meeting for meeting in to_come if meeting.card.is_open]),
        upcoming=next((m for m in to_come if m.card.stored.status == Pairing.Status.WAITING), None),
        note=_note(row) if row else "",
        is_knocked_out=entry.status == Entry.Status.ENTERED and event.is_knocked_out(entry),
        missed_check_in=outlook.missed_check_in(entry),
        unrecorded=played[-1] if played and played[-1].card.stored.match_id is None else None,
        offer_last_chance=_has_last_chance(event),
        offer_re_entry=event.is_out_of_title(entry) and entry.number <= event.tournament.re_entries,
        offer_rejoin=entry.status == Entry.Status.WITHDRAWN and has_seat and stage.settings.format.is_swiss,
    )


def _with_reports(entry: Entry, now: list[Meeting]) -> list[OwnMatch]:
    made = Report.objects.filter(pairing__in=[meeting.card.stored.id for meeting in now])
    found = list(made.select_related("entry__player", "winner__player"))
    pending = {(r.pairing_id, r.entry_id == entry.pk): r for r in found if r.status == Report.Status.PENDING}
    reported = {report.pairing_id for report in found if report.entry_id == entry.pk}
    return [
        OwnMatch(
            meeting,
            pending.get((pk := meeting.card.stored.id, True)),
            pending.get((pk, False)),
            turned_down(entry, pk) if pk in reported else None,
        )
        for meeting in now
    ]


def _note(row: Standing) -> str:
    figures = {"rank": row.rank, "wins": row.wins, "losses": row.losses}
    if row.disqualified:
        return _("You were disqualified, and so have no place.")
    return _("Place %(rank)s, with %(wins)s won and %(losses)s lost.") % figures


def _has_last_chance(event: Event) -> bool:
    return any(stage.settings.last_chance for stage in event.tournament.stages.all())
