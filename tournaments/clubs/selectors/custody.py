"""The records that an organiser looks after, with the claims on them and their merges."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import SIDES, Merge, Player, User, named
from tournaments.clubs.models import Claim, Club, Custody, Member, OrganiserRequest
from tournaments.core.refusals import Missing


def record_named(username: str) -> Player:
    """It does not follow a merge, since a request that is sent twice must not reach a third player."""
    player = Player.objects.filter(named(username)).exclude(SIDES).first()
    if player is None:
        raise Missing(_("There is no player with that username."))
    return player


def keeps(user: User | AnonymousUser, player: Player) -> bool:
    return user.is_superuser or Custody.objects.held_by(user).filter(player=player).exists()


def kept_by(user: User) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=Custody.objects.held_by(user).values("player"), merged_into=None)


def known_to(user: User) -> QuerySet[Player]:
    """What a record can be merged into: the organiser's own, and the accounts that have played with them."""
    members = Member.objects.filter(club__in=Club.objects.directed_by(user)).values("player")
    entered = Player.objects.filter(entries__tournament__owner=user).values("pk")
    played = Q() if user.is_superuser else Q(pk__in=members) | Q(pk__in=entered) | Q(user=user)
    accounts = played & Q(user__is_guest=False, is_engine=False)
    return Player.objects.filter(Q(pk__in=kept_by(user)) | accounts)


def claims_for(user: User) -> QuerySet[Claim]:
    """Those that wait for this organiser's answer, oldest first."""
    pending = Claim.objects.filter(status=Claim.Status.PENDING)
    own = pending if user.is_superuser else pending.filter(player__in=kept_by(user))
    return own.select_related("player", "user__player").order_by("pk")


def merges_for(user: User) -> QuerySet[Merge]:
    """Those that stand, of the records that they keep or into their own account, newest first."""
    own = Q(record__in=Custody.objects.held_by(user).values("player")) | Q(into__user=user)
    standing = Merge.objects.filter(undone_at=None).exclude(record__username__startswith="closed-")
    found = standing if user.is_superuser else standing.filter(own)
    return found.select_related("record", "into").defer("journal").order_by("-pk")


def custody_with(secret: str) -> Custody:
    live = Custody.objects.filter(secret_expires_at__gt=timezone.now(), player__merged_into=None)
    custody = live.exclude(secret="").filter(secret=secret).select_related("player", "club").first()
    if custody is None:
        raise Missing(_("This claim link has been used, or has run out. Ask the organiser for a new one."))
    return custody


def would_be_organisers() -> QuerySet[OrganiserRequest]:
    waiting = OrganiserRequest.objects.filter(declined=False, user__is_active=True, user__is_organiser=False)
    return waiting.select_related("user__player").order_by("pk")
