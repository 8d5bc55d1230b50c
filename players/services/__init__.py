"""What the other apps may ask of this one."""

from players.services.entrants import create_many_unregistered, create_unregistered, rename_unregistered
from players.services.guests import create_guest
from players.services.mail import notify

__all__ = ["create_guest", "create_many_unregistered", "create_unregistered", "notify", "rename_unregistered"]
