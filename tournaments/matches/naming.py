"""Lets an app above this one say what a match's seats are called, as an event does for its entries."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import Signal

from tournaments.matches.models import Match

#: Sent with `matches`. A receiver returns both seats' labels, by id, for the matches that it knows.
labels_wanted = Signal()


def labels_of(matches: Sequence[Match]) -> dict[int, list[str]]:
    drawn = [match for match in matches if match.kind in (Match.Kind.EVENT, Match.Kind.IMPORTED)]
    answers: Sequence[tuple[object, Any]] = labels_wanted.send(Match, matches=drawn) if drawn else []
    return {pk: labels for _receiver, answer in answers for pk, labels in answer.items()}
