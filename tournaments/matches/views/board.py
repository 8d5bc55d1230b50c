"""A match's page: the live board until the match is over, and its replay afterwards."""

import hmac
from dataclasses import dataclass
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.notation.ids.states import has_ids
from engine.rules.codec import Json
from engine.rules.position import seen_by
from engine.rules.rules import Goal, Rules
from engine.rules.variants import variant_named
from players.models import Player, User
from tournaments.core import channels
from tournaments.core.names import name_in_words
from tournaments.matches import selectors
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.matches.views.labels import seat_names
from tournaments.matches.wording import colours, describe_terms

ID_KINDS = (
    ("xgid", "XGID"),
    ("position_id", gettext_lazy("Position ID")),
    ("match_id", gettext_lazy("Match ID")),
)


@dataclass(frozen=True)
class Seat:
    number: int
    colour: str
    name: str
    score: int
    url: str


@require_safe
@never_cache
def match_page(request: HttpRequest, id: int) -> HttpResponse:
    match = selectors.match_by_id(id)
    terms = Terms.from_json(match.terms)
    own_seats = match.seats_of(request.user.player if isinstance(request.user, User) else None)
    near_seat = own_seats[0] if own_seats else 0
    game = selectors.match_state(match).game
    context = {
        "match": match,
        "terms": terms,
        "summary": describe_terms(terms),
        "target": terms.rules.length if terms.rules.goal is Goal.POINTS else None,
        "games": _games(terms.rules),
        "seats": _seats(match),
        "own_seats": own_seats,
        "near_seat": near_seat,
        "game": game,
        "still": seen_by(near_seat, game.position),
        "still_sides": (colours()[near_seat], colours()[1 - near_seat]),
        "event_url": _event_url(match),
        "invited": "" if own_seats else _invited(request, match),
    }
    if match.status == Match.Status.FINISHED:
        return render(request, "matches/replay.html", context | _replay(match))
    return render(request, "matches/live.html", context | _live(request, match, terms, own_seats))


def _invited(request: HttpRequest, match: Match) -> str:
    """What has become of the invitation in the address, if there is one."""
    offered = request.GET.get("invite", "")
    if not offered:
        return ""
    if match.player1:
        return "taken"
    if match.status == Match.Status.FINISHED:
        return "called_off"
    return "open" if hmac.compare_digest(offered.encode(errors="replace"), match.invite.encode()) else "wrong"


def _replay(match: Match) -> dict[str, Any]:
    """The browser fetches a game at a time, so it is told where each begins."""
    starts = [
        {"seq": row.seq, **{key: row.data[key] for key in ("type", "number", "variant", "crawford")}}
        for row in selectors.game_starts(match)
    ]
    return {"id_kinds": ID_KINDS, "starts": starts}


def _live(request: HttpRequest, match: Match, terms: Terms, own_seats: list[int]) -> dict[str, Any]:
    if not own_seats:
        return {}
    return {
        "hints": match.allows_hints,
        "invitation": _invitation(request, match) if match.invite else None,
        "ready_at_once": _asked_for_it(match, terms, own_seats),
    }


def _invitation(request: HttpRequest, match: Match) -> dict[str, str]:
    """The link, and a QR code of it for a friend in the same room."""
    url = request.build_absolute_uri(f"{match.get_absolute_url()}?{urlencode({'invite': match.invite})}")
    drawing = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", title=_("QR code of the link"))
    return {"url": url, "qr": mark_safe(drawing)}


def _asked_for_it(match: Match, terms: Terms, own_seats: list[int]) -> bool:
    """Whoever made a match is ready for it, unless their clock could start while they look away."""
    if match.kind == Match.Kind.EVENT or 0 not in own_seats:
        return False
    return terms.clock is None or terms.is_slow or match.allows_hints


def _seats(match: Match) -> list[Seat]:
    def url(player: Player | None) -> str:
        has_page = player and not (player.is_guest or player.is_closed or match.kind == Match.Kind.SCREEN)
        return player.get_absolute_url() if player and has_page else ""

    names = seat_names([match])[match.pk]
    return [Seat(n, colours()[n], names[n], match.score[n], url(match.players[n])) for n in (0, 1)]


def _games(rules: Rules) -> Json:
    variants = [variant_named(slug) for slug in rules.games]
    return {
        each.slug: {
            "name": name_in_words(each.name),
            "facing": each.opposite,
            "best_win": rules.best_win(each),
            "has_ids": has_ids(each),
        }
        for each in variants
    }


def _event_url(match: Match) -> str:
    """Matches know nothing of brackets, beyond the channel that hears their scores."""
    slug = channels.event_slug(match.channel)
    return f"/tournaments/{slug}/" if slug else ""
