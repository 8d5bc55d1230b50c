"""Seating a player who arrives after the draw, without redrawing."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from tournaments.formats.fixtures import Fixture, Nobody, Section, Seed
from tournaments.formats.progress import is_finished
from tournaments.formats.resolve import resolve
from tournaments.formats.round_robin import group_key, groups_of
from tournaments.formats.settings import MAX_FIELD, MAX_GROUP, Impossible
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.words import gettext as _
from tournaments.formats.words import grouped


def admit(stage: Stage, entry: Entry, begun: Collection[str] = (), called: Collection[str] = ()) -> Stage:
    """The stage with one more entry.

    `begun` are the keys of matches under way. One that is `called` is undone only if it has to be.
    """
    if entry in stage.seats:
        raise Impossible(_("That entry is already in the draw."))
    if is_finished(stage):
        raise Impossible(_("This stage is over."))
    if len(stage.entries) >= MAX_FIELD:
        raise Impossible(_("A stage holds at most %(most)s entrants.") % {"most": grouped(MAX_FIELD)})
    if stage.settings.format.is_knockout:
        return _into_bye(stage, entry, begun, called)
    return _into_swiss(stage, entry) if stage.settings.format.is_swiss else _into_group(stage, entry)


def _into_bye(stage: Stage, entry: Entry, begun: Collection[str], called: Collection[str]) -> Stage:
    """Take the weakest seed's bye among those that no match has yet been built on."""
    if None not in stage.seats:
        raise Impossible(_("The draw is full: it has no bye for a late entry to take."))
    open_seats = _open_byes(stage, {*begun, *called}) or _open_byes(stage, begun)
    if not open_seats:
        raise Impossible(_("No bye is left to take: a match that follows from each has already begun."))
    number = min(open_seats)
    return replace(stage, seats=(*stage.seats[: number - 1], entry, *stage.seats[number:]))


def _open_byes(stage: Stage, begun: Collection[str]) -> list[int]:
    settled = {*begun, *stage.results}
    open_seats = []
    for fixture in reversed(stage.fixtures):
        for source in fixture.sources:
            if isinstance(source, Seed):
                if stage.seats[source.number - 1] is None and fixture.key not in settled:
                    open_seats.append(source.number)
            elif not isinstance(source, Nobody) and fixture.key in settled:
                settled.add(source.key)
    return open_seats


def _into_swiss(stage: Stage, entry: Entry) -> Stage:
    """Play whoever has the bye in the round under way, or else join the next. Missed rounds score nothing."""
    seated = replace(stage, seats=(*stage.seats, entry))
    pairings = list(resolve(stage).values())
    if all(pairing.decided for pairing in pairings):
        return seated
    last = pairings[-1]
    if not any(last.byes) or last.winner in stage.withdrawn:
        return seated
    match = replace(last.fixture, sources=(last.fixture.sources[0], Seed(len(seated.seats))))
    return replace(seated, fixtures=(*stage.fixtures[:-1], match))


def _into_group(stage: Stage, entry: Entry) -> Stage:
    """Join the smallest group, and meet each of it in the first round to come that both have free."""
    group, members = min(enumerate(groups_of(stage)), key=lambda item: len(item[1]))
    if len(members) >= MAX_GROUP:
        raise Impossible(_("A group holds at most %(most)s.") % {"most": MAX_GROUP})
    pairings = [pairing for pairing in resolve(stage).values() if pairing.fixture.group == group]
    last = max(pairing.fixture.round for pairing in pairings)
    now = min((pairing.fixture.round for pairing in pairings if not pairing.decided), default=last + 1)
    engaged = {(player, pairing.fixture.round) for pairing in pairings for player in pairing.players}
    tables = Counter(pairing.fixture.round for pairing in pairings)
    opponents = members * (2 if stage.settings.double else 1)
    added = []
    for number in count(now):
        if not opponents:
            break
        opponent = next((member for member in opponents if (member, number) not in engaged), None)
        if opponent is not None:
            opponents.remove(opponent)
            sources = (Seed(stage.seats.index(opponent) + 1), Seed(len(stage.seats) + 1))
            key = group_key(group, number, tables[number] + 1)
            added.append(Fixture(key, Section.MAIN, number, max(0, last - number), sources, group))
    return replace(stage, seats=(*stage.seats, entry), fixtures=(*stage.fixtures, *added))
