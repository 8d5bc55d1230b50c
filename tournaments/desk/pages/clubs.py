"""A club: founding it, its events, its members and its directors."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from players.selectors import find_player, player_named
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.overview import with_counts
from tournaments.clubs.models import Club, Member
from tournaments.clubs.selectors import custody, members_of
from tournaments.clubs.selectors.members import called, circle
from tournaments.clubs.services import clubs, members, organisers
from tournaments.core.collation import by_name
from tournaments.core.folding import fold
from tournaments.core.forms import showing_refusals
from tournaments.core.searching import holds_words
from tournaments.core.slugs import free_slug_in
from tournaments.desk.forms.actions import NameForm, RowForm
from tournaments.desk.forms.clubs import ClubForm, MemberForm
from tournaments.desk.pages.base import READ_ONLY, Done, Page

EVENTS_SHOWN = 6


class OrganiserPage(Page):
    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        clubs.require_organiser(self.user)
        return super().dispatch(request, *args, **ids)


class ClubsPage(OrganiserPage):
    template = "clubs/list"

    def context(self) -> dict[str, Any]:
        own = Club.objects.directed_by(self.user).order_by("name", "pk")
        return {"rows": self.slice_of(own), "form": ClubForm()}

    def do_create(self) -> Done:
        form = ClubForm(self.request.POST)
        if form.is_valid():
            with showing_refusals(form):
                slug = free_slug_in(Club, form.cleaned_data["name"], "club")
                club = clubs.create(self.user, slug=slug, **form.cleaned_data)
                messages.success(self.request, _("%(club)s is founded.") % {"club": club})
                return redirect("admin:club_desk", club.pk)
        return self.show(**self.context() | {"form": form})


class RequestsPage(Page):
    """Takes the buttons beside a request to be an organiser, which is shown on the admin's first page."""

    http_method_names = ["post"]

    def post(self, request: HttpRequest, **ids: int) -> HttpResponse:
        organisers.require_administrator(self.user)
        asked = custody.would_be_organisers().filter(pk=self.read(RowForm)["row"]).first()
        if asked is None:
            messages.info(request, _("That request has already been answered."))
        elif self.button() == "approve":
            organisers.approve(self.user, asked)
            messages.success(request, _("%(username)s is now an organiser.") % {"username": asked.user})
        else:
            organisers.decline(self.user, asked)
            messages.success(
                request, _("The request of %(username)s is declined.") % {"username": asked.user}
            )
        return redirect("admin:index")


class ClubPage(Page):
    """Another organiser's club is a 404, as their event is."""

    tab: ClassVar[str]

    def dispatch(self, request: HttpRequest, *args: Any, **ids: Any) -> HttpResponseBase:
        self.club: Club = get_object_or_404(Club.objects.directed_by(request.user), pk=ids["club"])
        return super().dispatch(request, *args, **ids)

    def frame(self) -> dict[str, Any]:
        return super().frame() | {"club": self.club, "tab": self.tab, "search": self.search}

    def go(self, name: str, message: str, *ids: int) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(f"admin:{name}", self.club.pk, *ids)


class ClubDeskPage(ClubPage):
    template = "clubs/desk"
    tab = "events"
    http_method_names = READ_ONLY

    def context(self) -> dict[str, Any]:
        events, is_over = (
            with_counts(self.club.events.order_by("-pk")),
            {"status": Tournament.Status.FINISHED},
        )
        return {
            "events": [
                *events.exclude(**is_over)[: 4 * EVENTS_SHOWN],
                *events.filter(**is_over)[:EVENTS_SHOWN],
            ],
            "seasons": self.club.seasons.order_by("-pk")[:EVENTS_SHOWN],
        }


class MembersPage(ClubPage):
    template = "clubs/members"
    tab = "members"

    def context(self) -> dict[str, Any]:
        return {
            "rows": self.slice_of(
                by_name(
                    members_of(self.club).filter(holds_words("player__folded", self.search)),
                    lambda member: member.player.name,
                )
            )
        }

    def do_add(self) -> Done:
        typed = self.read(NameForm)["name"]
        if typed.startswith("@"):
            member = members.add(self.user, self.club, player_named(typed[1:]))
        elif "namesake" in self.request.POST:
            member = members.add(self.user, self.club, name=typed)
            return self.go(
                "club_member", _("Add a note that tells them from their namesake."), member.player_id
            )
        elif not (known := called(circle(self.club, self.user), [fold(typed)]).get(fold(typed))):
            member = members.add(self.user, self.club, name=typed)
        elif len(known) == 1 and not members_of(self.club).filter(player=known[0]).exists():
            member = members.add(self.user, self.club, known[0])
        else:
            lines = [_("The club already has a %(name)s.") % {"name": known[0]}]
            return self.ask(_("Is this someone else?"), lines, _("Add a second person"), namesake=["yes"])
        return _("%(player)s is a member.") % {"player": member}


class MemberPage(ClubPage):
    template = "clubs/member"
    tab = "members"

    @cached_property
    def member(self) -> Member:
        return get_object_or_404(self.club.members.filter(active=True), player=self.kwargs["player"])

    @cached_property
    def is_kept(self) -> bool:
        return self.member.player.is_unregistered and custody.keeps(self.user, self.member.player)

    def context(self) -> dict[str, Any]:
        return {
            "member": self.member,
            "is_kept": self.is_kept,
            "form": MemberForm(None, self.member, self.is_kept),
        }

    def do_save(self) -> Done:
        form = MemberForm(self.request.POST, self.member, self.is_kept)
        if form.is_valid():
            with showing_refusals(form):
                members.update(self.user, self.member, **form.cleaned_data)
                return self.go(
                    "club_members", _("The details of %(player)s are saved.") % {"player": self.member}
                )
        return self.show(**self.context() | {"form": form})

    def do_remove(self) -> Done:
        members.remove(self.user, self.member)
        return self.go("club_members", _("%(player)s is no longer a member.") % {"player": self.member})


class ClubSettingsPage(ClubPage):
    template = "clubs/settings"
    tab = "settings"

    def context(self) -> dict[str, Any]:
        return {
            "form": ClubForm(initial={"name": self.club.name, "description": self.club.description}),
            "directors": self.club.directors.select_related("player").order_by("username"),
        }

    def do_save(self) -> Done:
        form = ClubForm(self.request.POST)
        if form.is_valid():
            with showing_refusals(form):
                clubs.update(self.user, self.club, **form.cleaned_data)
                return _("The settings are saved.")
        return self.show(**self.context() | {"form": form})

    def do_add_director(self) -> Done:
        player = find_player(self.read(NameForm)["name"].removeprefix("@"))
        clubs.add_director(self.user, self.club, player.user if player else None)
        return _("%(player)s is a director.") % {"player": player}

    def do_remove_director(self) -> Done:
        director = self.club.directors.filter(pk=self.read(RowForm)["row"]).first()
        clubs.remove_director(self.user, self.club, director)
        said = _("%(username)s is no longer a director.") % {"username": director}
        if director != self.user:
            return said
        messages.success(self.request, said)
        return redirect("admin:index")
