"""Rows and values as the parameters of an audit record or a note. `audit.reading` gives their forms."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any

from players.models import User
from tournaments.brackets.audit import mentions
from tournaments.brackets.audit.reading import Params, people_in
from tournaments.brackets.audit.sentences import SENTENCES
from tournaments.brackets.models import Entry, Pairing, Report

Phrase = dict[str, Any]


def phrase(kind: str, **params: object) -> Phrase:
    """Rows are read now, so a phrase can be made before a change and logged after it."""
    if kind not in SENTENCES:
        raise LookupError(f"There are no words for {kind!r}.")
    return {"kind": kind, "params": {name: parameter(value) for name, value in params.items()}}


def parameter(value: object) -> Any:
    if isinstance(value, Entry):
        entry = {"player": value.player_id, "entry": value.pk, "number": value.number, "name": value.name}
        return entry | {"namesake": value.namesake} if value.namesake else entry
    if isinstance(value, User):
        return {"player": value.player.pk, "name": value.username}
    if isinstance(value, Pairing):
        return phrase("match", title=value.title, first=value.entry0 or "–", second=value.entry1 or "–")
    if isinstance(value, Report):
        return _claim(value)
    if isinstance(value, Decimal):
        return {"amount": f"{value:.2f}"}
    if isinstance(value, datetime):
        return {"time": value.isoformat()}
    if isinstance(value, Iterable) and not isinstance(value, str | dict):
        return [parameter(each) for each in value]
    return value


def person(player_id: int | None) -> dict[str, Any]:
    return {"player": player_id, "person": True}


def mentions_in(params: Params) -> str:
    return "".join(map(mentions.tag, sorted({each["player"] for each in people_in(params)})))


def _claim(report: Report) -> Phrase:
    who = {"reporter": report.entry, "winner": report.winner}
    if report.score is None:
        return phrase("claim.won", **who)
    return phrase("claim.scored", **who, won=max(report.score), lost=min(report.score))
