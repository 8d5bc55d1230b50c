"""Moves the players of a few results on through a knock-out, reading only the pairings that they reach."""

from collections.abc import Collection, Iterable

from tournaments.brackets.models import Pairing, Stage
from tournaments.brackets.selectors.stages import Row, rows_of, sheet_with
from tournaments.brackets.services.draws.storing import store_some
from tournaments.brackets.services.locking import Edit
from tournaments.formats.resolve import resolve_onward
from tournaments.formats.settings import Format


def move_on(edit: Edit, stage: Stage, decided: Collection[int]) -> bool:
    """False if the whole stage must be read after all.

    That is so where a side draw meets a bye, and with a last chance: who is left in those
    decides what all their rounds are called.
    """
    settings, pairings = stage.settings, Pairing.objects.filter(stage=stage).published()
    if settings.last_chance:
        return False
    minds_byes = settings.format is Format.CONSOLATION
    changed = rows_of(pairings.filter(pk__in=decided))
    if minds_byes and _has_bye(rows_of(pairings.filter(key__in=_feeders(changed.values()))).values()):
        return False
    keys = list(changed)
    while keys and (fed := rows_of(pairings.filter(feeder0__in=keys), pairings.filter(feeder1__in=keys))):
        feeders = rows_of(pairings.filter(key__in=_feeders(fed.values())))
        if minds_byes and _has_bye(feeders.values()):
            return False
        known = {key: row.as_resolved for key, row in feeders.items()}
        wanted = resolve_onward(sheet_with(stage, fed).facts, known)
        if minds_byes and any(any(pairing.byes) for pairing in wanted.values()):
            return False
        # A pairing that has only gained a player means nothing yet to those that it feeds.
        keys = [key for key in store_some(edit, fed, wanted) if wanted[key].decided or any(wanted[key].byes)]
    return True


def _feeders(rows: Iterable[Row]) -> set[str]:
    return {key for row in rows for key in (row.feeder0, row.feeder1) if key}


def _has_bye(rows: Iterable[Row]) -> bool:
    return any(row.bye0 or row.bye1 for row in rows)
