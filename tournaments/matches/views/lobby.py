"""Play now, and a player's own matches."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.bots.levels import LEVELS, offered
from engine.rules.codec import Json
from engine.rules.rules import MAX_LENGTH
from engine.rules.variants import variant_named
from players.models import Player, User
from tournaments.matches import selectors
from tournaments.matches.models import Match, Preset
from tournaments.matches.terms import Terms
from tournaments.matches.views.labels import seat_names
from tournaments.matches.wording import describe_terms

TO_CONTINUE = 3
MOST_UNFINISHED = 200
RECENTLY_FINISHED = 20


@dataclass(frozen=True)
class Row:
    """A match as one of its players sees it: their own score comes first."""

    id: int
    title: str
    terms: str
    state: str
    score: tuple[int, ...]
    urgent: bool
    finished: bool
    deadline: datetime | None


@require_safe
@never_cache
def play_now(request: HttpRequest) -> HttpResponse:
    unfinished = _unfinished(request.user.player) if isinstance(request.user, User) else []
    context = {
        "unfinished": unfinished[:TO_CONTINUE],
        "more": len(unfinished) > TO_CONTINUE,
        "presets": [_offer(preset) for preset in Preset.objects.all()],
        "levels": LEVELS.values(),
        "max_length": MAX_LENGTH,
    }
    return render(request, "matches/play.html", context)


@require_safe
@never_cache
def my_matches(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "matches/mine.html")
    player = request.user.player
    finished = selectors.matches_of(player).filter(status=Match.Status.FINISHED, unconfirmed=False)
    recent = [_row(match, player) for match in finished[:RECENTLY_FINISHED]]
    return render(request, "matches/mine.html", {"unfinished": _unfinished(player), "finished": recent})


def _offer(preset: Preset) -> Json:
    """A preset, with what Custom may change in it and the bots that play it."""
    terms = preset.terms()
    rules = terms.rules
    variants = [variant_named(slug) for slug in rules.games]
    return {
        "slug": preset.slug,
        "name": preset.name,
        "summary": describe_terms(terms),
        "description": preset.description,
        "length": rules.length,
        "cube": rules.cube,
        "gammons": rules.gammons,
        "may_cube": all(variant.cube for variant in variants),
        "may_gammon": all(variant.best_win > 1 for variant in variants),
        "levels": [level for level in LEVELS if offered(level, rules)],
    }


def _unfinished(player: Player) -> list[Row]:
    """Those that wait for this player come first, and then the newest."""
    rows = [_row(match, player) for match in selectors.unfinished_matches(player)[:MOST_UNFINISHED]]
    return sorted(rows, key=lambda row: not row.urgent)


def _row(match: Match, player: Player) -> Row:
    seats = match.seats_of(player)
    terms = Terms.from_json(match.terms)
    state, urgent = _state(match, seats)
    return Row(
        id=match.pk,
        title="On one screen" if len(seats) == 2 else seat_names(match)[1 - seats[0]],
        terms=" · ".join(filter(None, [match.event, match.round, describe_terms(terms)])),
        state=state,
        score=match.score[::-1] if seats == [1] else match.score,
        urgent=urgent,
        finished=match.status == Match.Status.FINISHED,
        deadline=match.deadline if urgent else None,
    )


def _state(match: Match, seats: list[int]) -> tuple[str, bool]:
    """Where the match stands, and whether it waits for this player."""
    if match.status == Match.Status.FINISHED:
        return _result(match, seats), False
    if match.paused:
        return "Paused", False
    if match.invite:
        return "Waiting for a friend", False
    if match.status == Match.Status.WAITING:
        return (
            ("Waiting for them", False) if match.live_state().ready[seats[0]] else ("Waiting for you", True)
        )
    return ("Your turn", True) if match.to_act in seats else ("Their turn", False)


def _result(match: Match, seats: list[int]) -> str:
    if match.kind == Match.Kind.CASUAL and match.started_at is None:
        return "Called off"
    if match.winner is None:
        return "No winner"
    if len(seats) == 2:
        return f"{seat_names(match)[match.winner]} won"
    return "You won" if match.winner in seats else "You lost"
