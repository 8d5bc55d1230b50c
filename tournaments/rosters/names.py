"""A name, out of all that people write around it. Names are public, so contact details never stay."""

import html
import re
import unicodedata
from typing import NamedTuple

from players.names import is_username
from tournaments.core.folding import fold
from tournaments.rosters import vocabulary as known
from tournaments.rosters.tables.rows import clean

#: Past any name with its remarks. Nothing longer is searched, which bounds every pattern here.
LONGEST = 400

#: Bare or in brackets. It starts only where a word does, or a long cell would cost its length squared.
ADDRESS = re.compile(r"(?<![^\s<(\[])[<(\[]?(?:mailto:)?[^\s@<>()\[\]]+@[^\s@<>()\[\]]+\.\w+[>)\]]?")
PHONE = re.compile(r"@?[+＋]?[(（]?\d(?:[ ./()（）\-‐‑–－ー]{0,3}\d){6,}")
LINK = re.compile(r"\b(?:https?://|www\.|t\.me/|wa\.me/)\S+")
TIME = re.compile(r"\b\d{1,2}(?:[:h]\d\d|(?:\.\d\d)? ?[ap]m\b|h\b|[/.]\d{1,2}\b)|\d[時月]", re.IGNORECASE)

_MENTION = re.compile(r"(?<![^\s(\[])[(\[]?@([A-Za-z0-9][\w.-]*)[)\]]?")
_TICK_BOX = re.compile(r"^\[[ xX✓✔]?\]")
_STYLE = re.compile(r"(?<!\S)([*_~`]{1,3})(\S(?:.*?\S)?)\1(?!\w)")
_BRACKET = re.compile(r"[(\[（【][^()\[\]（）【】]*(?:[)\]）】]|$)")
_BREAK = re.compile(r" [-–—=|/] ?|[-–—] |[:：;；、—]| ?(?:->|=>)| ?\+ ?\d|[£$€₺₽¥]|\b\d+ ?[£$€₺₽円]")
_RATING = re.compile(r"(?<=\S) [12]\d{3}$")
_ENTITY = re.compile(r"&#?\w{1,8};|&nbsp$")  # a web form's "O&#39;Neill"
_TAGGED = re.compile(r"<(\w+)>[^\n]*</\1>")
_EDGES = " ,;:-–—*~!?|/=<>•·"


class Name(NamedTuple):
    name: str
    mention: str = ""
    remark: str = ""


def name_in(text: str) -> Name:
    """`remark` is what the organiser may want to know was there: "paid", "maybe", a club."""
    if len(text) > LONGEST:
        return Name(text)
    text = _ENTITY.sub(lambda found: clean(html.unescape(found[0])) or " ", text)
    text = _STYLE.sub(r"\2", _TICK_BOX.sub("", text))
    for contact in (ADDRESS, LINK, PHONE):
        text = contact.sub("\n", text)
    if _TAGGED.search(text):
        return Name(" ".join(text.split()))  # cutting it at its brackets would only garble it
    mention = ""
    if (found := _MENTION.search(text)) and not _is_named_mention(text, found):
        mention, text = found[1].rstrip("."), text.replace(found[0], "\n", 1)
    text = "".join("\n" if _is_picture(character) else character for character in text)
    pieces = [piece for each in text.split("\n") if (piece := _trim(each).removeprefix("@").lstrip("~ "))]
    if len(pieces) > 1 and " " not in pieces[0] and _is_capitalised(pieces[1]):  # "Mira 🎲 Holt"
        pieces[:2] = [" ".join(pieces[:2])]
    name, rest = _cut(pieces[0]) if pieces else ("", "")
    if mention and name and set(known.words_of(name)) <= known.REMARK:
        name, rest = "", pieces[0]
    return Name(known.HONORIFIC.sub("", name), mention, " ".join(filter(None, [rest, *pieces[1:]])))


def turned(name: str) -> str:
    """ "Holt, Mira" as "Mira Holt". Any other name stays as it is."""
    last, first, *suffix = [*map(str.strip, name.split(",")), ""]
    if not first or fold(first).rstrip(".") in known.SUFFIX or len(suffix) > 2:
        return name
    return ", ".join(filter(None, [joined(first, last), *suffix]))


def joined(first: str, last: str) -> str:
    """Chinese, Japanese and Korean put the family name first."""
    is_eastern = re.fullmatch("[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+", last + first)
    return " ".join(filter(None, (last, first) if is_eastern else (first, last)))


def is_full_name(text: str) -> bool:
    """Two to five words, written as names are."""
    words = [word for word in text.split() if fold(word) not in known.PARTICLE or not word.islower()]
    return 2 <= len(words) <= 5 and all(map(_is_capitalised, words))


def _is_capitalised(text: str) -> bool:
    """True too in scripts that have no capitals."""
    first_word = text.partition(" ")[0]
    return text[:1].isalpha() and not first_word.islower() and fold(first_word) not in known.REMARK


def _is_named_mention(text: str, found: re.Match[str]) -> bool:
    """WhatsApp writes a mention as "@Mira Holt"."""
    return not is_username(found[1]) or (
        found.start() == 0 and is_full_name(_cut(text[1:].split("\n")[0])[0])
    )


def _is_picture(character: str) -> bool:
    is_symbol = unicodedata.category(character) in ("So", "Me") and character != "\ufffd"
    return is_symbol or character in "\ufe0e\ufe0f→⇒√" or "\U0001f3fb" <= character <= "\U0001f3ff"


def _trim(text: str) -> str:
    text = text.strip(_EDGES + "\u200d").rstrip("([（").lstrip(")]）").strip(_EDGES)
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _cut(text: str) -> tuple[str, str]:
    """The name, and whatever follows it."""
    ends = [found.start() for pattern in (_BREAK, TIME) if (found := pattern.search(text))]
    ends += [found.start() for found in _BRACKET.finditer(text) if not _is_inside_name(text, found)]
    ends += _word_ends(text)
    if rating := _RATING.search(text):
        ends += [rating.start()] if is_full_name(text[: rating.start()]) else []
    end = min((end for end in ends if end), default=len(text))
    return _trim(text[:end]), _trim(text[end:])


def _is_inside_name(text: str, bracket: re.Match[str]) -> bool:
    """As in "Robert (Bob) Smith"."""
    return " " not in text[: bracket.start()].strip() and _is_capitalised(text[bracket.end() :].strip())


def _word_ends(text: str) -> list[int]:
    """Where words begin that can be no part of the name before them."""
    ends = []
    for word in list(re.finditer(r"\S+", text))[1:8]:
        before, key = text[: word.start()].strip(), fold(word[0]).strip(".,!?:")
        has_name = is_full_name(before.rstrip(","))
        is_prose = word[0].islower() and key not in known.PARTICLE | known.SUFFIX
        is_remark = key in known.REMARK | known.ABSENT and (has_name or word[0] == word[0].lower())
        if is_remark or (has_name and is_prose and (before.endswith(",") or word.end() < len(text))):
            ends.append(word.start())
    return ends
