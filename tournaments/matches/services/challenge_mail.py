"""Telling a player of a challenge, in a way that cannot be used to fill their mailbox."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, Value
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from players.models import Player, User
from players.services.mail import notify
from tournaments.matches.models import Match

WINDOW = timedelta(days=1)
CHALLENGERS_TOLD_OF = 5


def tell_of_challenge(match: Match, challenger: Player, challenged: Player) -> None:
    """The username is given too, since anyone may share a display name."""
    account = challenged.user
    if challenger.is_guest or account is None or not account.wants_email:
        return
    earlier = _recent_challengers(match, account.email)
    if challenger.pk in earlier or len(earlier) >= CHALLENGERS_TOLD_OF:
        return
    details = {"name": challenger, "username": challenger.username}
    with account.own_language():
        notify(
            challenged,
            _("%(name)s has challenged you") % details,
            _("The challenge is from the account %(username)s. Your match is ready: %(link)s")
            % (details | {"link": settings.SITE_URL + match.get_absolute_url()}),
        )


def _recent_challengers(match: Match, email: str) -> set[int]:
    """By address and not by account: addresses are not verified, so any number of accounts can give one."""
    accounts = User.objects.alias(address=Lower("email")).filter(address=Lower(Value(email)))
    since = match.created_at - WINDOW
    recent = Match.objects.filter(
        Q(finished_at=None) | Q(finished_at__gt=since),  # implied, but it is what the index holds
        player1__user__in=accounts,
        kind=Match.Kind.CASUAL,
        created_at__gt=since,
    )
    mailed = recent.exclude(pk=match.pk).exclude(player0__username__startswith="guest-")
    return set(mailed.values_list("player0", flat=True))
