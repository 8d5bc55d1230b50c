"""A roster's verdicts as its preview lists them, each with what the organiser can choose instead."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.brackets.selectors.overview import last_events
from tournaments.rosters.matching import AS_NEW, KEEP, LEAVE_OUT, Known, Status, Verdict


class RosterRow(NamedTuple):
    verdict: Verdict
    who: str
    chosen: str
    options: Mapping[str, str]


def roster_rows(verdicts: Sequence[Verdict], choices: Mapping[int, str]) -> list[RosterRow]:
    """The rows that most need a choice come first."""

    def urgency(verdict: Verdict) -> tuple[bool, bool]:
        return verdict.status is not Status.UNCLEAR, verdict.status is not Status.DUPLICATE

    events = last_events({each.id for verdict in verdicts for each in verdict.candidates if not each.user_id})
    rows = []
    for verdict in sorted(verdicts, key=urgency):
        chosen = choices.get(verdict.line.row, "")
        if chosen == LEAVE_OUT or (verdict.status is Status.UNCLEAR and chosen != KEEP):
            chosen = ""
        who = f"{verdict.player.name} ({_label(verdict.player, events)})" if verdict.player else ""
        rows.append(RosterRow(verdict, who, chosen, _options(verdict, chosen, events)))
    return rows


def _options(verdict: Verdict, chosen: str, events: Mapping[int, str]) -> dict[str, str]:
    unchanged = {
        Status.KNOWN: _("Known player"),
        Status.NEW: _("New player"),
        Status.DUPLICATE: _("Duplicate"),
        Status.UNCLEAR: _("Choose…"),
    }
    is_changed = chosen not in ("", KEEP) or verdict.status is Status.SKIPPED
    options = {
        KEEP if chosen == KEEP else "": _("As the list has it") if is_changed else unchanged[verdict.status]
    }
    others = (player for player in verdict.candidates if is_changed or player != verdict.player)
    options |= {player.username: _label(player, events) for player in others}
    if is_changed or verdict.status is not Status.NEW:
        options[AS_NEW] = _("Someone new")
    return options


def _label(player: Known, events: Mapping[int, str]) -> str:
    if player.user_id:
        return f"@{player.username}"
    return _("last in %(event)s") % {"event": events[player.id]} if player.id in events else _("no account")
