"""E-mail is stored with the change that caused it, and a worker sends it on the sweeper's next round.

Links are built from `SITE_URL` alone. A request's Host header is the sender's to choose, and a reset
link built from it could lead anywhere.
"""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Case, F, Value, When
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.models import Letter, Player, User
from tournaments.core import limits, queue
from tournaments.core.refusals import Conflict, Missing

logger = logging.getLogger(__name__)

BATCH = 20
RETRY = timedelta(minutes=2)
ATTEMPTS = 10
#: SMTP's replies from here up mean that the same message will never be taken.
PERMANENT = 500
#: But this one is about our settings, which the operator can mend while the message waits.
SIGN_IN_FIRST = 530
CONFIRM_WITHIN = timedelta(days=3)
ACCOUNTS_PER_ADDRESS = 10  # a family may share one


def notify(player: Player, subject: str, body: str) -> None:
    """Write to a player, if they asked for e-mail and the address is known to be theirs."""
    if not settings.EMAIL_ENABLED or player.user is None:
        return
    if player.user.takes_mail:
        Letter.objects.create(user=player.user, subject=" ".join(subject.split())[:200], body=body)


def can_reset_by_email() -> bool:
    return bool(settings.EMAIL_ENABLED and settings.SITE_URL)


def request_reset(request: HttpRequest, email: str) -> None:
    """Ends in the same way whether or not the address is known."""
    if not can_reset_by_email():
        raise Conflict(_("This site sends no e-mail. Ask whoever runs it to set a new password for you."))
    limits.spend_as("reset", limits.address_of(request), email.lower())
    users = User.objects.alias(address=Lower("email")).filter(address=Lower(Value(email)), is_active=True)
    Letter.objects.bulk_create(
        Letter(user=user, kind=Letter.Kind.RESET, subject=gettext_noop("Choose a new password"))
        for user in users.order_by("pk")[:ACCOUNTS_PER_ADDRESS]
    )


def request_confirmation(request: HttpRequest, user: User) -> None:
    """The limit is on the address, since anyone can give someone else's."""
    if not settings.EMAIL_ENABLED:
        raise Conflict(_("This site sends no e-mail."), "no_mail")
    if not user.email:
        raise Conflict(_("Your account has no e-mail address. Give one first."), "no_address")
    if user.email_status != User.EmailStatus.CONFIRMED:
        limits.spend_as("confirm", limits.address_of(request), user.email.lower())
        Letter.objects.create(
            user=user, kind=Letter.Kind.CONFIRM, subject=gettext_noop("Confirm your e-mail address")
        )


def confirm(token: str) -> None:
    """A link is good only for the address that it was sent to."""
    user_id = token.partition(".")[0]
    is_id = user_id.isascii() and user_id.isdigit()
    if user := User.objects.filter(pk=user_id[:18], is_active=True).first() if is_id else None:
        with suppress(signing.BadSignature):
            _confirmer(user).unsign(token, max_age=CONFIRM_WITHIN)
            User.objects.filter(pk=user.pk, email=user.email).update(email_status=User.EmailStatus.CONFIRMED)
            return
    raise Missing(_("That link has expired, or is for another address. Ask for a new one in your account."))


def unsubscribe(token: str) -> None:
    try:
        user_id = int(_signer().unsign(token))
    except signing.BadSignature:
        raise Missing(_("That link is incomplete. You can also turn e-mail off in your account.")) from None
    User.objects.filter(pk=user_id).update(wants_email=False)


def send_letters() -> None:
    """Send a batch over one connection. A server that is down costs one timeout, not one a letter."""
    now = timezone.now()
    due = Letter.objects.filter(due_at__lte=now)
    postponed = {"due_at": now + RETRY, "attempts": F("attempts") + 1}
    if dropped := due.filter(attempts__gte=ATTEMPTS).delete()[0]:
        logger.error("Gave up on %d e-mails after %d tries", dropped, ATTEMPTS)
    # Postponing a letter claims it: of two workers only one changes the row, and a killed one's claim lapses.
    links_first = Case(When(kind=Letter.Kind.NOTICE, then=1), default=0)  # someone is waiting for those
    batch = due.select_related("user").order_by(links_first, "due_at")[:BATCH]
    claimed = [letter for letter in batch if due.filter(pk=letter.pk).update(**postponed)]
    if not claimed:
        return
    try:
        with get_connection() as server:
            for letter in claimed:
                with letter.user.own_language():
                    message = _compose(letter)
                if message is None or _is_settled(message, server):
                    letter.delete()
    except (OSError, UnicodeError) as error:  # smtplib can sign in only with ASCII
        logger.warning("The mail server failed: %s", type(error).__name__)
        due.update(**postponed)
    if len(claimed) == BATCH:
        queue.enqueue("players.send_letters")


def _is_settled(message: EmailMessage, server: BaseEmailBackend) -> bool:
    """Whether it was delivered, or refused for good. One refusal does not hold up the rest.

    The server's words quote the address, so only their code is logged.
    """
    try:
        server.send_messages([message])
    except SMTPRecipientsRefused as error:
        code = min(code for code, _words in error.recipients.values())
    except (SMTPSenderRefused, SMTPDataError) as error:
        code = error.smtp_code
    except ValueError:
        logger.warning("An e-mail could not be addressed, and is dropped")
        return True
    else:
        return True
    is_final = code >= PERMANENT and code != SIGN_IN_FIRST
    logger.warning("An e-mail was refused with %d, and %s", code, "is dropped" if is_final else "will wait")
    return is_final


def _compose(letter: Letter) -> EmailMessage | None:
    """None if the account has stopped wanting it since."""
    user, headers = letter.user, {"Auto-Submitted": "auto-generated"}
    if not (user.is_active and user.email):
        return None
    if letter.kind == Letter.Kind.RESET:
        token = default_token_generator.make_token(user)
        link = settings.SITE_URL + reverse("players:reset", args=[user.pk, token])
    elif letter.kind == Letter.Kind.CONFIRM:
        token = _confirmer(user).sign(str(user.pk))
        link = settings.SITE_URL + reverse("players:confirm", args=[token])
    elif not user.takes_mail:
        return None
    elif settings.SITE_URL:
        link = settings.SITE_URL + reverse("players:unsubscribe", args=[_signer().sign(str(user.pk))])
        headers |= {"List-Unsubscribe": f"<{link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    else:
        link = ""
    body = render_to_string(f"players/mail/{letter.kind}.txt", {"letter": letter, "link": link})
    subject = letter.subject if letter.kind == Letter.Kind.NOTICE else _(letter.subject)
    return EmailMessage(subject, body.strip() + "\n", to=[user.email], headers=headers)


def _signer() -> signing.Signer:
    return signing.Signer(salt="players.unsubscribe", sep=".")


def _confirmer(user: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"players.confirm {user.email}", sep=".")
