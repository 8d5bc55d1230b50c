"""Gathers an account's waiting notices into one e-mail, within the limits on how often it is written to."""

from datetime import UTC, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from players.models import User
from players.services import notify
from tournaments.core import queue
from tournaments.notifications import wording
from tournaments.notifications.kinds import KINDS, Mail
from tournaments.notifications.models import Notice, Preferences
from tournaments.notifications.selectors import notices
from tournaments.notifications.selectors.preferences import is_mailed

ACCOUNTS_AT_ONCE = 25
#: Since the last mail, if this one holds something that cannot wait, and if it does not.
PROMPT_SPACING, SPACING = timedelta(minutes=1), timedelta(minutes=15)
MAILS_A_DAY = 50


def mail_due() -> bool:
    """Says whether there may be more."""
    due = Notice.objects.filter(mail_due__lte=timezone.now()).order_by("mail_due")
    users = list(due.values_list("user", flat=True)[:ACCOUNTS_AT_ONCE])
    if [user for user in dict.fromkeys(users) if _write_to(user)]:
        queue.enqueue("players.send_letters")
    return len(users) == ACCOUNTS_AT_ONCE


@transaction.atomic
def _write_to(user_id: int) -> bool:
    user, now = User.objects.select_for_update(no_key=True).get(pk=user_id), timezone.now()
    preferences = Preferences.objects.get_or_create(user=user)[0] if user.is_active else Preferences()
    waiting = notices.of(user).filter(mail_due__isnull=False)
    wanted = [each for each in waiting.order_by("pk") if is_mailed(KINDS[each.kind], user, preferences)]
    if wanted and (earliest := _earliest(preferences, wanted)) > now:
        waiting.update(mail_due=earliest)
        return False
    waiting.update(mail_due=None)
    if not (wanted and user.is_active):
        return False
    is_same_day = preferences.mailed_at is not None and preferences.mailed_at.date() == now.date()
    preferences.mailed_at, preferences.mails_that_day = (
        now,
        preferences.mails_that_day + 1 if is_same_day else 1,
    )
    preferences.save(update_fields=["mailed_at", "mails_that_day"])
    notify(user.player, *wording.as_mail(user, sorted(wanted, key=lambda each: -KINDS[each.kind].mail)))
    return True


def _earliest(preferences: Preferences, waiting: list[Notice]) -> datetime:
    if (last := preferences.mailed_at) is None:
        return datetime.min.replace(tzinfo=UTC)
    if preferences.mails_that_day >= MAILS_A_DAY:
        return datetime.combine(last.date() + timedelta(days=1), time(), UTC)
    return last + (
        PROMPT_SPACING if any(KINDS[each.kind].mail >= Mail.PROMPT for each in waiting) else SPACING
    )
