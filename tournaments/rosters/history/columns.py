"""What each heading of a history stands for."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext as _

from tournaments.core.folding import fold
from tournaments.rosters.history.problems import unreadable
from tournaments.rosters.tables.rows import ROWS_ABOVE_HEADER, Row

#: Where each column is, counted from 0.
Layout = dict[str, int]

#: As an export writes them. They are a file format, and so the same in every language.
HEADINGS = {
    "date": "Date",
    "winner": "Winner",
    "loser": "Loser",
    "length": "Length",
    "score": "Score",
    "event": "Event",
    "winner_points": "Winner points",
    "loser_points": "Loser points",
    "winner_number": "Winner number",
    "loser_number": "Loser number",
    "winner_username": "Winner username",
    "loser_username": "Loser username",
    "winner_start": "Winner starting rating",
    "loser_start": "Loser starting rating",
    "credit": "Credit",
}
_OTHER_HEADINGS = {
    "date": "day, played, played on, date played, played at, match date, when, timestamp, date"
    " time, datum, fecha,"
    " data, dato, tarih, ημερομηνία, дата, 日付, تاریخ",
    "winner": "won, won by, win, winner name, winning player, victor, gewinner, sieger, vainqueur,"
    " gagnant, ganador,"
    " vincitore, vencedor, winnaar, vinder, kazanan, νικητής, победитель, 勝者, برنده",
    "loser": "lost, lost by, looser, loser name, losing player, verlierer, perdant, perdedor,"
    " perdente, verliezer,"
    " taber, kaybeden, ηττημένος, проигравший, 敗者, بازنده",
    "length": "match length, len, ml, match to, played to, to, länge, matchlänge, longueur,"
    " longitud, lunghezza,"
    " lengte, længde, uzunluk, μήκος, длина, ポイント, ポイント数, طول",
    "points": "points, pts, match points, punkte, puntos, punti, puan",
    "score": "result, final score, ergebnis, résultat, resultado, risultato, uitslag, skor, σκορ,"
    " счёт, スコア",
    "event": "tournament, competition, event name, turnier, tournoi, torneo, toernooi, turnuva,"
    " τουρνουά, турнир, 大会",
    "winner_points": "winner score, winning score",
    "loser_points": "loser score, losing score",
    "time": "time, uhrzeit, heure, hora, saat",
}
_HINT = re.compile(r"\([^()]*\)|'s\b")


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, _HINT.sub("", fold(heading))))


_MEANINGS = {_key(heading): name for name, heading in HEADINGS.items()} | {
    _key(heading): name for name, headings in _OTHER_HEADINGS.items() for heading in headings.split(",")
}


@lru_cache(maxsize=4096)
def meaning_of(cell: str) -> str:
    return _MEANINGS.get(_key(cell[:100]), "")


def is_header(row: Row) -> bool:
    return len({"date", "winner", "loser", "length"}.intersection(map(meaning_of, row.cells))) > 1


def find_header(rows: Sequence[Row]) -> int | None:
    return next((at for at, row in enumerate(rows[: ROWS_ABOVE_HEADER + 1]) if is_header(row)), None)


def layout_of(header: Row) -> Layout:
    """Of two headings for one thing, the one that an export would write wins, as Date does over Day."""
    found: dict[str, list[int]] = {}
    for at, cell in enumerate(header.cells):
        found.setdefault(meaning_of(cell), []).append(at)
    layout = {}
    for name, places in found.items():
        exact = [at for at in places if _key(header.cells[at]) == _key(HEADINGS.get(name, ""))] or places
        if name and len(exact) > 1:
            detail = _(
                "The columns “%(one)s” and “%(other)s” of row %(row)d mean the same. Remove or rename one."
            )
            one, other = (header.cells[at] for at in exact[:2])
            raise unreadable(detail % {"one": one, "other": other, "row": header.number})
        layout[name] = exact[0]
    if "length" not in layout and "points" in layout:
        layout["length"] = layout["points"]
    if missing := [HEADINGS[name] for name in ("date", "winner", "loser") if name not in layout]:
        detail = _("The header on row %(row)d has no column called %(heading)s.")
        raise unreadable(detail % {"row": header.number, "heading": missing[0]})
    return {name: at for name, at in layout.items() if name not in ("", "points")}
