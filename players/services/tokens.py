import secrets

from django.utils.translation import gettext as _

from players.authentication import digest_of
from players.models import Token, User
from players.names import tidy_name
from players.services.checks import check, require_account
from tournaments.core.refusals import Missing

#: Lets a person, or a scanner of leaked secrets, see what a token is for.
PREFIX = "crw_"


def issue_token(user: User, name: str = "") -> tuple[Token, str]:
    """The row, and the secret, which is never seen again."""
    require_account(user)
    name = tidy_name(name)
    check(name=name)
    secret = PREFIX + secrets.token_urlsafe(32)
    return Token.objects.create(user=user, digest=digest_of(secret), name=name, ending=secret[-4:]), secret


def revoke_token(user: User, token_id: int) -> None:
    deleted, _by_model = user.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise Missing(_("You have no token with that id."))


def revoke_all_tokens(user: User) -> None:
    user.tokens.all().delete()
