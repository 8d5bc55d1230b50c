"""Dates as people and spreadsheets write them. Whether the day or the month comes first is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.folding import fold
from tournaments.core.refusals import Invalid
from tournaments.rosters.history.problems import BadCell

ORDERS = {
    "dmy": gettext_lazy("Day, month, year"),
    "mdy": gettext_lazy("Month, day, year"),
    "ymd": gettext_lazy("Year, month, day"),
}
FIRST_YEAR = 1950

_MONTHS = [
    "january januar janvier enero gennaio janeiro januari ocak jänner",
    "february februar février febrero febbraio fevereiro februari şubat",
    "march märz mrz mars marzo março maart mart marts",
    "april avril abril aprile nisan",
    "may mai mayo maggio maio mei mayıs maj",
    "june juni juin junio giugno junho haziran",
    "july juli juillet julio luglio julho temmuz",
    "august août agosto augustus ağustos",
    "september septembre septiembre settembre setembro eylül",
    "october oktober octobre octubre ottobre outubro ekim",
    "november novembre noviembre novembro kasım",
    "december dezember décembre diciembre dicembre dezembro aralık",
]
_MONTH_NAMES = [(name, number) for number, names in enumerate(_MONTHS, 1) for name in fold(names).split()]
_FILLER = re.compile(
    r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b"
)
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d)?$"
)
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,](\d+))?")
_SERIAL_ZERO = date(1899, 12, 30)
_LONGEST = 60


class Written(NamedTuple):
    """What a cell can mean, by order. Where the order makes no difference, the key is empty."""

    readings: dict[str, date]
    seconds: int = 0  # into the day
    is_serial: bool = False


class WhichOrder(Invalid):
    def __init__(self, detail: str, text: str, readings: dict[str, date]) -> None:
        super().__init__(detail, "ambiguous_dates", {"dates": [detail]})
        self.text, self.readings = text, readings


def read_date(cell: str, today: date) -> Written:
    text, seconds = unicodedata.normalize("NFKC", cell[:_LONGEST]).lower().lstrip("'"), 0
    if serial := _SERIAL.fullmatch(text):
        seconds = round(float(f"0.{serial[2] or 0}") * 86_400)
        return Written({"": _SERIAL_ZERO + timedelta(int(serial[1]))}, seconds, is_serial=True)
    if time := _TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4] == "pm") if time[4] else int(time[1])
        text, seconds = text[: time.start()], 3600 * hour + 60 * int(time[2]) + int(time[3] or 0)
    parts = re.findall(r"[0-9]+|[^\W\d_年月日]+", _FILLER.sub(" ", fold(text)))
    readings = {
        order: day for order, fields in _orders(parts, "-" in text).items() if (day := _day(*fields, today))
    }
    if not readings:
        raise BadCell(_("Row %(row)d has “%(text)s”, which is not a whole date such as 2025-03-04."), cell)
    return Written(readings, seconds)


def settle_order(dates: Iterable[tuple[int, str, Written]], asked: str) -> str:
    """The one order that fits every row. `dates` are row numbers, with their cells as written and as read."""
    open_ones = [(row, cell, each.readings) for row, cell, each in dates if "" not in each.readings]
    if asked or not open_ones:
        return asked
    possible, settled_by = set(ORDERS), open_ones[0]
    for row, cell, readings in open_ones:
        if possible.isdisjoint(readings):
            detail = _(
                "Row %(first)d has “%(one)s” and row %(row)d has “%(other)s”. No one order of day"
                " and month fits both."
            )
            words = {"first": settled_by[0], "one": settled_by[1], "row": row, "other": cell}
            raise Invalid(detail % words, "mixed_dates")
        if not possible.issubset(readings):
            possible, settled_by = possible.intersection(readings), (row, cell, readings)
    for row, cell, readings in open_ones:
        meant = {order: day for order, day in readings.items() if order in possible}
        if len(set(meant.values())) > 1:
            detail = _(
                "“%(text)s” on row %(row)d could be %(dates)s. Say in which order the dates are written."
            )
            days = " / ".join(f"{date_format(day)} ({order})" for order, day in meant.items())
            raise WhichOrder(detail % {"text": cell, "row": row, "dates": days}, cell, meant)
    return next(order for order in ORDERS if order in possible)


def _orders(parts: list[str], is_dashed: bool) -> dict[str, tuple[str, str, str]]:
    """Year, month and day."""
    if len(parts) == 1 and len(parts[0]) == 8 and parts[0].isdigit():
        return {"": (parts[0][:4], parts[0][4:6], parts[0][6:])}
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        return {"": (first, second, third)}
    if not first.isdigit():
        return {"": (third, first, second)}
    if not second.isdigit():
        return {"": (third, second, first)}
    orders = {"dmy": (third, second, first), "mdy": (third, first, second)}
    # 25-03-04 may be a short form of 2025-03-04.
    return orders | {"ymd": (first, second, third)} if is_dashed and set(map(len, parts)) == {2} else orders


def _day(year: str, month: str, day: str, today: date) -> date | None:
    if not (year.isdigit() and day.isdigit() and len(year) in (2, 4) and len(day) <= 2):
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) <= today.year % 100 + 10 else 1900
    try:
        return date(century + int(year), int(month) if month.isdigit() else _month(month), int(day))
    except (ValueError, OverflowError):
        return None


def _month(word: str) -> int:
    found = {number for name, number in _MONTH_NAMES if len(word) > 2 and name.startswith(word)}
    return found.pop() if len(found) == 1 else 0
