"""A match as a line in one of its players' lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import Player
from tournaments.core.names import name_in_words
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.matches.views.labels import seat_names
from tournaments.matches.wording import describe_terms

#: What the winner and the loser are told of a match that was not played out.
_CUT_SHORT = {
    Match.Ending.FORFEIT.value: (gettext_lazy("You won by forfeit"), gettext_lazy("You lost by forfeit")),
    Match.Ending.TIME.value: (gettext_lazy("You won on time"), gettext_lazy("You lost on time")),
    Match.Ending.ABSENT.value: (
        gettext_lazy("You won by their absence"),
        gettext_lazy("You lost by absence"),
    ),
    Match.Ending.RULING.value: (gettext_lazy("You won by a ruling"), gettext_lazy("You lost by a ruling")),
}


@dataclass(frozen=True)
class Row:
    id: int
    #: None for a player who has both.
    seat: int | None
    title: str
    terms: str
    state: str
    #: The player's own first. Empty where the score did not decide the match.
    score: tuple[int, ...]
    urgent: bool
    finished_at: datetime | None
    deadline: datetime | None


def rows_of(matches: Iterable[Match], player: Player) -> list[Row]:
    listed = list(matches)
    names = seat_names(listed)
    return [_row(match, match.seats_of(player), names[match.pk]) for match in listed]


def _row(match: Match, seats: list[int], names: list[str]) -> Row:
    finished = match.status == Match.Status.FINISHED
    state, urgent = (_result(match, seats, names), False) if finished else _state(match, seats)
    score = match.score[::-1] if seats == [1] else match.score
    return Row(
        id=match.pk,
        seat=None if len(seats) == 2 else seats[0],
        title=_("On one screen") if len(seats) == 2 else names[1 - seats[0]],
        terms=" · ".join(
            filter(
                None, [match.event, name_in_words(match.round), describe_terms(Terms.from_json(match.terms))]
            )
        ),
        state=state,
        score=() if finished and match.ending != Match.Ending.PLAYED else score,
        urgent=urgent,
        finished_at=match.finished_at,
        deadline=match.deadline if urgent else None,
    )


def _state(match: Match, seats: list[int]) -> tuple[str, bool]:
    """Where the match stands, and whether it waits for this player."""
    if match.paused:
        return _("Paused"), False
    if match.invite:
        return _("Waiting for a friend"), False
    if match.status == Match.Status.WAITING:
        ready = match.live_state().ready[seats[0]]
        return (_("Waiting for them"), False) if ready else (_("Waiting for you"), True)
    return (_("Your turn"), True) if match.to_act in seats else (_("Their turn"), False)


def _result(match: Match, seats: list[int], names: list[str]) -> str:
    if match.kind == Match.Kind.CASUAL and match.started_at is None:
        return _("Called off")
    if match.winner is None:
        return _("Voided") if match.ending == Match.Ending.VOID else _("No winner")
    if len(seats) == 2:
        words = (
            _("%(colour)s won by forfeit") if match.ending == Match.Ending.FORFEIT else _("%(colour)s won")
        )
        return words % {"colour": names[match.winner]}
    won, lost = _CUT_SHORT.get(match.ending, (_("You won"), _("You lost")))
    return str(won if match.winner in seats else lost)
