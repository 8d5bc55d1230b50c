"""Sets up the demo, and says how to get into it."""

from django.conf import settings

from players.models import User
from tournaments.server.operations import demo_club, demo_event


def set_up(address: str) -> list[str]:
    made = demo_event.set_up()
    club = demo_club.set_up(User.objects.get(username=made.username))
    return [
        f"Watch:     {address}tournaments/{made.tournament.slug}/",
        f"Club:      {address}clubs/{club.slug}/",
        f"Admin:     {address}admin/",
        f"Organiser: {made.username}",
        f"Password:  {_password(made)}",
    ]


def _password(made: demo_event.Demo) -> str:
    """The generated one is kept, so that each start can print it. One chosen since is never replaced."""
    kept = settings.DATA_DIR / "demo-password"
    if made.password:
        kept.touch(mode=0o600)
        kept.write_text(made.password)
        return made.password
    password = kept.read_text() if kept.exists() else ""
    if User.objects.get(username=made.username).check_password(password):
        return password
    return f"the one that you chose (or run `crawford changepassword {made.username}`)"
