"""A roster's verdicts as its preview lists them, each with what the organiser can choose instead."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments.brackets.selectors.overview import last_events
from tournaments.rosters.matching import AS_NEW, LEAVE_OUT, Known, Status, Verdict

#: Django reads at most 1,000 fields of a form, so the rows that most need a choice come first.
MAX_CHOICES = 900

_UNCHANGED = {
    Status.KNOWN: "Known player",
    Status.NEW: "New player",
    Status.DUPLICATE: "Duplicate",
    Status.UNCLEAR: "Choose…",
}


class RosterRow(NamedTuple):
    verdict: Verdict
    who: str
    chosen: str
    options: Mapping[str, str]


def roster_rows(verdicts: Sequence[Verdict], choices: Mapping[int, str]) -> list[RosterRow]:
    def urgency(verdict: Verdict) -> tuple[bool, ...]:
        unchosen = verdict.line.row not in choices
        return unchosen, verdict.status is not Status.UNCLEAR, verdict.status is not Status.DUPLICATE

    events = last_events({each.id for verdict in verdicts for each in verdict.candidates if not each.user_id})
    rows = []
    for place, verdict in enumerate(sorted(verdicts, key=urgency)):
        chosen = "" if verdict.status is Status.UNCLEAR else choices.get(verdict.line.row, "")
        who = f"{verdict.player.name} ({_label(verdict.player, events)})" if verdict.player else ""
        rows.append(
            RosterRow(verdict, who, chosen, _options(verdict, chosen, events) if place < MAX_CHOICES else {})
        )
    return rows


def _options(verdict: Verdict, chosen: str, events: Mapping[int, str]) -> dict[str, str]:
    options = {"": "As the list has it" if chosen else _UNCHANGED[verdict.status]}
    others = (player for player in verdict.candidates if chosen or player != verdict.player)
    options |= {player.username: _label(player, events) for player in others}
    if chosen or verdict.status is not Status.NEW:
        options[AS_NEW] = "Someone new"
    return options | {LEAVE_OUT: "Leave out"}


def _label(player: Known, events: Mapping[int, str]) -> str:
    if player.user_id:
        return f"@{player.username}"
    return f"last in {events[player.id]}" if player.id in events else "no account"
