"""Who may read what in a pairing's messages, and who tried to get its match played."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Pairing, Proposal
from tournaments.brackets.selectors import appointments
from tournaments.brackets.selectors.roles import role
from tournaments.core.refusals import Forbidden
from tournaments.notifications.models import Message
from tournaments.notifications.selectors.audiences import accounts_by_entry


class Effort(NamedTuple):
    """What one side has done towards playing."""

    entry: Entry
    times_offered: int
    accepted_a_time: bool
    messages: int
    #: When it said that it was ready at the online board.
    came_at: list[datetime]

    @property
    def tried(self) -> bool:
        return any(self[1:])


def require_part(user: User, pairing: Pairing) -> bool:
    """Refuses all but the players and the directors, and says whether this is a director."""
    directs = role(user, pairing.tournament) is not None
    if not (directs or pairing.seats_user(user)):
        raise Forbidden(_("Only the two players and the directors can do that."))
    return directs


def thread(user: User, pairing: Pairing) -> list[Message]:
    """Oldest first. Nobody can mute a director, and a director sees everything."""
    directs = require_part(user, pairing)
    written = list(Message.objects.filter(pairing=pairing).select_related("author__player"))
    if directs and not pairing.seats_user(user):
        return written
    muted = set(user.mutes.values_list("muted", flat=True))
    return [
        each
        for each in written
        if (directs or user.pk in each.readers) and (each.from_director or each.author_id not in muted)
    ]


def muted_by(user: User) -> list[User]:
    return list(
        User.objects.filter(pk__in=user.mutes.values("muted")).select_related("player").order_by("username")
    )


def efforts(pairing: Pairing) -> list[Effort]:
    if len(pairing.entries) < 2:
        return []
    offers = list(appointments.proposals([pairing]))
    written = Counter(
        Message.objects.filter(pairing=pairing, kind=Message.Kind.MESSAGE).values_list("author", flat=True)
    )
    accounts = accounts_by_entry(pairing.entry_ids)
    visits = appointments.visits(pairing.match_id) if pairing.match_id and not pairing.has_file else ([], [])
    return [
        Effort(
            entry,
            len({time for offer in offers if offer.entry_id == entry.pk for time in offer.times}),
            any(offer.entry_id != entry.pk and offer.status == Proposal.Status.ACCEPTED for offer in offers),
            sum(written[user] for user in accounts[entry.pk]),
            [visit.start for visit in visits[seat]],
        )
        for seat, entry in enumerate(pairing.entries)
    ]
