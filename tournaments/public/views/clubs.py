"""Clubs, for anyone to read."""

from django.core.paginator import Paginator
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.titles import titles_in
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import club_at, members_of
from tournaments.core.collation import by_name
from tournaments.ratings.selectors import club_ratings

PAGE = 50
SHOWN = 10


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    found = Club.objects.annotate(size=Count("members", filter=Q(members__active=True))).order_by(
        "name", "pk"
    )
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    return render(request, "public/clubs/list.html", {"page": page})


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    coming = club.events.exclude(status=Tournament.Status.FINISHED)
    context = {
        "club": club,
        "directs": club.is_directed_by(request.user),
        "size": members_of(club).count(),
        "coming": coming.order_by("-status", F("starts_at").asc(nulls_last=True), "-pk")[: 2 * SHOWN],
        "titles": titles_in(_finished(club)[:SHOWN]),
        "ratings": club_ratings(club)[:SHOWN],
    }
    return render(request, "public/clubs/club.html", context)


@require_safe
def winners(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    page = Paginator(_finished(club), PAGE).get_page(request.GET.get("page"))
    return render(
        request, "public/clubs/winners.html", {"club": club, "page": page, "titles": titles_in(page)}
    )


@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_at(slug)
    page = Paginator(by_name(members_of(club), lambda member: member.player.name), 4 * PAGE).get_page(
        request.GET.get("page")
    )
    return render(request, "public/clubs/members.html", {"club": club, "page": page})


def _finished(club: Club) -> QuerySet[Tournament]:
    return club.events.filter(status=Tournament.Status.FINISHED).order_by("-finished_at", "-pk")
