"""An account takes over the record that was typed in for it: by asking its keeper, or with their link."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Merge, Player, User
from players.services import merging, notify
from players.services.checks import require_account
from tournaments.clubs.models import Claim, Custody
from tournaments.clubs.selectors.custody import custody_with
from tournaments.clubs.services.checks import checked_message, require_keeper
from tournaments.core.refusals import Conflict

MAX_PENDING = 10
LINK_LIFE = timedelta(days=30)


@transaction.atomic
def claim(actor: User, record: Player, message: str = "") -> Claim:
    """Asking again gives the claim that is waiting."""
    require_account(actor)
    _require_unclaimed(Player.objects.select_for_update(no_key=True).get(pk=record.pk))
    pending = actor.claims.filter(status=Claim.Status.PENDING)
    if waiting := pending.filter(player=record).first():
        return waiting
    if pending.count() >= MAX_PENDING:
        raise Conflict(
            _("You have %(most)s claims waiting. Let those be answered first.") % {"most": MAX_PENDING}
        )
    is_first = not actor.claims.filter(player=record).exists()
    made = Claim.objects.create(player=record, user=actor, message=checked_message(message))
    if is_first:
        _tell_keepers(made)
    return made


@transaction.atomic
def approve(actor: User, claim: Claim) -> Merge:
    require_keeper(actor, claim.player)
    _require_pending(claim)
    made = merging.merge(actor, claim.player, claim.user.player)[0]
    claim.refresh_from_db()
    body = _("The results of “%(name)s” are now on your page: %(link)s")
    words = {"name": claim.player, "link": settings.SITE_URL + made.into.get_absolute_url()}
    notify(made.into, _("Your claim was approved"), body % words)
    return made


@transaction.atomic
def decline(actor: User, claim: Claim) -> None:
    """By the keeper, or by the claimant, who takes it back."""
    if claim.user_id != actor.pk:
        require_keeper(actor, claim.player)
    _require_pending(claim)
    Claim.objects.filter(pk=claim.pk, status=Claim.Status.PENDING).update(status=Claim.Status.DECLINED)
    claim.refresh_from_db()


def make_link(actor: User, record: Player) -> Custody:
    """It takes the place of any earlier link."""
    require_keeper(actor, record)
    _require_unclaimed(record)
    link = {"secret": secrets.token_hex(16), "secret_expires_at": timezone.now() + LINK_LIFE}
    return Custody.objects.update_or_create(link, player=record)[0]


def withdraw_link(actor: User, record: Player) -> None:
    require_keeper(actor, record)
    Custody.objects.filter(player=record).update(secret="", secret_expires_at=None)


def follow_link(actor: User, secret: str) -> Merge:
    require_account(actor)
    return merging.merge(actor, custody_with(secret).player, actor.player)[0]


def _require_unclaimed(record: Player) -> None:
    if record.merged_into is not None:
        detail = _("%(player)s has already been merged into %(other)s.")
        raise Conflict(detail % {"player": record, "other": record.merged_into}, "merged")
    if not record.is_unregistered:
        raise Conflict(_("Only a record with no account can be claimed."), "has_account")


def _require_pending(claim: Claim) -> None:
    if not Claim.objects.filter(pk=claim.pk, status=Claim.Status.PENDING).exists():
        raise Conflict(_("That claim has already been answered."), "answered")


def _tell_keepers(claim: Claim) -> None:
    custody = Custody.objects.filter(player=claim.player).first()
    if custody is None:
        return
    keepers = custody.club.directors.all() if custody.club else filter(None, [custody.organiser])
    link = settings.SITE_URL + reverse("admin:clubs_custody_changelist")
    words = {"who": claim.user.username, "name": claim.player, "link": link}
    for keeper in (each for each in keepers if each.may_organise):
        body = _("@%(who)s says that they are “%(name)s”. Approve or decline it at %(link)s")
        notify(keeper.player, _("A claim to “%(name)s”") % words, body % words)
