"""Bytes to text, for files that do not say how they were saved."""

import re
from itertools import islice

import chardet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.rosters.limits import unreadable

#: What spreadsheets write besides Unicode. A list is too short to tell the rarer encodings from these.
ENCODINGS = {
    "cp1252": gettext_lazy("Western European (Windows-1252)"),
    "cp1250": gettext_lazy("Central European (Windows-1250)"),
    "cp1254": gettext_lazy("Turkish (Windows-1254)"),
    "cp1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "cp1253": gettext_lazy("Greek (Windows-1253)"),
    "mac_roman": gettext_lazy("Western European (Macintosh)"),
    "cp850": gettext_lazy("Western European (MS-DOS)"),
    "cp1255": gettext_lazy("Hebrew (Windows-1255)"),
    "cp1256": gettext_lazy("Arabic and Persian (Windows-1256)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "gb18030": gettext_lazy("Chinese (GB 18030)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
_WORDS_SHOWN = 5


def decode(data: bytes, encoding: str = "") -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess. A chosen encoding applies to all but Unicode."""
    if encoding and encoding not in ENCODINGS:
        raise unreadable(_("The encoding must be one of %(names)s.") % {"names": ", ".join(ENCODINGS)})
    found = chardet.detect(
        data.removesuffix(b"\x1a"),  # MS-DOS's end of file
        include_encodings=[*_UNICODE, *([encoding] if encoding else ENCODINGS)],
        no_match_encoding=encoding or "cp1252",
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise unreadable(_("This is not a list of names. Use a CSV file, an .xlsx workbook or plain text."))
    try:
        text = data.decode(found)
    except UnicodeDecodeError:
        raise unreadable(_("This file is not readable text. Save it as CSV UTF-8 or as .xlsx.")) from None
    return text, [] if encoding or found in _UNICODE else [_guessed(found, text)]


def _guessed(encoding: str, text: str) -> str:
    words = (word[:30] for word in re.split("[ \t\r\n,;]+", text) if not word.isascii())
    return _(
        "The file was read as %(encoding)s, which gives “%(words)s”. If that is wrong, choose its encoding."
    ) % {"encoding": ENCODINGS[encoding.replace("-", "_")], "words": ", ".join(islice(words, _WORDS_SHOWN))}


def check_text(text: str) -> None:
    if found := _CONTROL.search(text):
        raise unreadable(
            _(
                "Line %(line)d has the unprintable character U+%(code)s, so this is not a list of"
                " names. Use a CSV file, an .xlsx workbook or plain text."
            )
            % {"line": text.count("\n", 0, found.start()) + 1, "code": f"{ord(found[0]):04X}"}
        )
