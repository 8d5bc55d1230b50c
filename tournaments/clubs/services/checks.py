from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from players.models import Player, User
from players.names import is_plain
from tournaments.clubs.models import Club
from tournaments.clubs.selectors.custody import keeps
from tournaments.core.refusals import Forbidden, Invalid, invalid

MESSAGE_LENGTH = 300


def require_director(actor: User, club: Club) -> None:
    if not club.is_directed_by(actor):
        raise Forbidden(_("Only a director of the club can do that."))


def require_keeper(actor: User, record: Player) -> None:
    if not keeps(actor, record):
        raise Forbidden(_("Only the club or organiser that keeps a record with no account can do that."))


def check_fields(row: Model) -> None:
    try:
        row.clean_fields(exclude=[field.name for field in row._meta.fields if field.is_relation])
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(f"{name}: {messages[0]}", fields=error.message_dict) from None


def checked_message(message: str) -> str:
    message = " ".join(message.split())
    if len(message) > MESSAGE_LENGTH or not is_plain(message):
        detail = _("A message is plain text of at most %(most)s characters.")
        raise invalid("message", detail % {"most": MESSAGE_LENGTH})
    return message
