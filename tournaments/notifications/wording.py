"""Notices in words. Whatever a person reads, is mailed or is pushed is worded under `as_read_by`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import User
from tournaments.brackets.audit import reading
from tournaments.notifications.kinds import KINDS
from tournaments.notifications.models import Notice
from tournaments.notifications.selectors.preferences import preferences_of

SUBJECT_LENGTH = 100
NOTICES_A_MAIL = 30


class Worded(NamedTuple):
    id: int
    kind: str
    text: str
    url: str
    read: bool
    created_at: datetime


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    """Times inside this are the recipient's. Outside a request, take their `own_language` too."""
    with timezone.override(preferences_of(user).zone):
        yield


def in_words(user: User, notices: Iterable[Notice]) -> list[Worded]:
    """Read the notices with `selectors.notices.of`, or each costs further queries."""
    listed = list(notices)
    if not listed:
        return []
    with as_read_by(user):
        return _worded(listed)


def as_mail(user: User, notices: Sequence[Notice]) -> tuple[str, str]:
    """A subject and a body."""
    with as_read_by(user), user.own_language():
        worded = _worded(notices[:NOTICES_A_MAIL])
        parts = [f"{each.text}\n{each.url}" if settings.SITE_URL else each.text for each in worded]
        if more := len(notices) - len(worded):
            rest = ngettext(
                "There is %(count)d more on the site.", "There are %(count)d more on the site.", more
            )
            parts.append(rest % {"count": more})
        subject = Truncator(worded[0].text).chars(SUBJECT_LENGTH)
        if others := len(notices) - 1:
            several = ngettext("%(first)s (and %(count)d more)", "%(first)s (and %(count)d more)", others)
            subject = several % {"first": subject, "count": others}
        return subject, "\n\n".join(parts)


def time_in_words(time: datetime) -> str:
    return date_format(timezone.localtime(time), _("D j M, H:i T"))


def _worded(notices: Sequence[Notice]) -> list[Worded]:
    players = reading.players_named(each.note.params if each.note else each.params for each in notices)
    return [
        Worded(
            each.pk,
            each.kind,
            _text(each, players),
            settings.SITE_URL + each.path,
            not each.unread,
            each.created_at,
        )
        for each in notices
    ]


def _text(notice: Notice, players: reading.Players) -> str:
    params = {name: _with_times(value) for name, value in notice.params.items()} | _from_rows(notice, players)
    if (sentence := KINDS[notice.kind].sentence) is None:
        what = reading.in_words(notice.kind, params, players)
        return _("%(event)s: %(text)s") % {"event": params["event"], "text": what}
    text = reading.fill(sentence, params, players)
    if "deadline" in params:
        return _("%(notice)s Finish it by %(time)s.") % {"notice": text, "time": params["deadline"]}
    return text


def _with_times(value: Any) -> Any:
    if isinstance(value, list):
        return "; ".join(map(_with_times, value)) if value and _is_time(value[0]) else value
    return time_in_words(datetime.fromisoformat(value["time"])) if _is_time(value) else value


def _is_time(value: Any) -> bool:
    return isinstance(value, dict) and "time" in value


def _from_rows(notice: Notice, players: reading.Players) -> dict[str, str]:
    found = {"event": notice.tournament.name} if notice.tournament else {}
    if notice.announcement:
        return found | {"who": notice.announcement.audience.name, "text": notice.announcement.text}
    if message := notice.message:
        name = message.author.player.name
        who = _("%(name)s (director)") % {"name": name} if message.from_director else name
        return found | {"who": who, "text": message.text}
    return found | {"text": notice.note.in_words(players)} if notice.note else found
