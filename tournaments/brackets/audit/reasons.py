"""The reasons that Crawford gives itself. They are stored in English, in the column for a director's own."""

from enum import StrEnum

from django.utils.translation import gettext, gettext_noop


class Reason(StrEnum):
    ACCOUNT_CLOSED = gettext_noop("The account was closed.")
    NOT_CHECKED_IN = gettext_noop("Not checked in.")
    OWN_SEATS = gettext_noop("Both seats are one player's.")
    MISSED = gettext_noop("Missed while away.")
    FILE = gettext_noop("From a match file.")
    CONFIRMED = gettext_noop("Reported by a player, and confirmed.")
    FORFEIT = gettext_noop("The loser forfeited the match.")
    TIME = gettext_noop("The loser ran out of time.")
    ABSENT = gettext_noop("Absent for too long.")
    RULING = gettext_noop("The match was ended by a ruling.")
    NO_SHOW = gettext_noop("Only the winner came at the agreed time.")
    ONE_CAME = gettext_noop("The deadline passed. Only the winner came.")
    NEITHER_CAME = gettext_noop("The deadline passed. Neither came.")
    LED = gettext_noop("The deadline passed. The winner was ahead.")
    LEVEL = gettext_noop("The deadline passed. The score was level, and it was the loser's turn.")


_OURS = frozenset(Reason)


def in_words(reason: str) -> str:
    """What a person typed is shown as they typed it."""
    return gettext(reason) if reason in _OURS else reason
