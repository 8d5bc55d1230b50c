"""One person, one record: claims, likely duplicates, merges and their undoing."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from players.models import Merge, Player, named
from tournaments.clubs.likeness import Likeness
from tournaments.clubs.models import Claim, Custody
from tournaments.clubs.selectors import custody
from tournaments.clubs.selectors.duplicates import likely_duplicates
from tournaments.clubs.services import claims, merges
from tournaments.core.refusals import Conflict
from tournaments.core.searching import holds_words
from tournaments.desk.forms.actions import RowForm
from tournaments.desk.forms.clubs import PairForm
from tournaments.desk.pages.base import Done
from tournaments.desk.pages.clubs import OrganiserPage
from tournaments.desk.telling_apart import marked, marks

SHOWN = 20


class PeoplePage(OrganiserPage):
    template = "clubs/people"

    def context(self) -> dict[str, Any]:
        kept = custody.kept_by(self.user).filter(holds_words("folded", self.search)).order_by("folded", "pk")
        rows, duplicates = self.slice_of(kept), [] if self.search else likely_duplicates(self.user)
        pending = list(custody.claims_for(self.user)[:SHOWN])
        said = marks(
            self.user,
            {each.pk for pair in duplicates for each in pair} | {each.player_id for each in pending},
        )
        return {
            "search": self.search,
            "clubs": self.user.directed_clubs.order_by("name")[:SHOWN],
            "claims": [(claim, said[claim.player_id]) for claim in pending],
            "duplicates": [(record, said[record.pk], into, said[into.pk]) for record, into in duplicates],
            "merges": custody.merges_for(self.user).filter(
                holds_words("record__folded", self.search) | holds_words("into__folded", self.search)
            )[:SHOWN],
            "rows": rows,
            "people": marked(self.user, rows),
        }

    def do_approve(self) -> Done:
        merge = claims.approve(self.user, get_object_or_404(Claim, pk=self.read(RowForm)["row"]))
        words = {"name": merge.record, "username": merge.into.username}
        return _("The results of %(name)s now belong to @%(username)s.") % words

    def do_decline(self) -> Done:
        claims.decline(self.user, get_object_or_404(Claim, pk=self.read(RowForm)["row"]))
        return _("The claim is declined.")

    def do_tell_apart(self) -> Done:
        one, other = (get_object_or_404(Player, pk=pk) for pk in self.read(PairForm).values())
        merges.tell_apart(self.user, one, other)
        return _("They will not be suggested again.")

    def do_undo(self) -> Done:
        merges.undo(self.user, merge := get_object_or_404(Merge, pk=self.read(RowForm)["row"]))
        return _("%(name)s has a record of their own again.") % {"name": merge.record}


class RecordBase(OrganiserPage):
    @cached_property
    def record(self) -> Player:
        return get_object_or_404(Custody.objects.held_by(self.user), player=self.kwargs["player"]).player


class PersonPage(RecordBase):
    template = "clubs/person"

    def context(self) -> dict[str, Any]:
        others = custody.known_to(self.user).exclude(pk=self.record.pk).order_by("folded", "pk")
        if self.search:
            found = others.filter(holds_words("folded", self.search) | named(self.search.removeprefix("@")))
        else:
            found = others.filter(pk__in=Likeness(others.values_list("pk", "name")).like(self.record.name))
        path = self.record.custody.link
        return {
            "record": self.record,
            "mark": marks(self.user, [self.record.pk])[self.record.pk],
            "link": path
            and (settings.SITE_URL + path if settings.SITE_URL else self.request.build_absolute_uri(path)),
            "search": self.search,
            "others": marked(self.user, found[:SHOWN]),
        }

    def do_make_link(self) -> Done:
        claims.make_link(self.user, self.record)
        return _("Send the link to %(player)s alone.") % {"player": self.record}

    def do_withdraw_link(self) -> Done:
        claims.withdraw_link(self.user, self.record)
        return _("The link no longer works.")


class MergePage(RecordBase):
    template = "clubs/merge"

    @cached_property
    def into(self) -> Player:
        return get_object_or_404(custody.known_to(self.user), pk=self.kwargs["into"])

    def context(self) -> dict[str, Any]:
        said = marks(self.user, [self.record.pk, self.into.pk])
        shown = {
            "record": self.record,
            "into": self.into,
            "marks": (said[self.record.pk], said[self.into.pk]),
        }
        try:
            return shown | {"preview": merges.preview(self.user, self.record, self.into)}
        except Conflict as refusal:
            return shown | {"problem": refusal.detail}

    def do_merge(self) -> Done:
        merges.merge(self.user, self.record, self.into)
        said = _("%(name)s is merged into %(other)s. You can undo it here.")
        messages.success(self.request, said % {"name": self.record, "other": self.into})
        return redirect("admin:clubs_custody_changelist")
