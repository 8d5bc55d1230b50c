"""A list with one player to a line, as chats, notes and mail have them: which lines are the players."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.folding import fold
from tournaments.rosters import names
from tournaments.rosters import vocabulary as known
from tournaments.rosters.headings import NAMING, heading_of
from tournaments.rosters.lines import QUOTED, LeftOut, above_header, not_a_player
from tournaments.rosters.tables.rows import Row

_MARKER = re.compile(
    r"[*_]?(?:[#№(（]?\d{1,4}\s?(?:[.):．）、]-?|[-–—/º°])(?!\d{1,2}\b[^ ]|\d\d\b)"
    r"|[#№]\d{1,4}\b|(?:\d\ufe0f?\u20e3)+"
    r"|[①-⒛❶-➓🔟]|[-–—*+>](?: |$)|[-–](?=[^\W\d])|[•·▪◦‣・]|\(?[a-z]\) )[*_]?\s*"
)
_BARE_NUMBER = re.compile(r"\d{1,3}(?:$| (?!\d{3})|(?=[^\W\d_a-z]))")
_WHEN = r"(?=[^\]]*\d[:.]\d\d)\d[\d ,./:年月日-]{3,24}(?:[AaPp]\.? ?[Mm]\.?)?[\d ,./]{0,12}"
_WHATSAPP = re.compile(rf"(?:\[{_WHEN}\]|{_WHEN} [-–]) (?P<sender>[^:]{{1,60}}): ?(?P<message>.*)")
_TELEGRAM = re.compile(r"(?P<sender>[^\[]{1,60}), \[[^\]]{0,24}\d:\d\d[^\]]{0,8}\]:?(?P<message>)")
_AND = re.compile(" (?:and|&|und|et|y|e|en|ve|и|και) ")
_STRUCK = re.compile(r"~{1,2}[^~\s][^~]*~|.*\u0336")
_SENTENCE_WORDS = 6


class Item(NamedTuple):
    row: int
    text: str
    marked: bool = False  # it had a number or a bullet


class Sorted(NamedTuple):
    players: list[Item]
    left_out: list[LeftOut]
    guesses: list[str]


def is_conversation(rows: Sequence[Row]) -> bool:
    """Messages copied with their senders and times."""
    return any(_message(row.text) for row in rows)


def names_along(row: Row) -> list[Row]:
    """The names of "Players: Ann Lee, Bo Chen and Cy Diaz", numbered from 1. None for "Lee, Ann"."""
    *cells, last = row.filled
    ends = _AND.split(last[: names.LONGEST], maxsplit=1)
    cells += ends if all(map(names.is_full_name, ends)) else [last]
    is_run = len(cells) > 2 or all(names.is_full_name(names.name_in(cell).name) for cell in cells)
    return [Row(number, (cell,)) for number, cell in enumerate(cells, 1)] if is_run else []


def unmarked(items: Sequence[Item]) -> list[Item]:
    """Without numbers and bullets. A number with no dot counts only where the list goes on that way."""
    bare = [_BARE_NUMBER.match(item.text) for item in items]
    counts = len({found[0].strip() for found in bare if found}) > 1 or any(
        _MARKER.match(item.text) for item in items
    )
    plain = []
    for item, number in zip(items, bare, strict=True):
        found = _MARKER.match(item.text) or (number if counts else None)
        plain.append(Item(item.row, item.text[found.end() :], marked=True) if found else item)
    return plain


def sort_lines(rows: Sequence[Row], kept: Collection[int]) -> Sorted:
    """`kept` are rows that the organiser has said are players."""
    items, left_out, guesses = _without_senders(rows, kept)
    items = unmarked(items)
    start = _start(items)
    players: list[Item] = []
    is_numbered, absent = sum(item.marked for item in items) * 2 > len(items[start:]), False
    for index, item in enumerate(items):
        label, colon, rest = item.text.replace("：", ":").partition(":")
        if colon and rest.strip() and (_is_heading(label) or _has(label, known.WAITING)):
            item = Item(item.row, rest.strip(), marked=True)  # "Reserve: Theo Marsh"
        is_title = not item.marked and _is_title(item.text, is_numbered)
        is_title &= index == 0 or not _is_short_word(item.text)
        if item.row in kept:
            players.append(item)
        elif _is_blank(item):
            continue
        elif index < start:
            left_out.append((above_header if _is_heading(items[start].text) else not_a_player)(*item[:2]))
        elif is_title or _is_vacant(item.text):
            left_out.append(not_a_player(item.row, item.text))
            absent = _says_absent(item.text) if is_title else absent
            if _has(item.text, known.WAITING):
                sentence = _("The names under row %(row)d may be a waiting list. They are read as players.")
                guesses.append(sentence % {"row": item.row})
        elif absent or _STRUCK.match(item.text) or _says_absent(names.name_in(item.text).remark):
            sentence = _("Row %(row)d (“%(text)s”) seems not to be coming and was skipped.")
            left_out.append(LeftOut.because(sentence, item.row, item.text))
        else:
            players.append(item)
    return Sorted(players, left_out, guesses + _doubts(players, kept))


def is_player(text: str) -> bool:
    """For a cell of a table, which may be a title or a footnote instead."""
    [item] = unmarked([Item(0, text)])
    return not _is_blank(item) and (item.marked or not _is_title(text, among_numbered=False))


def is_total(text: str) -> bool:
    words = [word for word in known.words_of(text.partition(":")[0][:QUOTED]) if not word.isdigit()]
    return bool(known.TOTAL & set(words)) and set(words) <= known.TOTAL | known.PERSON | {"grand"}


def _message(text: str) -> re.Match[str] | None:
    text = text[: names.LONGEST]
    return _WHATSAPP.fullmatch(text) or _TELEGRAM.fullmatch(text)


def _without_senders(rows: Sequence[Row], kept: Collection[int]) -> Sorted:
    """Copied messages hold a list, or names, or else are themselves the answers to "who is in?"."""
    items, senders = [], []
    for row in rows:
        if found := _message(row.text):
            senders.append(Item(row.number, found["sender"], marked=True))
        if text := found["message"] if found else row.text:
            items.append(Item(row.number, text))
    listed = sum(item.marked or names.is_full_name(names.name_in(item.text).name) for item in unmarked(items))
    if not senders or 2 * listed >= len(items):
        note = _("These are copied messages. The names were read from what they say, not from who sent them.")
        return Sorted(items, [], [note] if senders else [])
    note = _("These are copied messages. Everyone who wrote is read as a player: untick those who said no.")
    stamped = {sender.row for sender in senders}
    said = [item for item in items if item.row not in stamped]
    return Sorted(
        sorted(senders + [item for item in said if item.row in kept]),
        [not_a_player(item.row, item.text) for item in said if item.row not in kept],
        [note],
    )


def _start(items: Sequence[Item]) -> int:
    """What stands above a heading, or above the first of a run of numbers, is the list's title."""
    marked = [index for index, item in enumerate(items) if item.marked]
    top = items[: marked[0]] if marked else items[: (len(items) + 1) // 2]
    headings = [
        index for index, item in enumerate(top) if _is_heading(item.text) and not _is_short_word(item.text)
    ]
    if headings:
        return headings[0]
    is_run = len(marked) > 1 and 2 * len(marked) > len(items) - marked[0]
    above = sum(names.is_full_name(item.text) and not _is_title(item.text, True) for item in top)
    return marked[0] if is_run and above < 2 else 0


def _has(text: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(known.words_of(text[: names.LONGEST]))


def _is_heading(text: str) -> bool:
    heading = heading_of(text)
    return heading.exact and heading.meaning in NAMING


def _is_short_word(text: str) -> bool:
    """A heading in one language may be a name in another, as Ad is."""
    return len(text) <= 3 and text.isascii() and text.isalpha()


def _is_blank(item: Item) -> bool:
    """A place that nobody has taken, or a rule across the page."""
    return not any(map(str.isalnum, item.text))


def _is_vacant(text: str) -> bool:
    return fold(text).strip("()[]*_. ") in known.VACANT and not text.istitle()


def _says_absent(text: str) -> bool:
    spaced = " ".join(known.words_of(text[: names.LONGEST]))
    return (
        _has(text, known.ABSENT)
        or any(phrase in spaced for phrase in known.ABSENT_PHRASES)
        or spaced == "out"
    )


def _is_title(text: str, among_numbered: bool) -> bool:
    """Whether a line without a number is a title, a heading, a total or a word to the group."""
    name, mention, remark = names.name_in(text)
    words = known.words_of(name[: names.LONGEST])
    if not any(map(str.isalpha, name)):
        return not mention and bool(names.TIME.search(name) or names.LINK.search(text[: names.LONGEST]))
    if text.rstrip("*_ ").endswith((":", "：")) or text.startswith("# ") or is_total(text):
        return True
    if _is_heading(name) or _has(name, known.EVENT) or any(mark in name for mark in known.EVENT_UNSPACED):
        return True
    small = known.FILLER | known.PERSON
    telling = known.OCCASION | known.WAITING | known.ABSENT
    if (
        len(words) > 1
        and _has(name, telling)
        and all(word in telling | small or word.isdigit() for word in words)
    ):
        return True
    if names.is_full_name(name):
        return heading_of(name).meaning == "name" and _has(name, known.NAME - {"ad", "ime", "nama", "ten"})
    is_dated = _has(name, known.OCCASION | known.PERSON) and (remark or name[0].isdigit())
    is_prose = len(words) > 1 and (among_numbered or _has(name, telling | known.NAME)) and not name.islower()
    is_label = len(words) == 1 and (text.partition(":")[0] == name != text or _has(name, known.WAITING))
    is_long = len(words) >= _SENTENCE_WORDS and not name.istitle()
    is_sentence = is_long or (len(words) > 1 and text.endswith(("?", "!", "？")))
    return bool(is_dated or (is_prose and "," not in name) or is_label or is_sentence or _says_absent(name))


def _doubts(players: Sequence[Item], kept: Collection[int]) -> list[str]:
    """Lines that were read as players, though they are unlike the rest."""
    read = [(item, names.turned(names.name_in(item.text).name)) for item in players if item.row not in kept]
    odd = [item for item, name in read if name and not names.is_full_name(name)]
    if 2 * len(odd) >= len(players):
        return []
    sentence = _("Row %(row)d (“%(text)s”) is unlike the other names. Untick it if it is not a player.")
    return [sentence % {"row": item.row, "text": item.text[:QUOTED]} for item in odd[:5]]
