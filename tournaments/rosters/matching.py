"""Who each line of a roster is: a known player, a new one, or someone already accounted for."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.folding import fold
from tournaments.rosters.lines import Line
from tournaments.rosters.names import turned

#: What the organiser can choose for a row, besides a username. None of them can be one.
AS_NEW, LEAVE_OUT, KEEP = "@new", "@skip", "@keep"

_CANDIDATES_SHOWN = 10


class Known(NamedTuple):
    id: int
    username: str
    name: str
    user_id: int | None


class Status(StrEnum):
    KNOWN = "known"
    NEW = "new"
    DUPLICATE = "duplicate"  # in the list twice, or entered already: left out
    SKIPPED = "skipped"
    UNCLEAR = "unclear"  # stops the import until the organiser chooses


@dataclass(frozen=True)
class Verdict:
    line: Line
    status: Status
    player: Known | None = None
    reason: str = ""
    candidates: tuple[Known, ...] = ()

    @property
    def enters(self) -> bool:
        return self.status in (Status.KNOWN, Status.NEW)


class Directory:
    """The players that a roster might mean, found by username or by name in any case and accents."""

    def __init__(
        self,
        players: Iterable[Known],
        lines: Sequence[Line],
        choices: Mapping[int, str],
        regulars_among: Callable[[set[int]], Collection[int]],
        aliases: Iterable[tuple[str, str, Known]] = (),
        assumes_accounts: bool = True,
    ) -> None:
        """`regulars_among` picks the ids of the club's or the organiser's own people.

        `aliases` are the usernames and names of merged records, with whom they now mean.
        """
        self._assumes_accounts = assumes_accounts
        wanted = {fold(text) for line in lines for text in (line.name, line.username, line.mention)}
        wanted |= set(map(fold, choices.values()))
        wanted_words = {_in_any_order(line.name) for line in lines}
        self._by_username: dict[str, Known] = {}
        self._by_name: dict[str, list[tuple[str, Known]]] = defaultdict(list)
        for username, name, player in chain(((each.username, each.name, each) for each in players), aliases):
            if fold(username) in wanted:
                self._by_username[username.lower()] = player
            if (words := _in_any_order(name)) in wanted_words:
                self._by_name[words].append((name, player))
        named = (player for alike in self._by_name.values() for _name, player in alike)
        self._regulars = regulars_among({player.id for player in chain(self._by_username.values(), named)})

    def with_username(self, username: str) -> Known | None:
        return self._by_username.get(username.lower())

    def called(self, name: str) -> tuple[Known, ...]:
        namesakes = dict.fromkeys(
            each for known_as, each in self._alike(name) if name_key(known_as) == name_key(name)
        )
        found = sorted(namesakes, key=lambda player: player.id not in self._regulars)[:_CANDIDATES_SHOWN]
        by_username = self.with_username(name)
        return (*found, by_username) if by_username and by_username not in found else tuple(found)

    def resembling(self, name: str) -> tuple[Known, ...]:
        """Those with the same words in another order, as "Holt Mira" has."""
        return tuple(dict.fromkeys(each for _name, each in self._alike(name)))[:_CANDIDATES_SHOWN]

    def _alike(self, name: str) -> list[tuple[str, Known]]:
        """A name never finds a record with no account that is another organiser's."""
        alike = self._by_name.get(_in_any_order(name), [])
        return [(known_as, each) for known_as, each in alike if each.user_id or each.id in self._regulars]

    def likeliest(self, candidates: Sequence[Known]) -> Sequence[Known]:
        """A club's own John Smith comes before all the others on the site, whom it is only offered."""
        own = [player for player in candidates if player.id in self._regulars]
        return own or (candidates if self._assumes_accounts else [])


def name_key(name: str) -> str:
    """Chinese, Japanese and Korean names are written with a space or without."""
    return re.sub("(?<=[\u3040-\ud7af]) (?=[\u3040-\ud7af])", "", fold(turned(name)))


def _in_any_order(name: str) -> str:
    return " ".join(sorted(name_key(name).split()))


def match_lines(
    lines: Sequence[Line], directory: Directory, entered: Collection[int], choices: Mapping[int, str]
) -> list[Verdict]:
    """A verdict for each line. `entered` holds the ids of the players who are in the event already."""
    verdicts = []
    first_rows: dict[int | str, int] = {}
    for line in lines:
        choice = choices.get(line.row, "")
        verdict = _identify(line, directory, entered, choice)
        who = verdict.player.id if verdict.player else name_key(line.name or line.username)
        if verdict.player and who in entered:
            verdict = replace(verdict, status=Status.DUPLICATE, reason=_("Already entered."))
        elif verdict.enters and who in first_rows and choice != AS_NEW:
            verdict = replace(
                verdict, status=Status.DUPLICATE, reason=_("Same as row %(row)d.") % {"row": first_rows[who]}
            )
        elif verdict.enters:
            first_rows.setdefault(who, line.row)
        verdicts.append(verdict)
    return verdicts


def _identify(line: Line, directory: Directory, entered: Collection[int], choice: str) -> Verdict:
    candidates = directory.called(line.name) if line.name else ()
    if choice in (AS_NEW, LEAVE_OUT):
        return Verdict(line, Status.NEW if choice == AS_NEW else Status.SKIPPED, candidates=candidates)
    if username := ("" if choice == KEEP else choice) or line.username:
        if player := directory.with_username(username):
            return Verdict(line, Status.KNOWN, player, candidates=candidates)
        reason = _("Nobody has the username “%(username)s”.") % {"username": username}
        return Verdict(line, Status.UNCLEAR, None, reason, candidates)
    if mentioned := directory.with_username(line.mention):
        return Verdict(line, Status.KNOWN, mentioned, candidates=candidates)
    likely = directory.likeliest(candidates)
    if len(likely) > 1 and not all(player.id in entered for player in likely):
        reason = _("“%(name)s” could be any of %(usernames)s.")
        usernames = ", ".join(player.username for player in likely)
        return Verdict(
            line, Status.UNCLEAR, None, reason % {"name": line.name, "usernames": usernames}, candidates
        )
    if likely:
        return Verdict(line, Status.KNOWN, likely[0], candidates=candidates)
    if alike := candidates or directory.resembling(line.name):
        return Verdict(line, Status.NEW, None, _("Is this %(name)s?") % {"name": alike[0].name}, alike)
    return Verdict(line, Status.NEW)
