"""Closing an account: the person goes, and the seat they took in past matches and brackets stays."""

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from players.models import Player, User
from players.names import new_handle
from players.services.naming import rename
from tournaments.core.refusals import Conflict


@transaction.atomic
def close_account(user: User) -> None:
    """The rows stay, emptied, because results and audit logs point at them."""
    player = Player.objects.filter(user=user).first()
    if player is None:
        return
    _keep_one_administrator(user)
    for step in settings.ACCOUNT_CLOSING_STEPS:  # the apps above this one let go of the player
        import_string(step)(player)
    handle = new_handle("closed-")
    emptied = User(pk=user.pk, username=handle, is_active=False, date_joined=user.date_joined)
    emptied.set_unusable_password()
    emptied.save()
    Player.objects.filter(pk=player.pk).update(user=None)
    rename(player, _("Former player %(tag)s") % {"tag": handle[-4:].upper()}, handle)
    user.tokens.all().delete()
    user.letters.all().delete()
    for row in (user, player):
        kind = ContentType.objects.get_for_model(row)
        LogEntry.objects.filter(content_type=kind, object_id=str(row.pk)).update(object_repr=handle)


def _keep_one_administrator(user: User) -> None:
    if not user.is_superuser:
        return
    administrators = User.objects.select_for_update().filter(is_superuser=True, is_active=True)
    if list(administrators.order_by("pk")) == [user]:
        raise Conflict(_("This is the site's only administrator. Make another before closing it."))
