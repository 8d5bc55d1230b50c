"""Two records become one person, or two again. Whoever calls has checked the right to do it."""

from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from players.journal import Journal, have_met
from players.models import Merge, Player, User
from players.names import NAMELESS, new_handle
from tournaments.core.refusals import Conflict


@dataclass
class Step:
    """An app's part in one merge, or in its undoing. `MERGE_STEPS` lists them in the order of their locks."""

    record: Player
    into: Player
    journal: Journal
    #: What the preview shows, by name.
    facts: dict[str, Any] = field(default_factory=dict)

    def lock(self) -> None:
        pass

    def before_merge(self) -> None:
        """May refuse, or make room for the rows that are about to move."""

    def after_merge(self) -> None:
        pass

    def after_undo(self, merge: Merge) -> None:
        """The rows in the journal are back. The app moves any that have followed from them since."""

    def settle(self) -> None:
        """Work out again whatever is derived. It comes last, in both directions."""


@transaction.atomic
def merge(actor: User, record: Player, into: Player) -> tuple[Merge, dict[str, Any]]:
    """Also returns the facts for a preview."""
    journal = Journal()
    steps = _locked(record, into, journal)
    _check(record, into)
    for step in steps:
        step.before_merge()
    journal.move_all(record, into)
    record.merged_into = into
    record.save(update_fields=["merged_into"])
    for step in steps:
        step.after_merge()
    for step in steps:
        step.settle()
    made = Merge.objects.create(record=record, into=into, by=actor, journal=journal.to_json())
    return made, {name: fact for step in steps for name, fact in step.facts.items()}


@transaction.atomic
def undo(merge: Merge) -> None:
    record, into, journal = merge.record, merge.into, Journal.from_json(merge.journal)
    steps = _locked(record, into, journal)
    if not Merge.objects.filter(pk=merge.pk, undone_at=None).exists():
        raise Conflict(_("That merge has already been undone."), "undone")
    if into.is_closed:
        raise Conflict(_("That account has been closed, so the merge is final."), "closed")
    if into.merged_into is not None:
        detail = _("%(player)s has since been merged into %(other)s. Undo that merge first.")
        raise Conflict(detail % {"player": into, "other": into.merged_into}, "merged")
    journal.take_back(record, into)
    record.merged_into = None
    record.save(update_fields=["merged_into"])
    for step in steps:
        step.after_undo(merge)
    for step in steps:
        step.settle()
    merge.undone_at, merge.journal = timezone.now(), Journal().to_json()
    merge.save(update_fields=["undone_at", "journal"])


def forget_former_records(player: Player) -> None:
    """As an account closes: the names that it was once typed in under are the person's too."""
    for record in player.former_records.all():
        record.name, record.username = NAMELESS, new_handle("closed-")
        record.save(update_fields=["name", "folded", "username"])
    Merge.objects.filter(record__merged_into=player).update(journal=Journal().to_json())


def _locked(record: Player, into: Player, journal: Journal) -> list[Step]:
    steps: list[Step] = [import_string(name)(record, into, journal) for name in settings.MERGE_STEPS]
    for step in steps:
        step.lock()
    for player in sorted((record, into), key=lambda each: each.pk):
        player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
    return steps


def _check(record: Player, into: Player) -> None:
    if record == into:
        raise Conflict(_("Choose two different records."), "same_player")
    for player in (record, into):
        if player.merged_into is not None:
            detail = _("%(player)s has already been merged into %(other)s.")
            raise Conflict(detail % {"player": player, "other": player.merged_into}, "merged")
    if not record.is_unregistered:
        raise Conflict(_("Only a record with no account can be merged into another."), "has_account")
    if not into.is_unregistered and (into.user_id is None or into.is_guest or into.is_engine):
        raise Conflict(
            _("A record cannot be merged into a program, a guest or a closed account."), "no_person"
        )
    if have_met(record, into):
        detail = _("%(player)s and %(other)s have met in a match, so they are two people.")
        raise Conflict(detail % {"player": record, "other": into}, "have_met")
