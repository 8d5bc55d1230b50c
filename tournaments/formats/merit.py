"""How well each entry has done before any tie-break: by wins, by lives, or by the round it reached."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from tournaments.formats.fixtures import Section
from tournaments.formats.names import round_name, section_name
from tournaments.formats.records import Record
from tournaments.formats.settings import Format, Settings
from tournaments.formats.stage import Entry, Pairing, Stage, Status
from tournaments.formats.swiss import still_in

_Run: TypeAlias = dict[Section, Pairing]  # an entry's last pairing in each section, the latest last

_FINALIST = 100  # beyond any round
_UNBEATEN = 101
_ABOVE_LOWER = 102  # in the upper bracket or the final, and so ahead of those who are still in the lower


class Merit(NamedTuple):
    key: tuple[int, ...]  # higher is better
    note: str = ""
    ahead: int = 0  # of those who share a rank, who is listed first


def merits(stage: Stage, pairings: Iterable[Pairing], records: Mapping[Entry, Record]) -> dict[Entry, Merit]:
    settings = stage.settings
    if settings.format.is_knockout:
        return {
            entry: Merit(
                _reach(settings, entry, run, records[entry]), _fate(settings, entry, run), _round_to_play(run)
            )
            for entry, run in _runs(pairings).items()
        }
    if settings.format is Format.LIVES_SWISS:
        return _by_lives(stage, records)
    # While play goes on, 3-0 stands above 3-1. At the end nobody has a match in hand.
    in_hand = Counter(entry for pairing in pairings if not pairing.decided for entry in pairing.players)
    return {entry: Merit((record.wins, in_hand[entry])) for entry, record in records.items()}


def _by_lives(stage: Stage, records: Mapping[Entry, Record]) -> dict[Entry, Merit]:
    """Survivors come first. If all have gone home, the last of them to leave outlasted the rest."""
    lives = {entry: stage.settings.lives - record.losses for entry, record in records.items()}
    survivors = set(still_in(stage, records) or [e for e in stage.withdrawn if lives.get(e, 0) > 0][-1:])
    return {
        entry: Merit(
            (lives[entry], record.wins), f"{lives[entry]} {'life' if lives[entry] == 1 else 'lives'} left"
        )
        if entry in survivors
        else Merit((0, record.wins), "Out")
        for entry, record in records.items()
    }


def _runs(pairings: Iterable[Pairing]) -> dict[Entry, _Run]:
    runs: dict[Entry, _Run] = defaultdict(dict)
    for pairing in pairings:
        for entry in (*pairing.entries, pairing.vacated):
            if entry is not None:
                runs[entry][pairing.fixture.section] = pairing
    return runs


def _is_in(entry: Entry, pairing: Pairing) -> bool:
    return not pairing.decided or pairing.winner == entry


def _reach(settings: Settings, entry: Entry, run: _Run, record: Record) -> tuple[int, ...]:
    def depth(section: Section) -> int:
        if section not in run:
            return 0
        return _UNBEATEN if _is_in(entry, run[section]) else run[section].fixture.round

    main, third = depth(Section.MAIN), depth(Section.THIRD_PLACE)
    # One who is out without dropping is placed as if beaten in the round they would have joined.
    dropped_to = _UNBEATEN if main == _UNBEATEN else max(1, 2 * (main - 1))
    if settings.format is Format.DOUBLE_ELIMINATION:
        if Section.FINAL in run:
            return (_ABOVE_LOWER if _is_in(entry, run[Section.FINAL]) else _FINALIST,)
        return (_ABOVE_LOWER if main == _UNBEATEN else depth(Section.LOWER) or dropped_to,)
    drops = (run[Section.MAIN].fixture.from_final or 0) > settings.third_place
    if settings.progressive and drops and main != _UNBEATEN:
        return (0, 0, depth(Section.CONSOLATION) or dropped_to, depth(Section.LAST_CHANCE))
    if main > 1 and not record.wins:
        # A bye let them into the consolation, which others beaten in the same round could not enter.
        return (main, third, 0, 0)
    return (main, third, depth(Section.CONSOLATION), depth(Section.LAST_CHANCE))


def _round_to_play(run: _Run) -> int:
    last = next(reversed(run.values()))
    return 0 if last.decided else last.fixture.round


def _fate(settings: Settings, entry: Entry, run: _Run) -> str:
    section, last = next(reversed(run.items()))
    if section is Section.THIRD_PLACE and last.status is Status.BYE:
        return _fate(settings, entry, {Section.MAIN: run[Section.MAIN]})
    name = round_name(settings, last.fixture).lower()
    where = name if name[-1].isdigit() else f"the {name}"
    if not last.decided:
        return f"In {where}"
    if last.winner != entry:
        return f"{'Lost' if last.loser == entry else 'Out'} in {where}"
    if section in (Section.MAIN, Section.FINAL):
        return "Champion"
    return (
        f"Won {where}"
        if section is Section.THIRD_PLACE
        else f"Won the {section_name(settings, section).lower()}"
    )
