"""The signed-in player's place in an event, and what to offer them. The services decide what is allowed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Report, Tournament
from tournaments.brackets.selectors import outlook
from tournaments.brackets.selectors.reports import turned_down
from tournaments.formats import qualifiers
from tournaments.formats.settings import Format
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
    #: In an event with qualifiers, all of theirs.
    entry_ids: Sequence[int] = ()
    #: Where they stand in the qualifiers, when they have no match.
    qualifying: str = ""
    #: They are in a team, and its captain answers for it.
    only_plays: bool = False


def own_part(user: User | AnonymousUser, event: Event) -> OwnPart:
    entries = event.entries_by_account.get(user.pk, []) if user.pk else []
    has_qualifiers = bool(event.stages) and event.stages[0].settings.format is Format.QUALIFIER
    own = (
        _with_qualifiers(event, entries)
        if has_qualifiers
        else _part_of(event, outlook.current_entry(entries))
    )
    only_plays = (
        own.entry and own.entry.player.is_team and isinstance(user, User) and not own.entry.is_held_by(user)
    )
    return replace(own, only_plays=True) if only_plays else own


def _with_qualifiers(event: Event, entries: Sequence[Entry]) -> OwnPart:
    """A player may have had several goes, and hold two seats."""
    tournament, facts = event.tournament, event.stages[0].facts
    is_open = tournament.status == Tournament.Status.RUNNING and not tournament.entries_closed
    parts = [_in_play(event, entry) for entry in reversed(entries) if not entry.is_out]
    if not parts:
        is_barred = any(entry.status == Entry.Status.DISQUALIFIED for entry in entries)
        return OwnPart(can_enter=is_open and tournament.registration_open and not is_barred)
    matches = [match for part in parts for match in part.matches]
    ids = [entry.pk for entry in entries]
    if len(event.stages) > 1:
        best = min(
            parts,
            key=lambda part: (
                event.standings_by_entry[part.entry.pk].rank if part.entry and part.note else math.inf
            ),
        )
        return replace(best, matches=matches, entry_ids=ids, offer_re_entry=False)
    won, playing = set(qualifiers.winners(facts)), qualifiers.still_playing(facts)
    live = [entry for entry in entries if not entry.is_out]
    seats = sum(entry.pk in won or entry.bought_round is not None for entry in live)
    is_queued = any(entry.pk not in facts.seats and not entry.bought_round for entry in live)
    is_free = not is_queued and playing.isdisjoint(ids)
    told = ""
    if is_queued:
        told = _("You are in the next qualifier, which starts when it is full.")
    elif seats and is_free:
        told = ngettext(
            "You have %(count)s seat in the play-off.", "You have %(count)s seats in the play-off.", seats
        ) % {"count": seats}
    may_go = is_open and is_free and seats < facts.settings.seats
    goes = sum(pk in facts.seats for pk in ids)
    return replace(
        parts[0],
        matches=matches,
        entry_ids=ids,
        qualifying=told,
        offer_re_entry=may_go and goes <= tournament.re_entries,
    )


def _part_of(event: Event, entry: Entry | None) -> OwnPart:
    tournament = event.tournament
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
        unrecorded=played[-1]
        if played and not (played[-1].card.stored.match_id or entry.player.is_team)
        else None,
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
