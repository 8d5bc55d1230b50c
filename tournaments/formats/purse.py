"""What an event takes in and how it is shared out, as its organiser describes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from tournaments.formats.fixtures import SIDE_DRAWS, Section
from tournaments.formats.settings import MAX_FIELD, Impossible, is_number
from tournaments.formats.words import gettext as _
from tournaments.formats.words import grouped

VERSION = 1
MAIN_POOL = "main"
FLIGHTS = (Section.MAIN, *SIDE_DRAWS)
CENT = Decimal("0.01")
MAX_PRIZES = 128
MAX_SIDE_POOLS = 8
MAX_SHARES = 1_000_000

_AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{1,2})?")
_AMOUNTS = ("fee", "re_entry_fee", "added", "round_to", "qualifier_prize")


class Prize(NamedTuple):
    flight: Section
    place: int
    shares: float


class SidePool(NamedTuple):
    slug: str
    fee: Decimal
    shares: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Purse:
    currency: str = ""
    fee: Decimal = Decimal(0)
    re_entry_fee: Decimal | None = None  # None: the same again
    returned: float = 100  # the percentage of the fees that is won
    added: Decimal = Decimal(0)
    round_to: Decimal = CENT
    qualifier_prize: Decimal = Decimal(0)  # for the winner of each qualifier, before the rest is shared
    prizes: tuple[Prize, ...] = (Prize(Section.MAIN, 1, 1),)
    side_pools: tuple[SidePool, ...] = ()
    public: bool = False

    def fee_for(self, is_re_entry: bool) -> Decimal:
        return self.re_entry_fee if is_re_entry and self.re_entry_fee is not None else self.fee

    def pool(self, fees: Decimal) -> Decimal:
        return round_down(Fraction(fees) * exactly(self.returned) / 100, CENT) + self.added

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "currency": self.currency,
            **{name: str(value) for name in _AMOUNTS if (value := getattr(self, name)) is not None},
            "returned": self.returned,
            "prizes": [prize._asdict() | {"flight": prize.flight.value} for prize in self.prizes],
            "side_pools": [
                {"slug": slug, "fee": str(fee), "shares": list(shares)}
                for slug, fee, shares in self.side_pools
            ],
            "public": self.public,
        }

    @classmethod
    def from_json(cls, data: object) -> "Purse":
        """A null is the same as leaving a key out."""
        given = _object(data, ("version", *(each.name for each in fields(cls))), "")
        if given.pop("version", VERSION) != VERSION:
            raise Impossible(
                (_("Only version %(version)s of a purse can be read.") % {"version": VERSION}), "version"
            )
        given |= {name: amount(given[name], name) for name in _AMOUNTS if name in given}
        given["prizes"] = _prizes(given.get("prizes", [])) or cls().prizes
        given["side_pools"] = _side_pools(given.get("side_pools", []))
        purse = cls(**given)
        if not isinstance(purse.currency, str) or not re.fullmatch("([A-Z]{3})?", purse.currency):
            raise Impossible(_("A currency is a code of three capital letters, such as EUR."), "currency")
        if not is_number(purse.returned, 100):
            raise Impossible(_("The share that is returned is a percentage, from 0 to 100."), "returned")
        if not purse.round_to:
            raise Impossible(_("Prizes cannot be rounded to 0. For no rounding, give 0.01."), "round_to")
        if not isinstance(purse.public, bool):
            raise Impossible(_("'public' must be true or false."), "public")
        return purse


def amount(value: object, field: str) -> Decimal:
    if type(value) not in (str, int, float, Decimal) or not _AMOUNT.fullmatch(str(value)):
        raise Impossible(
            _('An amount is such as "300" or "12.50": up to nine digits, and two decimals.'), field
        )
    return Decimal(str(value))


def exactly(number: float) -> Fraction:
    """As it was written, and not as the nearest binary fraction."""
    return Fraction(str(number))


def round_down(value: Fraction, step: Decimal) -> Decimal:
    return value // Fraction(step) * step


def _object(data: object, keys: Sequence[str], field: str) -> dict[str, Any]:
    if not isinstance(data, Mapping) or not data.keys() <= set(keys):
        raise Impossible(
            (_("Give an object with any of: %(choices)s.") % {"choices": ", ".join(keys)}), field
        )
    return {name: value for name, value in data.items() if value is not None}


def _list(data: object, most: int, field: str) -> Sequence[Any]:
    if not isinstance(data, list | tuple) or len(data) > most:
        raise Impossible((_("Give a list of at most %(most)s.") % {"most": most}), field)
    return data


def _shares(value: Any, field: str) -> float:
    if not is_number(value, MAX_SHARES) or not value:
        raise Impossible(
            (_("A prize's shares are a number above 0, and up to %(most)s.") % {"most": grouped(MAX_SHARES)}),
            field,
        )
    return int(value) if value == int(value) else float(value)


def _prizes(data: object) -> tuple[Prize, ...]:
    prizes = {}
    for row in _list(data, MAX_PRIZES, "prizes"):
        given = _object(row, Prize._fields, "prizes")
        flight, place = given.get("flight", Section.MAIN), given.get("place")
        if flight not in FLIGHTS:
            raise Impossible(
                (_("A prize's flight is one of: %(choices)s.") % {"choices": ", ".join(FLIGHTS)}), "prizes"
            )
        if type(place) is not int or not 1 <= place <= MAX_FIELD:
            raise Impossible(
                (_("A prize's place is a whole number from 1 to %(most)s.") % {"most": grouped(MAX_FIELD)}),
                "prizes",
            )
        if (flight, place) in prizes:
            raise Impossible(
                (_("Place %(place)s of one flight has two prizes.") % {"place": place}), "prizes"
            )
        prizes[flight, place] = Prize(Section(flight), place, _shares(given.get("shares"), "prizes"))
    return tuple(prizes.values())


def _side_pools(data: object) -> tuple[SidePool, ...]:
    pools: dict[str, SidePool] = {}
    for row in _list(data, MAX_SIDE_POOLS, "side_pools"):
        given = _object(row, SidePool._fields, "side_pools")
        slug = given.get("slug")
        if not isinstance(slug, str) or not re.fullmatch(r"[\w-]{1,40}", slug) or slug in (MAIN_POOL, *pools):
            raise Impossible(
                _("Give each side pool its own name: up to 40 letters, digits and hyphens, and not 'main'."),
                "side_pools",
            )
        shares = _list(given.get("shares", []), MAX_PRIZES, "side_pools") or [1]
        pools[slug] = SidePool(
            slug,
            amount(given.get("fee"), "side_pools"),
            tuple(_shares(each, "side_pools") for each in shares),
        )
    return tuple(pools.values())
