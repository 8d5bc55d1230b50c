from players.models import User
from players.refusals import Invalid


def admit_to_admin(user: User) -> None:
    """Let an assistant sign in to the admin. This grants nothing inside it."""
    if user.is_guest:
        raise Invalid("A guest has to sign up first.")
    user.is_staff = True
    user.save(update_fields=["is_staff"])
