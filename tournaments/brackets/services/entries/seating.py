"""How a change to the field reaches the waiting list and the draw."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.brackets.models import Entry, Pairing, Stage, Tournament
from tournaments.brackets.selectors.pairings import is_called, joined
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import Sheet, current_stage, sheet_of
from tournaments.brackets.services.draws.storing import Reseating, begun_keys, called_keys, store, undraw
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.scheduling import hosting
from tournaments.brackets.services.teams import encounters
from tournaments.core.names import name_in_words
from tournaments.core.refusals import Conflict
from tournaments.formats import late
from tournaments.formats import stage as pure
from tournaments.formats.corrections import changes
from tournaments.formats.settings import MAX_FIELD, Format, Impossible


class UndoesCalledMatches(Conflict):
    """Ask again with the ids of `pairings` as `undo`, to go ahead."""

    code = "needs_confirmation"

    def __init__(self, pairings: Sequence[Pairing]) -> None:
        detail = ngettext(
            "That would undo a match that has been called (%(matches)s). Confirm it to go ahead.",
            "That would undo matches that have been called (%(matches)s). Confirm it to go ahead.",
            len(pairings),
        )
        ids = {"undo": [str(pairing.pk) for pairing in pairings]}
        super().__init__(detail % {"matches": "; ".join(map(str, pairings))}, fields=ids)
        self.pairings = pairings


def free_places(tournament: Tournament) -> int:
    entered = tournament.entries.filter(status=Entry.Status.ENTERED).count()
    return max(0, (tournament.capacity or MAX_FIELD) - entered)


def fill_places(edit: Edit, checked_in_only: bool = False) -> None:
    """Before the start, free places go to the waiting list in its order."""
    waiting = edit.tournament.entries.filter(status=Entry.Status.WAITING, awaits_approval=False)
    waiting = waiting.order_by("entered_at", "pk")
    if checked_in_only:
        waiting = waiting.filter(checked_in=True)
    for entry in waiting.select_related("player")[: free_places(edit.tournament)]:
        entry.status = Entry.Status.ENTERED
        entry.save(update_fields=["status"])
        edit.log("admit.in_turn", entry=entry)


def discard_drafts(edit: Edit) -> bool:
    """Have a worker make any unpublished draw again. Says whether there was one."""
    stage = current_stage(edit.tournament)
    if stage is not None and stage.status == Stage.Status.DRAFT:
        undraw(edit, stage)
        return True
    drafts = Pairing.objects.filter(stage=stage).drafts()
    edit.wake()
    return drafts.update(release=Pairing.Release.RETIRED, status=Pairing.Status.VOID) > 0


def live_sheet(edit: Edit) -> Sheet | None:
    """The published draw that a change must fit into, with every result so far. None if there is none yet."""
    if edit.tournament.status != Tournament.Status.RUNNING:
        return None
    hosting.take_in(edit)
    encounters.take_in(edit)
    is_behind = edit.tournament.advance_due is not None
    if discard_drafts(edit):
        edit.note("pairing.redrawn")
    stage = current_stage(edit.tournament)
    if stage is None or not stage.is_public:
        return None
    if is_behind:
        sheet = sheet_of(stage)
        store(edit, sheet, sheet.facts)
    return sheet_of(stage)


def seat_late(edit: Edit, entry: Entry, undo: Collection[int] = ()) -> None:
    """Into a bye of a knock-out, or the rounds to come of a table. Nothing is redrawn."""
    sheet = live_sheet(edit)
    stage = current_stage(edit.tournament)
    if (
        entry.bought_round
        and stage is not None
        and (stage.number == 1 or (stage.number == 2 and sheet is None))
    ):
        return
    if stage is not None and stage.number > 1:
        raise Conflict(_("The first stage is over, so nobody can join now."), "too_late")
    if edit.tournament.entries_closed:
        raise Conflict(_("The entries are closed, so no more qualifiers start."), "too_late")
    if sheet is not None and sheet.facts.settings.format is not Format.QUALIFIER:
        with as_conflict("too_late"):
            facts = late.admit(sheet.facts, entry.pk, begun_keys(sheet.stage), called_keys(sheet.stage))
        store_sparing_called(edit, sheet, facts, undo)


def store_sparing_called(edit: Edit, sheet: Sheet, facts: pure.Stage, undo: Collection[int]) -> None:
    """Players who have been called stay put, unless the director has named their pairing in `undo`."""
    called = joined().filter(stage=sheet.stage).open().filter(is_called())
    before = called.filter(key__in=[change.key for change in changes(sheet.facts, facts)]).in_bulk()
    undone = [before[each.pairing] for each in store_sparing_play(edit, sheet, facts) if each.called]
    if undone and edit.role is not Role.OWNER:
        raise Conflict(_("That would undo a match that has been called. Ask the director."), "too_late")
    if any(pairing.pk not in undo for pairing in undone):
        raise UndoesCalledMatches(undone)
    for pairing in undone:
        edit.log("void.called", pairing=pairing)


def store_sparing_play(edit: Edit, sheet: Sheet, facts: pure.Stage) -> list[Reseating]:
    """Only a correction, once confirmed, may void play. Any other change that would is refused."""
    reseatings = store(edit, sheet, facts)
    for reseating in reseatings:
        if reseating.begun:
            raise Conflict(
                _("It is too late: that would undo a match that has begun (%(title)s).")
                % {"title": name_in_words(reseating.title)},
                "too_late",
            )
    return reseatings


@contextmanager
def as_conflict(code: str) -> Iterator[None]:
    try:
        yield
    except Impossible as error:
        raise Conflict(error.reason, code) from None


def check_room(tournament: Tournament, more: int) -> None:
    if tournament.entries.filter(status=Entry.Status.ENTERED).count() + more > MAX_FIELD:
        raise Conflict(_("An event holds at most %(most)s entrants.") % {"most": intcomma(MAX_FIELD)}, "full")


def left_since(tournament: Tournament, facts: pure.Stage) -> list[int]:
    """Those of a stage's entries who left the event after that stage was over."""
    out = tournament.entries.exclude(status=Entry.Status.ENTERED).values_list("pk", flat=True)
    return sorted(set(out).intersection(facts.entries).difference(facts.withdrawn))


def resume_event(tournament: Tournament) -> None:
    tournament.status, tournament.finished_at = Tournament.Status.RUNNING, None
    tournament.save(update_fields=["status", "finished_at"])
