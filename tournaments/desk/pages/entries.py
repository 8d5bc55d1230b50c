"""Who is in the event, and every change to that."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.bots.levels import LEVELS, offered
from tournaments.brackets.models import Entry, Separation, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors import outlook, overview, regulars
from tournaments.brackets.selectors.people import has_name, typed_members, with_members
from tournaments.brackets.services.entries import amending, joining, leaving, separations, sides, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.entries.seating import UndoesCalledMatches
from tournaments.core.collation import by_name
from tournaments.core.refusals import Refusal
from tournaments.desk.forms.actions import ApartForm, BotsForm, NameForm, ReasonForm, RowForm, SeedsForm
from tournaments.desk.forms.sides import SeatForm, SideForm
from tournaments.desk.pages.base import Done, EventPage
from tournaments.desk.telling_apart import marks, suggestions
from tournaments.formats.settings import Format, Seeding
from tournaments.rosters.importing import WhoIsIt, identify

SUGGESTIONS = 300


class FieldBase(EventPage):
    tab = "players"

    def frame(self) -> dict[str, Any]:
        stages = [stage.settings for stage in self.event.stages.all()]
        return super().frame() | {
            "regulars": suggestions(self.user, regulars.expected(self.user, self.event)[:SUGGESTIONS]),
            "has_last_chance": any(stage.last_chance for stage in stages),
            "seeded_by_hand": stages[0].seeding is Seeding.MANUAL,
        }

    def entry_with(self, entry_id: int) -> Entry:
        return get_object_or_404(self.event.entries.select_related("player"), pk=entry_id)

    def target(self) -> Entry:
        return self.entry_with(self.read(RowForm)["row"])

    def identified(self, typed: str) -> Entrant:
        return identify(self.user, typed, self.event)

    def typed_side(self, known: Collection[str] = ()) -> Entrant:
        """`known` are the names of its present members, who need no looking up."""
        given = self.read(SideForm)
        members = [
            Entrant(name=line) if line in known else self.identified(line) for line in given["members"]
        ]
        return Entrant(name=given["name"], members=members)

    def do_check_in(self) -> Done:
        amending.check_in(self.user, entry := self.target())
        return _("%(entry)s is checked in.") % {"entry": entry}

    def do_check_out(self) -> Done:
        amending.check_in(self.user, entry := self.target(), present=False)
        return _("%(entry)s is no longer checked in.") % {"entry": entry}

    def do_admit(self) -> Done:
        return self.welcome(joining.admit(self.user, self.target(), self.undo()))

    def welcome(self, entry: Entry) -> str:
        """Where the entry now stands, and what else that has changed."""
        who = f"{entry.name} (@{entry.player.username})" if entry.player.user_id else entry.label
        if entry.status == Entry.Status.WAITING:
            said = _("%(player)s is on the waiting list.") % {"player": who}
        elif self.event.status == Tournament.Status.OPEN:
            said = _("%(player)s is in.") % {"player": who}
        else:
            said = outlook.placement(entry)
        if overview.without_accounts(self.event).filter(pk=entry.pk).exists():
            return " ".join([said, _("They have no account, so they cannot play online.")])
        return said


class FieldPage(FieldBase):
    template = "players"

    def context(self) -> dict[str, Any]:
        found = with_members(self.event).filter(has_name(self.search))
        rules = [
            terms.rules
            for stage in self.event.stages.all()
            for terms in Schedule.from_json(stage.schedule).all_terms
        ]
        return {
            "rows": self.slice_of(
                by_name(
                    found.order_by("status", "player__folded", "pk"),
                    lambda entry: f"{entry.status} {entry.name}",
                )
            ),
            "field": overview.head_count(self.event),
            "offline": overview.without_accounts(self.event),
            "levels": [
                level for level in LEVELS.values() if all(offered(level.slug, each) for each in rules)
            ],
        }

    def do_add(self) -> Done:
        typed = self.read(NameForm)["name"]
        try:
            entrant = identify(self.user, typed, self.event)
        except WhoIsIt as question:
            if not question.candidates:
                raise
            said = marks(self.user, [each.id for each in question.candidates])
            asked = {"typed": typed, "candidates": [(each, said[each.id]) for each in question.candidates]}
            return render(self.request, "admin/desk/who_is_it.html", self.frame() | asked)
        return self.welcome(joining.enter(self.user, self.event, entrant, self.undo()))

    def do_add_side(self) -> Done:
        try:
            return self.welcome(joining.enter(self.user, self.event, self.typed_side(), self.undo()))
        except UndoesCalledMatches:
            raise
        except Refusal as refusal:
            return self.show(**self.context(), typed=self.request.POST, problem=refusal.detail)

    def do_add_new(self) -> Done:
        entrant = Entrant(name=self.read(NameForm)["name"], is_new=True)
        return self.welcome(joining.enter(self.user, self.event, entrant, self.undo()))

    def do_decline(self) -> Done:
        entry = leaving.withdraw(self.user, self.target())
        return _("The entry of %(entry)s is declined.") % {"entry": entry}

    def do_check_in_all(self) -> Done:
        amending.check_in_all(self.user, self.event)
        return _("Everyone is checked in.")

    def do_bots(self) -> Done:
        wanted = self.read(BotsForm)
        joining.enter_many(
            self.user, self.event, [Entrant(bot=wanted["level"])] * wanted["count"], self.undo()
        )
        said = ngettext("%(count)s bot is entered.", "%(count)s bots are entered.", wanted["count"])
        return said % {"count": wanted["count"]}


class SeedsPage(EventPage):
    template = "seeds"
    tab = "players"

    def context(self) -> dict[str, Any]:
        entered = self.event.entries.filter(status=Entry.Status.ENTERED).select_related("player")
        return {
            "rows": self.slice_of(entered.order_by(F("seed").asc(nulls_last=True), "player__folded", "pk"))
        }

    def do_save(self) -> Done:
        seeds = {int(name.removeprefix("seed-")): seed for name, seed in self.read(SeedsForm).items()}
        amending.set_seeds(self.user, self.event, seeds)
        return _("The seeds are saved.")


class EntryPage(FieldBase):
    template = "entry"

    @cached_property
    def entry(self) -> Entry:
        return self.entry_with(self.kwargs["entry"])

    def target(self) -> Entry:
        return self.entry

    def context(self) -> dict[str, Any]:
        others = self.event.entries.exclude(pk=self.entry.pk).exclude(status__in=Entry.OUT)
        first, side = self.event.stages.get(number=1), self.entry.player
        return {
            "entry": self.entry,
            "members": side.members.select_related("person") if side.is_side else (),
            "typed": {"name": sides.given_name(side), "members": typed_members(side)} if side.is_side else {},
            "has_qualifiers": first.settings.format is Format.QUALIFIER,
            "rows": overview.matches_of(self.entry),
            "effects": outlook.effects_of_leaving(self.entry),
            "others": others.select_related("player").order_by("player__folded", "pk"),
            "separations": self._separations(),
            "is_swiss": first.settings.format.is_swiss,
            "can_keep_apart": first.settings.format.is_swiss or not first.is_public,
        }

    def _separations(self) -> QuerySet[Separation]:
        own = self.event.separations.filter(Q(entry0=self.entry) | Q(entry1=self.entry))
        return own.select_related("entry0__player", "entry1__player")

    def do_members(self) -> Done:
        people = self.entry.player.people
        try:
            side = self.typed_side({person.name for person in people})
            captain = next(
                (each for each in people if each.username == self.request.POST.get("captain")), None
            )
            squads.set_members(self.user, self.entry, side.members, side.name, captain)
        except Refusal as refusal:
            return self.show(**self.context() | {"typed": self.request.POST, "problem": refusal.detail})
        return _("The members are saved.")

    def do_keep_apart(self) -> Done:
        given = self.read(ApartForm)
        other = self.entry_with(given["other"])
        separations.keep_apart(self.user, self.entry, other, given["rounds"] or 1)
        return _("%(first)s and %(second)s are kept apart.") % {"first": self.entry, "second": other}

    def do_let_meet(self) -> Done:
        for separation in self._separations().filter(pk=self.read(RowForm)["row"]):
            separations.let_meet(self.user, separation)
        return _("They may meet again.")

    def _reason(self) -> str:
        return str(self.read(ReasonForm)["reason"])

    def do_withdraw(self) -> Done:
        leaving.withdraw(self.user, self.entry, self._reason())
        return _("%(entry)s has withdrawn.") % {"entry": self.entry}

    def do_disqualify(self) -> Done:
        leaving.disqualify(self.user, self.entry, self._reason())
        return _("%(entry)s is disqualified.") % {"entry": self.entry}

    def do_rejoin(self) -> Done:
        leaving.rejoin(self.user, self.entry, self._reason(), self.undo())
        return _("%(entry)s is back.") % {"entry": self.entry}

    def do_re_enter(self) -> Done:
        bought = self.read(SeatForm)["bought_round"] if self.request.POST.get("bought_round") else None
        entry = joining.re_enter(self.user, self.entry, self.undo(), bought)
        return self.go("event_entry", self.welcome(entry), entry.pk)

    def do_substitute(self) -> Done:
        given, before = self.read(NameForm), self.entry.label
        amending.substitute(
            self.user, self.entry, identify(self.user, given["name"], self.event), given["reason"]
        )
        return _("%(entry)s has taken the place of %(before)s.") % {
            "entry": self.entry_with(self.entry.pk),
            "before": before,
        }

    def do_rename(self) -> Done:
        entry = amending.rename(self.user, self.entry, self.read(NameForm)["name"])
        return _("The name is now %(player)s.") % {"player": entry.player}

    def do_last_chance(self) -> Done:
        amending.choose_last_chance(self.user, self.entry)
        return _("%(entry)s will play in the last chance.") % {"entry": self.entry}

    def do_no_last_chance(self) -> Done:
        amending.choose_last_chance(self.user, self.entry, wanted=False)
        return _("%(entry)s will not play in the last chance.") % {"entry": self.entry}
