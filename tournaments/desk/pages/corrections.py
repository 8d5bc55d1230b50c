"""Correcting a result: say what happened, read what will change, confirm."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _

from tournaments.brackets.services.results import corrections
from tournaments.brackets.services.results.revisions import short_score_question
from tournaments.core.refusals import Conflict, Refusal
from tournaments.desk.forms.corrections import CorrectionForm
from tournaments.desk.pages.base import Done, PairingBase


class CorrectionPage(PairingBase):
    template = "correction"

    def form(self, data: QueryDict | None) -> CorrectionForm:
        return CorrectionForm(data, self.pairing)

    def previewed(self, form: CorrectionForm) -> corrections.Preview:
        return corrections.preview(self.user, self.pairing, form.outcome(), **form.options())

    def correct(self, form: CorrectionForm) -> None:
        given = form.cleaned_data
        corrections.correct(
            self.user, self.pairing, form.outcome(), given["reason"], given["token"], **form.options()
        )

    def context(self) -> dict[str, Any]:
        return {"form": self.form(None)}

    def do_edit(self) -> Done:
        return self.show(form=self.form(self.request.POST))

    def do_preview(self) -> Done:
        return self._preview(self.form(self.request.POST))

    def do_reseed(self) -> Done:
        """Preview the other of the two ways to carry the correction into the next stage."""
        data = self.request.POST.copy()
        data["reseed"] = "" if data.get("reseed") == "True" else "True"
        return self._preview(self.form(data))

    def do_confirm(self) -> Done:
        form = self.form(self.request.POST)
        if not form.is_valid() or not form.cleaned_data["token"]:
            return self._preview(form)
        try:
            self.correct(form)
        except Conflict as refusal:
            return self._preview(form, refusal.detail)
        return self.go("event_desk", _("The result is corrected."))

    def _preview(self, form: CorrectionForm, warning: str = "") -> HttpResponse:
        if form.is_valid():
            try:
                preview = self.previewed(form)
                question = short_score_question(self.pairing, form.outcome())
            except Refusal as refusal:
                form.add_error(None, refusal.detail)
            else:
                return self.show(form=form, preview=preview, warning=warning, question=question)
        return self.show(form=form)
