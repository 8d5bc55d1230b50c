from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from players.names import NAME_LENGTH
from players.selectors import player_named
from tournaments.clubs.selectors import club_at
from tournaments.core.refusals import Invalid
from tournaments.ratings import careers, selectors
from tournaments.ratings.chart import chart_of

PAGE = 50


class Query(forms.Form):
    page = forms.IntegerField(min_value=1, max_value=10**6, required=False)
    q = forms.CharField(max_length=NAME_LENGTH, required=False)


@require_safe
def rating_list(request: HttpRequest) -> HttpResponse:
    page, search = _query(request)
    ratings = selectors.ratings_matching(search) if search else selectors.rating_list()
    return render(request, "ratings/list.html", _paged(ratings, page) | {"search": search})


@require_safe
def club_list(request: HttpRequest, slug: str) -> HttpResponse:
    club, (page, search) = club_at(slug), _query(request)
    rows = _paged(selectors.club_ratings(club, search), page)
    return render(request, "ratings/list.html", rows | {"search": search, "club": club})


@require_safe
def opponents_page(request: HttpRequest, username: str) -> HttpResponse:
    player, (page, _search) = player_named(username), _query(request)
    rows = _paged(careers.head_to_head(player, careers.MOST_OPPONENTS), page)
    return render(request, "ratings/opponents.html", rows | _rivals(rows["rows"]) | {"player": player})


@require_safe
def player_page(request: HttpRequest, username: str) -> HttpResponse:
    player = player_named(username)
    if player.username != username:
        return redirect(player)
    profile = careers.profile_of(player)
    context = profile._asdict() | {
        **_rivals(profile.head_to_head),
        "has_more_rivals": len(profile.head_to_head) == careers.RIVALS,
        "at_clubs": careers.at_clubs(player),
        "chart": chart_of(careers.rating_curve(player)),
        "results": careers.results_of(player)[: careers.RECENT],
    }
    return render(request, "ratings/player.html", context)


@require_safe
def history_page(request: HttpRequest, username: str) -> HttpResponse:
    player = player_named(username)
    page, _ = _query(request)
    return render(
        request, "ratings/history.html", _paged(careers.results_of(player), page) | {"player": player}
    )


def _rivals(records: list[careers.HeadToHead]) -> dict[str, Any]:
    return {"head_to_head": records, "has_imported": any(any(each.imported) for each in records)}


def _query(request: HttpRequest) -> tuple[int, str]:
    query = Query(request.GET)
    for field, errors in query.errors.items():
        raise Invalid(f"{field}: {errors[0]}")
    return query.cleaned_data["page"] or 1, query.cleaned_data["q"]


def _paged(rows: "QuerySet[Any] | list[Any]", page: int) -> dict[str, Any]:
    """Reads one row more instead of counting them all."""
    found = list(rows[(page - 1) * PAGE : page * PAGE + 1])
    return {"rows": found[:PAGE], "previous": page - 1, "next": page + 1 if len(found) > PAGE else 0}
