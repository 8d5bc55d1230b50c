"""The names and figures in a row of a history."""

import html
import re
import unicodedata

from django.utils.translation import gettext as _

from engine.rules.rules import MAX_LENGTH
from players.names import NAME_LENGTH, is_plain
from tournaments.clubs.models import HIGHEST_RATING, LOWEST_RATING
from tournaments.core.folding import fold
from tournaments.rosters import names
from tournaments.rosters.history.problems import BadCell

#: In place of a score or of a loser: no match was played.
UNPLAYED = {"bye", "(bye)", "w/o", "wo", "w.o.", "walkover", "walk over", "no show", "freilos"}
NOTHING = {"", "-", "–", "—", "?", "n/a", "na", "none", "null", "nan", "#n/a"}

_MARKUP = re.compile(r"(\*\*|__|\*|_|`)(.+)\1|\[([^\[\]]+)\]\([^()]*\)")
_TAGGED = re.compile(r"<(b|i|u|em|strong)>(.+)</\1>")
_EXPONENT = re.compile(r"[0-9][.,][0-9]{1,20}e\+?0{0,2}[0-3]")
_ESCAPED_FORMULA = re.compile(r"'(?=[=+\-@＝＋－＠])")
_ENTITY = re.compile(r"&#?\w{1,8};")
_LENGTH = re.compile(
    r"(?:to |['+])?0*([0-9]{1,4})(?:[.,]0*)?[ -]?(?:p|pts?|points?|pointer|pt match|point match)?\.?"
)
_SCORE = re.compile(r"'?([0-9]{1,4}) ?(?:[-–—−:/]|to) ?([0-9]{1,4})")
_WHOLE = re.compile(r"'?([0-9]{1,4})(?:[.,]0{0,2})?")


def plain(cell: str) -> str:
    """Without Markdown's emphasis or links, a web page's tags and entities, or an export's apostrophe."""
    if marked := _MARKUP.fullmatch(cell):
        cell = marked[2] or marked[3]
    if tagged := _TAGGED.fullmatch(cell):
        cell = tagged[2]
    cell = _ENTITY.sub(lambda found: html.unescape(found[0]), cell)
    return " ".join((cell[1:] if _ESCAPED_FORMULA.match(cell) else cell).split())


def name_in(cell: str, is_vouched_for: bool = False) -> str:
    """With a username beside it, any name that a player could have will do."""
    if len(cell) > NAME_LENGTH:
        raise BadCell(_("Row %(row)d has a name longer than %(most)d characters."), most=NAME_LENGTH)
    if not cell:
        raise BadCell(_("Row %(row)d needs both a winner and a loser."))
    if not is_plain(cell) or not (is_vouched_for or _is_like_a_name(cell)):
        raise BadCell(_("Row %(row)d has “%(text)s” in place of a name."), cell)
    if not is_vouched_for and (names.ADDRESS.search(cell) or names.PHONE.search(cell)):
        raise BadCell(_("Row %(row)d has an address or a phone number in a name, which everyone would see."))
    return names.turned(cell)


def reads_back(name: str) -> bool:
    """Whether an export can give this name with no username beside it."""
    try:
        return plain(name) == name and fold(name) not in UNPLAYED and bool(name_in(name))
    except BadCell:
        return False


def _is_like_a_name(cell: str) -> bool:
    is_error = re.fullmatch(r"#[A-Z/0]+[!?]", cell) or "\ufffd" in cell
    return any(map(str.isalpha, cell)) and cell.lower() not in NOTHING - {"na", "nan"} and not is_error


def length_in(cell: str) -> int:
    found = _LENGTH.fullmatch(_narrow(cell))
    if not cell:
        raise BadCell(_("Row %(row)d has no length. Fill it in, or give a length for such rows."))
    if found is None or not 1 <= int(found[1]) <= MAX_LENGTH:
        sentence = _("Row %(row)d has the length “%(text)s”, which is not a whole number from 1 to %(most)d.")
        raise BadCell(sentence, cell, most=MAX_LENGTH)
    return int(found[1])


def score_in(cell: str) -> tuple[int, int] | None:
    """None for anything else, such as the date that a spreadsheet makes of 7-3."""
    found = _SCORE.fullmatch(_narrow(cell))
    return (int(found[1]), int(found[2])) if found else None


def whole_in(cell: str) -> int | None:
    found = _WHOLE.fullmatch(_narrow(cell))
    return int(found[1]) if found else None


def start_in(cell: str) -> int | None:
    if cell.lower() in NOTHING:
        return None
    if (rating := whole_in(cell)) is None or not LOWEST_RATING <= rating <= HIGHEST_RATING:
        sentence = _(
            "Row %(row)d has the starting rating “%(text)s”, which is not from %(least)d to %(most)d."
        )
        raise BadCell(sentence, cell, least=LOWEST_RATING, most=HIGHEST_RATING)
    return rating


def credit_in(cell: str) -> float:
    if not cell:
        return 1
    if (
        not re.fullmatch(r"[01](?:[.,][0-9]{1,20})?", cell)
        or not 0 < (credit := float(cell.replace(",", "."))) <= 1
    ):
        raise BadCell(_("Row %(row)d has the credit “%(text)s”, which is not above 0 and at most 1."), cell)
    return credit


def _narrow(cell: str) -> str:
    """Full-width digits, and a spreadsheet's 7.00E+00, as they are usually typed."""
    cell = unicodedata.normalize("NFKC", cell).lower()
    return f"{float(cell.replace(',', '.')):g}" if _EXPONENT.fullmatch(cell) else cell
