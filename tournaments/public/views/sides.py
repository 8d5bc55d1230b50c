"""Pairs and teams: entering one, its page, and the boards of an encounter."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from players.models import SIDES, Player, User
from players.names import NAME_LENGTH
from players.selectors import find_player
from tournaments.brackets.models import Entry, Pairing, Result, Sides, Tournament
from tournaments.brackets.selectors.boards import boards_of, boards_won, line_up_choices
from tournaments.brackets.selectors.outlook import current_entry
from tournaments.brackets.selectors.pairings import joined
from tournaments.brackets.selectors.people import typed_members
from tournaments.brackets.selectors.waits import why_waiting
from tournaments.brackets.services.entries import joining, sides, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards, line_ups
from tournaments.core import limits
from tournaments.core.forms import showing_refusals
from tournaments.core.refusals import Forbidden, Invalid, Missing, Refusal
from tournaments.formats.line_ups import MAX_SQUAD
from tournaments.public.display import grids
from tournaments.public.display.recent import read_event
from tournaments.public.views.entries import EntryView, PlayerView


class SideForm(forms.Form):
    members = forms.CharField(
        label=gettext_lazy("Members"),
        max_length=MAX_SQUAD * (NAME_LENGTH + 2),
        widget=forms.Textarea({"rows": 5}),
        help_text=gettext_lazy("One on each line: @username, or the name of someone with no account."),
    )
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH, required=False)

    def __init__(self, data: Any, tournament: Tournament, **initial: str) -> None:
        super().__init__(data, initial=initial)
        if tournament.sides == Sides.TEAM:
            self.fields["name"].label, self.fields["name"].required = _("The team’s name"), True
            members = self.fields["members"]
            members.help_text = f"{members.help_text} {sides.squad_sizes(tournament)}"
        else:
            self.fields["name"].label, self.fields["name"].help_text = (
                _("The pair’s name"),
                _("Empty: your two names."),
            )

    def clean_members(self) -> list[Entrant]:
        lines = [line.strip() for line in self.cleaned_data["members"].splitlines() if line.strip()]
        return [self._entrant(line) for line in lines[: MAX_SQUAD + 1]]

    def _entrant(self, line: str) -> Entrant:
        if not line.startswith("@"):
            return Entrant(name=line)
        if (player := find_player(line[1:])) is None:
            raise forms.ValidationError(_("There is no player called %(username)s.") % {"username": line})
        return Entrant(player=player)


class EnterSide(PlayerView):
    def get(self, request: HttpRequest, slug: str) -> HttpResponse:
        tournament = self._tournament(slug)
        return _show_form(request, tournament, SideForm(None, tournament, members=f"@{self.user.username}\n"))

    def post(self, request: HttpRequest, slug: str) -> HttpResponse:
        tournament = self._tournament(slug)
        limits.spend("entry", request)
        form = SideForm(request.POST, tournament)
        if form.is_valid():
            with showing_refusals(form):
                entry = joining.enter(self.user, tournament, Entrant(**form.cleaned_data))
                return self.entered(entry, _("You are on the waiting list."))
        return _show_form(request, tournament, form)

    def _tournament(self, slug: str) -> Tournament:
        return get_object_or_404(Tournament.objects.exclude(sides=Sides.SINGLE), slug=slug)


class ChangeSide(EntryView):
    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = self.entry(pk)
        initial = {"name": sides.given_name(entry.player), "members": typed_members(entry.player)}
        return _show_form(request, entry.tournament, SideForm(None, entry.tournament, **initial), entry)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        entry = self.entry(pk)
        form = SideForm(request.POST, entry.tournament)
        if form.is_valid():
            with showing_refusals(form):
                squads.set_members(self.user, entry, **form.cleaned_data)
                return self.done(entry.tournament, _("The members are saved."))
        return _show_form(request, entry.tournament, form, entry)


def _show_form(
    request: HttpRequest, tournament: Tournament, form: SideForm, entry: Entry | None = None
) -> HttpResponse:
    context = {"tournament": tournament, "form": form, "entry": entry}
    return render(request, "public/side_form.html", context, status=400 if form.errors else 200)


@require_safe
def side_page(request: HttpRequest, handle: str) -> HttpResponse:
    side = get_object_or_404(Player.objects.filter(SIDES), username=handle)
    entries = list(side.entries.select_related("tournament"))
    context: dict[str, Any] = {"side": side, "members": side.members.select_related("person")}
    if entry := current_entry(entries):
        event = read_event(entry.tournament.slug)
        known = [each.pk for each in entries if each.pk in event.entries]
        context |= {
            "tournament": entry.tournament,
            "standing": event.standings_by_entry.get(entry.pk),
            "cards": [meeting.card for pk in known for meeting in grids.meetings(event, pk)],
        }
    return render(request, "public/side.html", context)


def _encounter(pk: int) -> Pairing:
    pairing = get_object_or_404(joined().published(), pk=pk)
    if not pairing.is_encounter:
        raise Missing(_("Only a pairing of two teams has boards."))
    return pairing


@require_safe
def boards_page(request: HttpRequest, pk: int) -> HttpResponse:
    pairing, user = _encounter(pk), request.user
    tournament, laid_out = pairing.tournament, boards_of(pairing)
    named, waits = [board for board in laid_out if board.is_named], why_waiting(laid_out)
    own = next((each for each in pairing.entries if isinstance(user, User) and each.includes(user)), None)
    is_captain = own is not None and isinstance(user, User) and own.is_held_by(user)

    def may_concede(board: Any) -> bool:
        is_theirs = own is not None and (is_captain or board.player_of(own.pk).user_id == user.pk)
        return bool(
            is_theirs and tournament.player_reports and not board.decided_at and board.play == "board"
        )

    context = {
        "pairing": pairing,
        "tournament": tournament,
        "won": boards_won(pairing, named),
        "boards": [(board, waits.get(board, ""), may_concede(board)) for board in named],
        "teams": [line_up_choices(tournament, laid_out, each, each == own) for each in pairing.entries]
        if laid_out and not named
        else [],
        "own": own,
        "other": next((each for each in pairing.entries if each != own), None),
        "is_captain": is_captain,
    }
    return render(request, "public/boards.html", context)


class EncounterForm(forms.Form):
    entry = forms.IntegerField(min_value=1)
    won = forms.IntegerField(min_value=0, required=False)
    lost = forms.IntegerField(min_value=0, required=False)


class EncounterView(PlayerView):
    """A refusal is shown on the encounter's page, where its cause can be mended."""

    def post(self, request: HttpRequest, pk: int, **route: int) -> HttpResponse:
        pairing, form = _encounter(pk), EncounterForm(request.POST)
        limits.spend("entry", request)
        try:
            if not form.is_valid():
                raise Invalid(_("Points are whole numbers from 0."))
            messages.success(request, self.act(pairing, form.cleaned_data, **route))
        except Forbidden:
            raise
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect("public:boards", pk)

    def act(self, pairing: Pairing, given: dict[str, Any], **route: int) -> str:
        raise NotImplementedError


class NameLineUp(EncounterView):
    def act(self, pairing: Pairing, given: dict[str, Any], **route: int) -> str:
        line_ups.name_by_id(self.user, pairing, given["entry"], self.request.POST.getlist("player"))
        return _("The line-up is in.")


class ConcedeBoard(EncounterView):
    def act(self, pairing: Pairing, given: dict[str, Any], **route: int) -> str:
        score = None
        if given["won"] is not None and given["lost"] is not None:
            is_first = given["entry"] == pairing.entry0_id
            score = (given["won"], given["lost"]) if is_first else (given["lost"], given["won"])
        boards.record(self.user, pairing, route["number"], Outcome(Result.Kind.PLAYED, given["entry"], score))
        return _("The result is in.")
