"""A roster's verdicts as its preview lists them, each with what the organiser can choose instead."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from players.models import User
from tournaments.desk.telling_apart import marks
from tournaments.rosters.matching import AS_NEW, KEEP, LEAVE_OUT, Status, Verdict


class RosterRow(NamedTuple):
    verdict: Verdict
    who: str
    chosen: str
    options: Mapping[str, str]


def roster_rows(viewer: User, verdicts: Sequence[Verdict], choices: Mapping[int, str]) -> list[RosterRow]:
    """The rows that most need a choice come first."""

    def urgency(verdict: Verdict) -> tuple[bool, bool]:
        return verdict.status is not Status.UNCLEAR, verdict.status is not Status.DUPLICATE

    said = marks(
        viewer, {each.id for verdict in verdicts for each in (*verdict.candidates, verdict.player) if each}
    )
    rows = []
    for verdict in sorted(verdicts, key=urgency):
        chosen = choices.get(verdict.line.row, "")
        if chosen == LEAVE_OUT or (verdict.status is Status.UNCLEAR and chosen != KEEP):
            chosen = ""
        who = f"{verdict.player.name} ({said[verdict.player.id]})" if verdict.player else ""
        rows.append(RosterRow(verdict, who, chosen, _options(verdict, chosen, said)))
    return rows


def _options(verdict: Verdict, chosen: str, said: Mapping[int, str]) -> dict[str, str]:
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
    options |= {player.username: said[player.id] for player in others}
    if is_changed or verdict.status is not Status.NEW:
        options[AS_NEW] = _("Someone new")
    return options
