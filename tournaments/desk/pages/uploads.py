"""Many match files at once, and the director's word on each that was in doubt."""

from functools import cached_property
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.brackets.selectors.roles import Role
from tournaments.core.limits import spend
from tournaments.core.refusals import Conflict, Invalid
from tournaments.desk.pages.base import Done, EventPage
from tournaments.uploads import selectors, services
from tournaments.uploads.models import Upload


class PlaceForm(forms.Form):
    way = forms.CharField(label=gettext_lazy("Match"))
    winner = forms.TypedChoiceField(
        label=gettext_lazy("Winner"), choices=[(0, 0), (1, 1)], coerce=int, empty_value=None, required=False
    )


class UploadsPage(EventPage):
    template = "uploads"
    tab = "matches"
    needs = Role.ASSISTANT

    def context(self) -> dict[str, Any]:
        progress = selectors.progress(self.event)
        rows = self.slice_of(selectors.uploads(self.event).order_by("-status", "pk"))
        return {"rows": rows, "progress": progress, "read": progress["total"] - progress["waiting"]}

    def do_save(self) -> Done:
        if not (sent := self.request.FILES.getlist("file")):
            raise Invalid(_("Choose at least one file."))
        spend("upload", self.request)
        count = services.receive(self.user, self.event, ((each.name or "", each.read()) for each in sent))
        if not count:
            return _("Those files are already in the list.")
        return ngettext("%(count)s file has arrived.", "%(count)s files have arrived.", count) % {
            "count": count
        }


class UploadPage(EventPage):
    template = "upload"
    tab = "matches"
    needs = Role.ASSISTANT

    @cached_property
    def upload(self) -> Upload:
        return get_object_or_404(Upload, tournament=self.event, pk=self.kwargs["upload"])

    def context(self) -> dict[str, Any]:
        ways = selectors.ways_to_attach(self.event) if self.upload.status == Upload.Status.UNPLACED else []
        likely = selectors.fitting(ways, self.upload.players) if ways else []
        return {"upload": self.upload, "ways": [*likely, *(way for way in ways if way not in likely)]}

    def do_save(self) -> Done:
        given = self.read(PlaceForm)
        ways = {f"{way.pairing.pk}-{way.left.pk}": way for way in selectors.ways_to_attach(self.event)}
        if (way := ways.get(given["way"])) is None:
            raise Conflict(_("That match can no longer take a file."))
        winner = None if given["winner"] is None else (way.left, way.right)[given["winner"]].pk
        services.attach(self.user, self.upload, way.pairing, way.left.pk, winner)
        return self.go("event_uploads", _("The file is attached."))

    def do_remove(self) -> Done:
        services.remove(self.user, self.upload)
        return self.go("event_uploads", _("The file is off the list."))
