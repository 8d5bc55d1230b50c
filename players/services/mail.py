"""E-mail is stored with the change that caused it, and a worker sends it on the sweeper's next round."""

from django.conf import settings

from players.models import Letter, Player


def notify(player: Player, subject: str, body: str) -> None:
    """Write to a player, if they asked for e-mail."""
    if not settings.EMAIL_ENABLED or player.user is None:
        return
    if player.user.wants_email and player.user.email:
        Letter.objects.create(user=player.user, subject=" ".join(subject.split())[:200], body=body)
