"""Who may merge which records, and what a merge does to memberships and claims."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from players.models import Merge, Player, User
from players.services import merging, notify
from tournaments.clubs.models import Claim, Custody, Distinction, Member
from tournaments.clubs.selectors.custody import known_to
from tournaments.clubs.services.checks import require_keeper
from tournaments.core.refusals import Forbidden


def preview(actor: User, record: Player, into: Player) -> dict[str, Any]:
    """The merge itself, rolled back."""
    _require_both(actor, record, into)
    with transaction.atomic():
        facts = merging.merge(actor, Player.objects.get(pk=record.pk), into)[1]
        transaction.set_rollback(True)
    return {"record": record, "into": into, **facts}


@transaction.atomic
def merge(actor: User, record: Player, into: Player) -> Merge:
    """An account's holder is told, and can undo it."""
    _require_both(actor, record, into)
    made = merging.merge(actor, record, into)[0]
    if into.user_id != actor.pk:
        words = {
            "who": actor.username,
            "name": record.name,
            "link": settings.SITE_URL + reverse("public:own_clubs"),
        }
        body = _(
            "@%(who)s has added the results of “%(name)s” to your account. If that is not you, undo"
            " it at %(link)s"
        )
        notify(into, _("Results were added to your account"), body % words)
    return made


def undo(actor: User, merge: Merge) -> None:
    if merge.into.user_id != actor.pk:
        require_keeper(actor, merge.record)
    merging.undo(merge)


def tell_apart(actor: User, record: Player, other: Player) -> None:
    _require_both(actor, record, other)
    Distinction.objects.get_or_create(one_id=min(record.pk, other.pk), other_id=max(record.pk, other.pk))


def _require_both(actor: User, record: Player, into: Player) -> None:
    require_keeper(actor, record)
    if not (actor.is_superuser or known_to(actor).filter(pk=into.merged_into_id or into.pk).exists()):
        detail = _(
            "%(player)s is not one of your people. If it is the same person's account, send them a"
            " claim link."
        )
        raise Forbidden(detail % {"player": into})


class ClubsStep(merging.Step):
    def before_merge(self) -> None:
        """Where both are members of a club, the one who stays gains the details that only the other has."""
        staying = {member.club_id: member for member in self.into.memberships.all()}
        for leaving in self.record.memberships.filter(club__in=staying):
            member = staying[leaving.club_id]
            gained = {name: getattr(member, name) or getattr(leaving, name) for name in Member.DETAILS}
            self.journal.change(member, active=member.active or leaving.active, **gained)

    def after_merge(self) -> None:
        """A claim follows the record, or is settled if the record now has its account."""
        Custody.objects.filter(player=self.record).update(secret="", secret_expires_at=None)
        for claim in self.record.claims.filter(status=Claim.Status.PENDING):
            if self.into.user_id is None:
                self.journal.change(claim, player_id=self.into.pk)
            elif self.into.user_id != claim.user_id:
                self.journal.change(claim, status=Claim.Status.DECLINED)
            else:
                Claim.objects.filter(pk=claim.pk).update(status=Claim.Status.APPROVED)

    def after_undo(self, merge: Merge) -> None:
        self.record.claims.filter(status=Claim.Status.APPROVED).update(status=Claim.Status.DECLINED)
