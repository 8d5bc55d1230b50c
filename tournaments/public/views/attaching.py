"""A player, or the director, attaches the file of a match played at a real board."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.notation.mat.replay import Replay
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.roles import role
from tournaments.brackets.services.results import match_files
from tournaments.core.folding import fold
from tournaments.core.forms import showing_refusals
from tournaments.core.limits import spend
from tournaments.public.forms import NamesForm, UploadForm
from tournaments.public.views.reporting import PairingView


class AttachFile(PairingView):
    """Two steps: the file is read, and then the player says which of its names is whose."""

    template = "public/file.html"

    def check(self, pairing: Pairing) -> None:
        match_files.require_sender(self.user, pairing)

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.show(self.pairing(pk), UploadForm())

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        pairing = self.pairing(pk)
        spend("upload", request)
        return self.attach(pairing) if "content" in request.POST else self.read(pairing)

    def read(self, pairing: Pairing) -> HttpResponse:
        form = UploadForm(self.request.POST, self.request.FILES)
        if form.is_valid():
            with showing_refusals(form):
                content = form.cleaned_data["file"].read()
                replay = match_files.preview(self.user, pairing, content)
                names = NamesForm(None, pairing, content, _likely_left(pairing, replay))
                return self.ask_names(pairing, names, replay)
        return self.show(pairing, form)

    def attach(self, pairing: Pairing) -> HttpResponse:
        form = NamesForm(self.request.POST, pairing)
        if form.is_valid():
            with showing_refusals(form):
                given = form.cleaned_data
                report = match_files.attach(
                    self.user, pairing, given["content"], given["left"], given["winner"] or None
                )
                if report is not None:
                    return self.reported(report)
                messages.success(self.request, _("The file is attached."))
                if role(self.user, pairing.tournament) is None:
                    return redirect(pairing.tournament)
                return redirect("admin:event_desk", pairing.tournament_id)
        if content := form.cleaned_data.get("content"):
            return self.ask_names(pairing, form, match_files.preview(self.user, pairing, content))
        return self.show(pairing, form)

    def ask_names(self, pairing: Pairing, form: NamesForm, replay: Replay) -> HttpResponse:
        """Beside each answer stands the result that it would record."""
        outcomes = [
            "" if replay.winner is None else match_files.outcome_by(pairing, replay, e.pk).describe(pairing)
            for e in pairing.entries
        ]
        return self.show(pairing, form, replay=replay, choices=zip(form["left"], outcomes, strict=True))


def _likely_left(pairing: Pairing, replay: Replay) -> int | None:
    """The entry in the file's left column, to tick in advance, if the names leave no doubt."""
    left, right = (set(fold(name).split()) for name in replay.players)
    first, second = ({*fold(entry.name).split(), fold(entry.player.username)} for entry in pairing.entries)
    straight, crossed = bool(left & first or right & second), bool(left & second or right & first)
    return None if straight == crossed else pairing.entry_ids[crossed]
