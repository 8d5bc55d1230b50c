"""Names as the audit log and the notes must be given them: marked with whose they are."""

from players.models import User
from tournaments.brackets.mentions import mark
from tournaments.brackets.models import Entry, Pairing, Report


def named(subject: Entry | Pairing | Report | User) -> str:
    if isinstance(subject, Entry):
        return mark(subject.player_id, subject.name)
    if isinstance(subject, User):
        return mark(subject.player.pk, subject.username)
    return subject.describe(named)
