"""How well each entry has done before any tie-break: by wins, points, lives, or the round it reached."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

from tournaments.formats.fixtures import Section
from tournaments.formats.league import league_points
from tournaments.formats.names import round_names, section_name
from tournaments.formats.records import Record
from tournaments.formats.settings import Format, Settings
from tournaments.formats.stage import Entry, Pairing, Stage, Status
from tournaments.formats.swiss import still_in
from tournaments.formats.tie_breaks import levels

_Key: TypeAlias = tuple[float, ...]
_Run: TypeAlias = dict[Section, Pairing]  # an entry's last pairing in each section, the latest last

CHAMPION = "Champion"

_FINALIST = 100  # beyond any round
_UNBEATEN = 101
_ABOVE_LOWER = 102  # in the upper bracket or the final, and so ahead of those who are still in the lower


class Merit(NamedTuple):
    key: _Key  # higher is better
    note: str = ""
    ahead: int = 0  # of those who share a rank, who is listed first


def merits(stage: Stage, pairings: Iterable[Pairing], records: Mapping[Entry, Record]) -> dict[Entry, Merit]:
    settings = stage.settings
    if settings.format.is_knockout:
        return _by_reach(stage, {pairing.fixture.key: pairing for pairing in pairings}, records)
    if settings.format is Format.LIVES_SWISS:
        return _by_lives(stage, records)
    pairings = list(pairings)
    # While play goes on, 3-0 stands above 3-1. At the end nobody has a match in hand.
    in_hand = Counter(entry for pairing in pairings if not pairing.decided for entry in pairing.players)
    earned = league_points(stage, pairings) or {entry: record.score for entry, record in records.items()}
    return {entry: Merit((earned[entry], in_hand[entry])) for entry in records}


def section_merits(stage: Stage, pairings: Iterable[Pairing], section: Section) -> dict[Entry, Merit]:
    """By that section alone, for those who had a seat in it. Third place is part of the main draw."""
    after = Section.THIRD_PLACE if section is Section.MAIN else section
    return {
        entry: Merit((_depth(entry, run, section), _depth(entry, run, after)))
        for entry, run in _runs(stage, pairings).items()
        if section in run
    }


def _by_reach(
    stage: Stage, pairings: Mapping[str, Pairing], records: Mapping[Entry, Record]
) -> dict[Entry, Merit]:
    settings, runs, names = stage.settings, _runs(stage, pairings.values()), round_names(stage, pairings)
    keys = {entry: _reach(settings, entry, run, records[entry]) for entry, run in runs.items()}
    if settings.format is Format.CONSOLATION:
        if all(each.decided for each in pairings.values() if each.fixture.section is Section.CONSOLATION):
            if not settings.progressive:
                keys |= _first_match_losers(runs)
            keys = _respecting(keys, runs, Section.CONSOLATION)
        keys = _respecting(keys, runs, Section.LAST_CHANCE)
    return {
        entry: Merit(keys[entry], _fate(settings, names, entry, run), _round_to_play(run))
        for entry, run in runs.items()
    }


def _first_match_losers(runs: Mapping[Entry, _Run]) -> dict[Entry, _Key]:
    """Once the consolation is over it alone orders its players, whether or not they had a bye before it."""
    return {
        entry: (1, 0, _depth(entry, run, Section.CONSOLATION))
        for entry, run in runs.items()
        if Section.CONSOLATION in run and run[Section.MAIN].fixture.from_final
    }


def _respecting(
    keys: Mapping[Entry, _Key], runs: Mapping[Entry, _Run], section: Section
) -> dict[Entry, _Key]:
    """Lift each player of a side draw to just above the best placed of those whom they outlasted in it."""
    depths = {entry: _depth(entry, run, section) for entry, run in runs.items() if section in run}
    lifted = {entry: (*key, 0) for entry, key in keys.items()}
    best: _Key = ()
    for level in reversed(levels(depths, depths.get)):
        lifted |= {entry: (*max(keys[entry], best), depths[entry]) for entry in level}
        best = max(best, *(keys[entry] for entry in level))
    return lifted


def _by_lives(stage: Stage, records: Mapping[Entry, Record]) -> dict[Entry, Merit]:
    """Survivors come first. If all have gone home, the last of them to leave outlasted the rest."""
    lives = {entry: stage.settings.lives - record.losses for entry, record in records.items()}
    survivors = set(still_in(stage, records) or [e for e in stage.withdrawn if lives.get(e, 0) > 0][-1:])
    return {
        entry: Merit(
            (lives[entry], record.score), f"{lives[entry]} {'life' if lives[entry] == 1 else 'lives'} left"
        )
        if entry in survivors
        else Merit((0, record.score), "Out")
        for entry, record in records.items()
    }


def _runs(stage: Stage, pairings: Iterable[Pairing]) -> dict[Entry, _Run]:
    """A leaver keeps their seat until its opponent is known, but their run is already over."""
    gone = set(stage.withdrawn)
    runs: dict[Entry, _Run] = defaultdict(dict)
    for pairing in pairings:
        for entry in (*pairing.entries, pairing.vacated):
            if entry is not None:
                is_given_up = entry in gone and not pairing.decided
                runs[entry][pairing.fixture.section] = (
                    pairing._replace(status=Status.VOID) if is_given_up else pairing
                )
    return runs


def _is_in(entry: Entry, pairing: Pairing) -> bool:
    return not pairing.decided or pairing.winner == entry


def _depth(entry: Entry, run: _Run, section: Section) -> int:
    if section not in run:
        return 0
    return _UNBEATEN if _is_in(entry, run[section]) else run[section].fixture.round


def _reach(settings: Settings, entry: Entry, run: _Run, record: Record) -> _Key:
    """Before the side draws have had their say."""
    depth = partial(_depth, entry, run)
    main, third = depth(Section.MAIN), depth(Section.THIRD_PLACE)
    # One who is out without dropping is placed as if beaten in the round they would have joined.
    dropped_to = _UNBEATEN if main == _UNBEATEN else max(1, 2 * (main - 1))
    if settings.format is Format.DOUBLE_ELIMINATION:
        if Section.FINAL in run:
            return (_ABOVE_LOWER if _is_in(entry, run[Section.FINAL]) else _FINALIST,)
        return (_ABOVE_LOWER if main == _UNBEATEN else depth(Section.LOWER) or dropped_to,)
    drops = (run[Section.MAIN].fixture.from_final or 0) > settings.third_place
    if settings.progressive and drops and main != _UNBEATEN:
        return (0, 0, depth(Section.CONSOLATION) or dropped_to)
    if main > 1 and not record.wins:
        # A bye let them into the consolation, which others beaten in the same round could not enter.
        return (main, third, 0)
    return (main, third, depth(Section.CONSOLATION))


def _round_to_play(run: _Run) -> int:
    last = next(reversed(run.values()))
    return 0 if last.decided else last.fixture.round


def _fate(settings: Settings, names: Mapping[tuple[Section, int], str], entry: Entry, run: _Run) -> str:
    section, last = next(reversed(run.items()))
    if section is Section.THIRD_PLACE and last.status is Status.BYE:
        return _fate(settings, names, entry, {Section.MAIN: run[Section.MAIN]})
    name = names[section, last.fixture.round].lower()
    where = name if name[-1].isdigit() else f"the {name}"
    if not last.decided:
        return f"In {where}"
    if last.winner != entry:
        return f"{'Lost' if last.loser == entry else 'Out'} in {where}"
    if settings.format is Format.QUALIFIER:
        return f"Won qualifier {last.fixture.group + 1}"
    if section in (Section.MAIN, Section.FINAL):
        return CHAMPION
    return (
        f"Won {where}"
        if section is Section.THIRD_PLACE
        else f"Won the {section_name(settings, section).lower()}"
    )
