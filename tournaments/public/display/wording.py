"""Settings in a player's words."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.utils.timesince import timesince

from engine.rules.rules import Goal
from tournaments.brackets.models import Play, Stage, Tournament
from tournaments.brackets.models.tournaments import DEFAULT_PATIENCE
from tournaments.formats.settings import Format, Settings
from tournaments.matches.terms import Terms


def length_of(terms: Terms) -> str:
    length = terms.rules.length
    if terms.rules.goal is Goal.POINTS:
        return f"{length} point{'s' * (length != 1)}"
    return f"{length} games" if terms.rules.goal is Goal.GAMES and length > 1 else "One game"


def formats_of(stages: Iterable[Stage]) -> str:
    """Such as "Round robin, then single elimination"."""
    first, *rest = [stage.settings.format.label for stage in stages] or [""]
    return ", then ".join([first, *(label.lower().replace("swiss", "Swiss") for label in rest)])


def details_of(settings: Settings) -> str:
    kind = settings.format
    each = " of each group" if settings.groups > 1 else ""
    first_match = kind is Format.CONSOLATION and not settings.progressive
    replayed = kind is Format.DOUBLE_ELIMINATION and settings.replay_final
    details = {
        "later losers enter the consolation too": settings.progressive,
        "lose your first match and you enter the consolation": first_match,
        "an optional last chance": settings.last_chance,
        "a third-place match": settings.third_place,
        "the final is replayed if the unbeaten player loses it": replayed,
        f"{settings.groups} groups": settings.groups > 1,
        "everyone meets twice": settings.double,
        "round by round": settings.by_rounds,
        f"{settings.rounds} round{'s' * (settings.rounds != 1)}": settings.rounds,
        f"{settings.lives} {'life' if settings.lives == 1 else 'lives'}": kind is Format.LIVES_SWISS,
        "paired as players come free": settings.continuous,
        f"the top {settings.advance}{each} go on": settings.advance,
    }
    return "; ".join(text for text, holds in details.items() if holds)


def time_limits_of(tournament: Tournament) -> list[str]:
    """What costs a player points or a match, besides the clock."""
    online, limits = tournament.play == Play.HOSTED, []
    if tournament.round_time:
        ruling = " An unfinished match then goes to whoever leads, or alone was ready." * online
        limits.append(f"Each round has {_span(tournament.round_time)}.{ruling}")
    if online and tournament.lateness:
        limits.append("For every 5 minutes that you are late to press Ready, your opponent gets a point.")
    if online and (patience := tournament.patience or (not tournament.round_time and DEFAULT_PATIENCE)):
        limits.append(
            f"While no clock runs, keeping your opponent waiting for {_span(patience)} loses the match."
        )
    return limits


def _span(time: timedelta) -> str:
    start = datetime(2001, 1, 1, tzinfo=UTC)
    return timesince(start, start + time, depth=3)
