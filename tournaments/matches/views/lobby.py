"""Play now, and a player's own matches."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.bots.levels import LEVELS, offered
from engine.rules.codec import Json
from engine.rules.rules import MAX_LENGTH
from engine.rules.variants import variant_named
from players.models import Player, User
from tournaments.core.names import name_in_words
from tournaments.matches import selectors
from tournaments.matches.models import Preset
from tournaments.matches.views.rows import Row, rows_of
from tournaments.matches.wording import describe_terms

TO_CONTINUE = 3
MOST_UNFINISHED = 200
FINISHED_PER_PAGE = 20
#: What `?game=` means where it is not one game's own slug.
SEQUENCES = {"tavli": ("portes", "plakoto", "fevga")}


@require_safe
@never_cache
def play_now(request: HttpRequest) -> HttpResponse:
    unfinished = _unfinished(request.user.player) if isinstance(request.user, User) else []
    presets = list(Preset.objects.all())
    game = request.GET.get("game", "")
    context = {
        "game": game,
        "chosen": _preset_for(game, presets) if game else None,
        "unfinished": unfinished[:TO_CONTINUE],
        "more": len(unfinished) > TO_CONTINUE,
        "presets": [_offer(preset) for preset in presets],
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
    page = Paginator(selectors.finished_matches(player), FINISHED_PER_PAGE).get_page(request.GET.get("page"))
    context = {"unfinished": _unfinished(player), "finished": rows_of(page, player), "page": page}
    return render(request, "matches/mine.html", context)


def _preset_for(game: str, presets: list[Preset]) -> Preset | None:
    """The first that plays this game from its usual start."""
    games = SEQUENCES.get(game, (game,))
    offers = ((preset, preset.terms().rules) for preset in presets)
    return next((preset for preset, rules in offers if rules.games == games and not rules.start), None)


def _offer(preset: Preset) -> Json:
    """A preset, with what Custom may change in it and the bots that play it."""
    terms = preset.terms()
    rules = terms.rules
    variants = [variant_named(slug) for slug in rules.games]
    return {
        "slug": preset.slug,
        "name": name_in_words(preset.name),
        "summary": describe_terms(terms),
        "description": name_in_words(preset.description),
        "length": rules.length,
        "cube": rules.cube,
        "gammons": rules.gammons,
        "may_cube": all(variant.cube for variant in variants),
        "may_gammon": all(variant.best_win > 1 for variant in variants),
        "levels": [level for level in LEVELS if offered(level, rules)],
    }


def _unfinished(player: Player) -> list[Row]:
    """Those that wait for this player come first, and then the newest."""
    rows = rows_of(selectors.unfinished_matches(player)[:MOST_UNFINISHED], player)
    return sorted(rows, key=lambda row: not row.urgent)
