"""Changes to an entry that stays in the event."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from players.models import User
from players.services import rename_unregistered
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.pairings import has_begun, pairings_of
from tournaments.brackets.selectors.roles import Role, events_owned
from tournaments.brackets.selectors.stages import current_stage
from tournaments.brackets.services.entries import namesakes, people, proxies, seating
from tournaments.brackets.services.entries.joining import Entrant, check_seed, numbers_used, players_for
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.phrases import parameter, phrase
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.scheduling import hosting
from tournaments.brackets.services.teams import encounters, undoing
from tournaments.clubs.models import Custody
from tournaments.clubs.selectors.custody import keeps
from tournaments.core.refusals import Conflict, Invalid


def check_in(actor: User, entry: Entry, present: bool = True) -> Entry:
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        edit.require_owner_or_holder(entry)
        _require_not_started(edit)
        _require_present(entry)
        if present:
            proxies.take_as_accepted(edit, entry)
        if entry.checked_in != present:
            entry.checked_in = present
            entry.save(update_fields=["checked_in"])
            edit.log("check_in.present" if present else "check_in.absent", entry=entry)
        return entry


def check_in_all(actor: User, tournament: Tournament) -> int:
    """Everyone who has a place, and so nobody on the waiting list. Returns how many had not checked in."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        _require_not_started(edit)
        absent = edit.tournament.entries.filter(status=Entry.Status.ENTERED, checked_in=False)
        if entries := list(absent.select_related("player")):
            absent.update(checked_in=True)
            edit.log("check_in.all", entries=entries)
        return len(entries)


def rename(actor: User, entry: Entry, name: str) -> Entry:
    """Mend the spelling of someone with no account. It shows in all their events, so all must be yours."""
    with lock_event(entry.tournament_id, actor, Role.OWNER) as edit:
        entry = edit.entry(entry)
        if not entry.player.is_unregistered:
            raise Conflict(
                _("Only the name of an entrant with no account can be changed here."), "has_account"
            )
        of_a_club = Custody.objects.filter(player=entry.player, club__isnull=False)
        if of_a_club.exists() and not keeps(actor, entry.player):
            detail = _("%(player)s is a member of another club. Ask its directors.") % {
                "player": entry.player
            }
            raise Conflict(detail, "shared_player")
        if entry.player.entries.exclude(tournament__in=events_owned(actor)).exists():
            detail = _("%(player)s is in another organiser's event too. Ask the site's administrator.") % {
                "player": entry.player
            }
            raise Conflict(detail, "shared_player")
        before = entry.name
        rename_unregistered(entry.player, name)
        if entry.name != before:
            entry = edit.entry(entry)
            edit.log(
                "rename", before={"player": entry.player_id, "name": before, "former": True}, entry=entry
            )
        return entry


def set_seeds(actor: User, tournament: Tournament, seeds: Mapping[int, int | None]) -> None:
    """By entry id, for a draw by hand. Equal seeds, and those with none, are ordered by lot."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        _require_not_started(edit)
        entries = {entry.pk: entry for entry in edit.tournament.entries.select_related("player")}
        for pk, seed in seeds.items():
            check_seed(seed)
            if pk not in entries:
                raise Invalid(_("Entry %(pk_id)s is not in this event.") % {"pk_id": pk})
        changed = [entries[pk] for pk, seed in seeds.items() if entries[pk].seed != seed]
        for entry in changed:
            entry.seed = seeds[entry.pk]
        Entry.objects.bulk_update(changed, ["seed"], batch_size=500)
        if changed:
            given = (
                phrase("entry.seeded" if e.seed else "entry.unseeded", entry=e, seed=e.seed) for e in changed
            )
            edit.log("seed", entries=given)


def choose_last_chance(actor: User, entry: Entry, wanted: bool = True) -> Entry:
    """Can be chosen at any time, even after losing, until play is built on the seat being empty."""
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        edit.require_owner_or_holder(entry)
        edit.require_unfinished()
        _require_present(entry)
        if not any(stage.settings.last_chance for stage in edit.tournament.stages.all()):
            raise Conflict(_("This event has no last chance."))
        proxies.take_as_accepted(edit, entry)
        if entry.last_chance == wanted:
            return entry
        stage = current_stage(edit.tournament)
        if stage and stage.is_public and stage.settings.last_chance and (sheet := seating.live_sheet(edit)):
            seating.store_sparing_play(
                edit, sheet, replace(sheet.facts, last_chance=sheet.facts.last_chance ^ {entry.pk})
            )
        entry.last_chance = wanted
        entry.save(update_fields=["last_chance"])
        edit.log("last_chance.in" if wanted else "last_chance.out", entry=entry)
        return entry


def substitute(actor: User, entry: Entry, entrant: Entrant, reason: str = "") -> Entry:
    """Someone else takes over the entry and its record. Ratings stay with whoever played each match."""
    with lock_event(entry.tournament_id, actor, Role.OWNER) as edit:
        entry = edit.entry(entry)
        edit.require_unfinished()
        _require_present(entry)
        (player,) = players_for(edit.tournament, [entrant])
        number = numbers_used(edit.tournament)[player.pk] + 1
        if number > 1 and not player.is_bot:
            raise Conflict(
                _("%(player)s has already entered this event.") % {"player": player}, "already_entered"
            )
        free_from_matches(edit, entry)
        before, entry.player, entry.number = parameter(entry), player, number
        entry.checked_in |= player.is_bot
        entry.save()
        people.enrol(edit.tournament, [player], actor)
        namesakes.renumber(edit, [entry])
        proxies.record(edit, [entry])
        edit.log("substitute", reason, entry=entry, before=before)
        return entry


def free_from_matches(edit: Edit, entry: Entry) -> None:
    hosting.take_in(edit)
    encounters.take_in(edit)
    for pairing in pairings_of(entry).open():
        if hosting.void_match(pairing) or pairings_of(entry).filter(has_begun(), pk=pairing.pk).exists():
            raise Conflict(
                _("%(entry)s is in the middle of a match. Enter its result first.") % {"entry": entry},
                "playing",
            )
        if entry.player.is_team:
            undoing.call_off(pairing)
        if pairing.match_id is not None or entry.player.is_team:
            revisions.unopen(pairing)
            pairing.save()
            edit.wake()
        elif edit.tournament.festival_id:
            edit.wake()  # whoever comes in may be at another table


def _require_not_started(edit: Edit) -> None:
    if edit.tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("The event has already started."), "started")


def _require_present(entry: Entry) -> None:
    if entry.is_out:
        raise Conflict(_("%(entry)s has left the event.") % {"entry": entry}, "left")
