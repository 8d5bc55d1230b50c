"""Bytes to text, for files that do not say how they were saved.

General detectors need running prose, and a roster may hold a single accent. Names follow stricter
rules than prose, so each candidate is judged by how much its words look like names.
"""

import codecs
import re

from tournaments.rosters.limits import unreadable

#: In order of preference: the first wins a tie.
LEGACY = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "mac_roman": "Western European (Macintosh)",
    "cp850": "Western European (MS-DOS)",
}
#: Never guessed, since these scripts have no capitals to judge by.
ENCODINGS = {
    **LEGACY,
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic and Persian (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
}

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
#: The letters beyond a-z that one language uses together.
_ALPHABETS = [
    set(letters)
    for letters in (
        "àâæçéèêëîïôœùûü",
        "äöüßé",
        "áéíñóúü",
        "áàâãçéêíóôõú",
        "àèéìòù",
        "æøåéöä",
        "ąćęłńóśźż",
        "áčďéěíňóřšťúůýžľĺôä",
        "áéíóöőúüű",
        "čćđšž",
        "ăâîşţ",
        "âçğıi̇öşü",
    )
]
_CYRILLIC = set("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґјљњћђџў")
_GREEK_ACCENTS = set("άέήίόύώ")
_GREEK = set("αβγδεζηθικλμνξοπρσςτυφχψωϊϋΐ") | _GREEK_ACCENTS
_WORD = re.compile("[A-Za-z\x80-\x9f\xa1-\u2012\u2020-\uffff]+")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
_WORDS_JUDGED = 400


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and a note for the organiser if its encoding had to be guessed."""
    if encoding and encoding not in ENCODINGS:
        raise unreadable(f"The encoding must be one of {', '.join(ENCODINGS)}.")
    note = ""
    chosen = _unicode_form(data) or encoding
    if not chosen:
        chosen = min(LEGACY, key=lambda candidate: _oddness(data.decode(candidate, "replace")))
        note = f"The file was read as {LEGACY[chosen]}. If accents look wrong, choose its encoding."
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError:
        raise unreadable("This file is not readable text. Save it as CSV UTF-8 or as .xlsx.") from None
    return text, note


def check_text(text: str) -> None:
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise unreadable(
            f"Line {line} has the unprintable character U+{ord(found[0]):04X}, so this is not a list of"
            " names. Use a CSV file, an .xlsx workbook or plain text."
        )


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return ""
    return "utf-8"


def _oddness(text: str) -> int:
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    return sum(_word_oddness(word) for word in words[:_WORDS_JUDGED])


def _word_oddness(word: str) -> int:
    if not word.isalpha():
        return 4
    capitals_inside = not (word.isupper() or word[1:] == word[1:].lower() or word.startswith("Mc"))
    return 2 * capitals_inside + word[0].islower() + _spelling_oddness(word)


def _spelling_oddness(word: str) -> int:
    lower = word.lower()
    letters = set(lower)
    if letters <= _CYRILLIC:
        return int(lower[0] in "ъыь")
    if letters <= _GREEK:
        return int("ς" in lower[:-1]) + int(not word.isupper() and not letters & _GREEK_ACCENTS)
    accented = [letter for letter in lower if not letter.isascii()]
    if len(accented) == len(lower) > 2:
        return 3
    return 0 if any(set(accented) <= alphabet for alphabet in _ALPHABETS) else 3
