"""Who is in the event, and every change to that."""

from functools import cached_property
from typing import Any

from django.db.models import F
from django.shortcuts import get_object_or_404

from engine.bots.levels import LEVELS, offered
from tournaments.brackets.models import Entry
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors import overview
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.core.searching import holds_words
from tournaments.desk.forms.actions import BotsForm, NameForm, ReasonForm, RowForm, SeedsForm
from tournaments.desk.pages.base import Done, EventPage
from tournaments.formats.settings import Seeding
from tournaments.rosters.importing import identify

SUGGESTIONS = 300


class FieldBase(EventPage):
    tab = "players"

    def frame(self) -> dict[str, Any]:
        stages = [stage.settings for stage in self.event.stages.all()]
        return super().frame() | {
            "regulars": overview.regulars(self.user, self.event)[:SUGGESTIONS],
            "has_last_chance": any(stage.last_chance for stage in stages),
            "seeded_by_hand": stages[0].seeding is Seeding.MANUAL,
        }

    def entry_with(self, entry_id: int) -> Entry:
        return get_object_or_404(self.event.entries.select_related("player"), pk=entry_id)

    def target(self) -> Entry:
        return self.entry_with(self.read(RowForm)["row"])

    def do_check_in(self) -> Done:
        amending.check_in(self.user, entry := self.target())
        return f"{entry} is checked in."

    def do_check_out(self) -> Done:
        amending.check_in(self.user, entry := self.target(), present=False)
        return f"{entry} is no longer checked in."

    def do_admit(self) -> Done:
        joining.admit(self.user, entry := self.target())
        return f"{entry} is in."


class FieldPage(FieldBase):
    template = "players"

    def context(self) -> dict[str, Any]:
        found = self.event.entries.select_related("player").filter(holds_words("player__folded", self.search))
        rules = [
            terms.rules
            for stage in self.event.stages.all()
            for terms in Schedule.from_json(stage.schedule).all_terms
        ]
        return {
            "rows": self.slice_of(found.order_by("status", "player__folded", "pk")),
            "field": overview.head_count(self.event),
            "levels": [
                level for level in LEVELS.values() if all(offered(level.slug, each) for each in rules)
            ],
        }

    def do_add(self) -> Done:
        entry = joining.enter(self.user, self.event, identify(self.user, self.read(NameForm)["name"]))
        who = f"{entry} (@{entry.player.username})" if entry.player.user_id else entry.name
        return f"{who} is on the waiting list." if entry.status == Entry.Status.WAITING else f"{who} is in."

    def do_check_in_all(self) -> Done:
        amending.check_in_all(self.user, self.event)
        return "Everyone is checked in."

    def do_bots(self) -> Done:
        wanted = self.read(BotsForm)
        joining.enter_many(self.user, self.event, [Entrant(bot=wanted["level"])] * wanted["count"])
        return "The bot is entered." if wanted["count"] == 1 else f"{wanted['count']} bots are entered."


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
        return "The seeds are saved."


class EntryPage(FieldBase):
    template = "entry"

    @cached_property
    def entry(self) -> Entry:
        return self.entry_with(self.kwargs["entry"])

    def target(self) -> Entry:
        return self.entry

    def context(self) -> dict[str, Any]:
        return {"entry": self.entry, "rows": overview.matches_of(self.entry)}

    def _reason(self) -> str:
        return str(self.read(ReasonForm)["reason"])

    def do_withdraw(self) -> Done:
        leaving.withdraw(self.user, self.entry, self._reason())
        return f"{self.entry} has withdrawn."

    def do_disqualify(self) -> Done:
        leaving.disqualify(self.user, self.entry, self._reason())
        return f"{self.entry} is disqualified."

    def do_rejoin(self) -> Done:
        leaving.rejoin(self.user, self.entry, self._reason())
        return f"{self.entry} is back."

    def do_re_enter(self) -> Done:
        entry = joining.re_enter(self.user, self.entry)
        return self.go("event_entry", f"{self.entry.player} has entered again.", entry.pk)

    def do_substitute(self) -> Done:
        given, before = self.read(NameForm), self.entry.name
        amending.substitute(self.user, self.entry, identify(self.user, given["name"]), given["reason"])
        return f"{self.entry_with(self.entry.pk)} has taken the place of {before}."

    def do_rename(self) -> Done:
        entry = amending.rename(self.user, self.entry, self.read(NameForm)["name"])
        return f"The name is now {entry.player}."

    def do_last_chance(self) -> Done:
        amending.choose_last_chance(self.user, self.entry)
        return f"{self.entry} will play in the last chance."

    def do_no_last_chance(self) -> Done:
        amending.choose_last_chance(self.user, self.entry, wanted=False)
        return f"{self.entry} will not play in the last chance."
