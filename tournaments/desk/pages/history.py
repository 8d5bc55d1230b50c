"""A club's past results: send them, check the preview, confirm. And out again."""

from functools import cached_property
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import Player
from players.names import is_plain
from tournaments.core.refusals import Missing, Refusal
from tournaments.core.searching import holds_words
from tournaments.desk.forms.actions import RowForm
from tournaments.desk.forms.clubs import HistoryForm, HistoryOptionsForm
from tournaments.desk.pages.base import Done
from tournaments.desk.pages.clubs import ClubPage
from tournaments.desk.telling_apart import marks
from tournaments.rosters.history import exporting, importing, uploads
from tournaments.rosters.history.dates import ORDERS, WhichOrder
from tournaments.rosters.history.people import Person
from tournaments.rosters.matching import AS_NEW, Status
from tournaments.rosters.models import HistoryUpload

IMPORTS_SHOWN = 20
RESULTS_SHOWN = 25
PEOPLE_SHOWN = 500
SAMPLE = 5


class HistoryPage(ClubPage):
    template = "clubs/history"
    tab = "history"

    def context(self) -> dict[str, Any]:
        results = self.club.past_results.select_related("winner", "loser").order_by("-day", "-pk")
        if self.search:
            named = Player.objects.filter(holds_words("folded", self.search), memberships__club=self.club)
            results = results.filter(Q(winner__in=named) | Q(loser__in=named))
        asked = self.request.GET.get("page", "")[:6]
        number = max(1, int(asked)) if asked.isdecimal() else 1
        found = list(results[(number - 1) * RESULTS_SHOWN : number * RESULTS_SHOWN + 1])
        return {
            "form": HistoryForm(),
            "imports": self.club.imports.select_related("by")
            .defer("newcomers")
            .order_by("-pk")[:IMPORTS_SHOWN],
            "results": found[:RESULTS_SHOWN],
            "previous": number - 1,
            "next": number + 1 if len(found) > RESULTS_SHOWN else 0,
            "columns": [(name, label, name in exporting.USUAL) for name, label in exporting.LABELS.items()],
        }

    def do_preview(self) -> Done:
        form = HistoryForm(self.request.POST, self.request.FILES)
        if not form.is_valid():
            return self.show(**self.context() | {"form": form})
        return redirect(
            "admin:club_upload", self.club.pk, uploads.keep(self.user, self.club, form.source()).pk
        )

    def do_take_out(self) -> Done:
        source = self.club.imports.filter(pk=self.read(RowForm)["row"]).first()
        if source is None:
            raise Missing(_("That import has already been taken out."))
        if "confirmed" not in self.request.POST:
            what = ngettext(
                "%(count)s result leaves the club's ratings.",
                "%(count)s results leave the club's ratings.",
                source.count,
            )
            lines = [what % {"count": intcomma(source.count)}]
            return self.ask(_("Take this import out?"), lines, _("Take it out"), confirmed=["yes"])
        importing.take_out(self.user, source)
        return _("The import is taken out.")

    def do_strike_out(self) -> Done:
        result = self.club.past_results.filter(pk=self.read(RowForm)["row"]).first()
        if result is None:
            raise Missing(_("That result has already been removed."))
        words = {"date": date_format(result.day), "winner": result.winner, "loser": result.loser}
        if "confirmed" not in self.request.POST:
            lines = [_("%(winner)s beat %(loser)s on %(date)s.") % words]
            return self.ask(_("Remove this result?"), lines, _("Remove it"), confirmed=["yes"])
        importing.strike_out(self.user, result)
        return _("The result is removed.")


class UploadPage(ClubPage):
    template = "clubs/upload"
    tab = "history"

    @cached_property
    def upload(self) -> HistoryUpload:
        upload = HistoryUpload.objects.filter(club=self.club, by=self.user, pk=self.kwargs["upload"]).first()
        if upload is None:
            raise Missing(_("That preview can no longer be used. Send the results again."))
        return upload

    def get(self, request: HttpRequest, **ids: int) -> HttpResponse:
        if self.upload.status == HistoryUpload.Status.PREVIEW:
            return self.show(
                upload=self.upload, options=HistoryOptionsForm(initial=self.upload.options), **self._preview()
            )
        response = self.show(upload=self.upload)
        if self.upload.status == HistoryUpload.Status.WORKING:
            response["Refresh"] = "1"
        return response

    def _preview(self) -> dict[str, Any]:
        problems: list[str] = []
        try:
            history = uploads.read(self.upload)
            plan = importing.preview(self.user, self.club, history)
        except WhichOrder as question:
            readings = [(order, ORDERS[order], day) for order, day in question.readings.items()]
            return {"question": question, "readings": readings}
        except Refusal as refusal:
            return {"problems": refusal.fields.get("rows", [refusal.detail])}
        try:
            if self.upload.failed:
                importing.preview(self.user, self.club, history, self.upload.choices)
        except Refusal as refusal:
            problems = [refusal.detail]
        people = [person for person in plan.people if person.status is not Status.KNOWN][:PEOPLE_SHOWN]
        said = marks(self.user, {player.pk for person in people for player in person.candidates})
        return {
            "plan": plan,
            "problems": problems,
            "people": [
                (person, _options(person, said), self.upload.choices.get(person.label)) for person in people
            ],
            "sample": plan.new[:SAMPLE],
            "span": (history.lines[0].day, history.lines[-1].day),
        }

    def do_read_again(self) -> Done:
        uploads.read_otherwise(self.upload, self.read(HistoryOptionsForm))
        return redirect(self.request.path)

    def do_import(self) -> Done:
        given = self.request.POST
        chosen = {name.removeprefix("who-"): given.get(name, "") for name in given if name.startswith("who-")}
        uploads.confirm(
            self.upload, {name: who for name, who in chosen.items() if who and is_plain(name + who)}
        )
        return redirect(self.request.path)


def _options(person: Person, said: dict[int, str]) -> dict[str, str]:
    others = {player.username: f"{player.name} ({said[player.pk]})" for player in person.candidates}
    if person.status is Status.UNCLEAR:
        return {"": _("Choose…"), **others, AS_NEW: _("Someone new")}
    return {"": _("Someone new"), **others}
